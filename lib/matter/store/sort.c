/* The order of a sort's passes, and the routing of those who change band. */
#include "matter/store/sort.h"

#include "core/math/exact.h"

/* So few slots are sorted sooner than another thread could join in. */
enum { FEW_SLOTS = 4096 };

typedef struct sorting sorting;
typedef void band_pass(const sorting *job, sort_order set, uint32_t band, uint32_t worker);

struct sorting {
    const sort_order *sets;
    uint32_t count;
    const cloud_grid *grid;
    const workers *workers;
    band_pass *pass;
};

uint32_t particles_fine_bits(const particles *particles, const cloud_grid *grid)
{
    uint32_t fine = 0;
    while (fine < FINE_BITS && particles->count.living >> (2 * grid->side_bits + fine) > 0) fine++;
    return grid->side_bits + fine;
}

static void pass_task(void *context, uint32_t band, uint32_t worker)
{
    const sorting *job = context;
    for (uint32_t set = 0; set < job->count; set++) job->pass(job, job->sets[set], band, worker);
}

static void run_pass(sorting *job, band_pass *pass)
{
    uint32_t slots = 0;
    for (uint32_t set = 0; set < job->count; set++) slots += job->sets[set].particles->count.slots;
    job->pass = pass;
    if (slots > FEW_SLOTS)
        workers_run(job->workers, job->grid->side, pass_task, job);
    else
        for (uint32_t band = 0; band < job->grid->side; band++) pass_task(job, band, 0);
}

/* Lists the leavers' new bands beside them, in the scratch `targets`. Most go to a neighbour. */
static void find_destinations(const particles *particles, const cloud_grid *grid, uint32_t band)
{
    const band_traffic *traffic = &particles->traffic[band];
    const uint32_t wrap = grid->side - 1, *edge = grid->band_edge;
    for (uint32_t i = traffic->before.begin; i < traffic->before.begin + traffic->leaving; i++) {
        const uint32_t tube = particles->at.tube[particles->scratch.slots[i]];
        const uint32_t next = (band + ((int32_t)(tube - edge[band]) < 0 ? wrap : 1)) & wrap;
        particles->scratch.targets[i] =
            tube - edge[next] < edge[next + 1] - edge[next] ? next : grid_band_of(grid, tube);
    }
}

static void survey_band(const sorting *job, sort_order set, uint32_t band, uint32_t worker)
{
    (void)worker;
    RUN_KERNEL(job->workers, find_leavers, set.particles, job->grid, band);
    find_destinations(set.particles, job->grid, band);
}

/* Members added since the last sort count as one more band, which all of them leave. */
static void survey_newcomers(const particles *particles, const cloud_grid *grid)
{
    band_traffic *traffic = &particles->traffic[grid->side];
    *traffic =
        (band_traffic){.before = {particles_sorted_slots(particles, grid), particles->count.slots}};
    for (uint32_t slot = traffic->before.begin; slot < traffic->before.end; slot++)
        if (particles->at.member[slot] != VACANT)
            particles->scratch.slots[traffic->before.begin + traffic->leaving++] = slot;
    find_destinations(particles, grid, grid->side);
}

/* Lists the leavers in `pairs` by the band that they go to, and gives each band its new slots. */
static void route_leavers(particles *particles, const cloud_grid *grid)
{
    band_traffic *bands = particles->traffic;
    const slot_scratch leavers = particles->scratch;
    for (const band_traffic *from = bands; from <= bands + grid->side; from++)
        for (uint32_t i = from->before.begin, end = i + from->leaving; i < end; i++)
            bands[leavers.targets[i]].arriving++;

    uint32_t arrivals = 0, slots = 0;
    for (band_traffic *band = bands; band < bands + grid->side; band++) {
        band->first_arrival = arrivals;
        band->after = (slot_range){slots, slots + band->staying + band->arriving};
        arrivals += band->arriving;
        slots = whole_vectors(band->after.end);
        band->arriving = 0;
    }
    for (const band_traffic *from = bands; from <= bands + grid->side; from++)
        for (uint32_t i = from->before.begin, end = i + from->leaving; i < end; i++) {
            band_traffic *to = &bands[leavers.targets[i]];
            particles->pairs[to->first_arrival + to->arriving++].one = leavers.slots[i];
        }
    particles->count.slots = slots;
}

static void motions_pass(const sorting *job, sort_order set, uint32_t band, uint32_t worker)
{
    RUN_KERNEL(job->workers, sort_motions, set, job->grid, band, worker);
}

static void contents_pass(const sorting *job, sort_order set, uint32_t band, uint32_t worker)
{
    (void)worker;
    RUN_KERNEL(job->workers, sort_contents, set.particles, job->grid, band);
}

static void trade_with_scratch(const sorting *job, group_role role)
{
    for (uint32_t set = 0; set < job->count; set++) {
        particles *particles = job->sets[set].particles;
        const column_group sorted = particles->groups[GROUP_SCRATCH];
        particles->groups[GROUP_SCRATCH] = particles->groups[role];
        particles->groups[role] = sorted;
        particles_name_columns(particles);
    }
}

void particles_sort(const sort_order *sets, uint32_t count, const cloud_grid *grid,
                    const workers *workers)
{
    sorting job = {sets, count, grid, workers, NULL};
    run_pass(&job, survey_band);
    for (uint32_t set = 0; set < count; set++) {
        survey_newcomers(sets[set].particles, grid);
        route_leavers(sets[set].particles, grid);
        sets[set].particles->count.drift = 0;
    }
    run_pass(&job, motions_pass);
    trade_with_scratch(&job, GROUP_MOTIONS);
    run_pass(&job, contents_pass);
    trade_with_scratch(&job, GROUP_CONTENTS);
}
