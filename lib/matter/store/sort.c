/* Sorting a particle set. Few members change band between sorts, so they alone are routed one by
 * one; then each band is a counting sort of its own. Ties keep the order of slots, stayers first.
 */
#include "matter/store/sort.h"

#include "core/math/exact.h"

#include <string.h>

typedef struct sorting {
    particles *particles;
    const cloud_grid *grid;
    uint32_t bits;
    const workers *workers;
} sorting;

uint32_t particles_fine_bits(const particles *particles, const cloud_grid *grid)
{
    uint32_t fine = 0;
    while (fine < FINE_BITS && particles->count.living >> (2 * grid->side_bits + fine) > 1) fine++;
    return grid->side_bits + fine;
}

/* Until the bands are filled, the scratch lists the leavers of each band and where they go,
 * from the band's first slot on. */
static uint32_t *leavers_of(const particles *particles, slot_range slots)
{
    return particles->scratch.slots + slots.begin;
}

static uint32_t *destinations_of(const particles *particles, slot_range slots)
{
    return particles->scratch.targets + slots.begin;
}

static void find_destinations(const particles *particles, const cloud_grid *grid,
                              const band_traffic *traffic)
{
    const uint32_t *leavers = leavers_of(particles, traffic->before);
    uint32_t *destinations = destinations_of(particles, traffic->before);
    for (uint32_t i = 0; i < traffic->leaving; i++)
        destinations[i] = grid_band_of(grid, particles->at.tube[leavers[i]]);
}

static void survey_band(void *context, uint32_t band, uint32_t worker)
{
    const sorting *job = context;
    uint32_t *leavers = leavers_of(job->particles, particles_band(job->particles, job->grid, band));
    (void)worker;
    RUN_KERNEL(job->workers, find_leavers, job->particles, job->grid, band, leavers);
    find_destinations(job->particles, job->grid, &job->particles->traffic[band]);
}

/* Members added since the last sort count as one more band, which all of them leave. */
static void survey_newcomers(const particles *particles, const cloud_grid *grid)
{
    band_traffic *traffic = &particles->traffic[grid->side];
    *traffic =
        (band_traffic){.before = {particles_sorted_slots(particles, grid), particles->count.slots}};
    for (uint32_t slot = traffic->before.begin; slot < traffic->before.end; slot++)
        if (particles->at.member[slot] != VACANT)
            leavers_of(particles, traffic->before)[traffic->leaving++] = slot;
    find_destinations(particles, grid, traffic);
}

/* Groups the leavers by the band that they go to, and gives each band its new slots. */
static void route_leavers(particles *particles, const cloud_grid *grid)
{
    band_traffic *bands = particles->traffic;
    for (const band_traffic *from = bands; from <= bands + grid->side; from++)
        for (uint32_t i = 0; i < from->leaving; i++)
            bands[destinations_of(particles, from->before)[i]].arriving++;

    uint32_t arrivals = 0, slots = 0;
    for (band_traffic *band = bands; band < bands + grid->side; band++) {
        band->first_arrival = arrivals;
        band->first_slot = slots;
        arrivals += band->arriving;
        slots += whole_vectors(band->staying + band->arriving);
        band->arriving = 0;
    }
    for (const band_traffic *from = bands; from <= bands + grid->side; from++)
        for (uint32_t i = 0; i < from->leaving; i++) {
            band_traffic *to = &bands[destinations_of(particles, from->before)[i]];
            particles->arrivals[to->first_arrival + to->arriving++] =
                leavers_of(particles, from->before)[i];
        }
    particles->count.slots = slots;
}

/* Fills slots with the members whose old slots stand in the new `member` column. Each loop keeps to
 * few enough columns for its pointers to stay in registers. */
static void gather_members(const particles *particles, slot_range slots)
{
    const particle_columns from = particles->at, to = particles->sorted;
    uint32_t *slot_of = particles->slot_of;
    for (size_t slot = slots.begin; slot < slots.end; slot++) {
        const size_t old = to.member[slot];
        to.ring[slot] = from.ring[old];
        to.tube[slot] = from.tube[old];
        to.p_ring[slot] = from.p_ring[old];
        to.p_tube[slot] = from.p_tube[old];
    }
    for (size_t slot = slots.begin; slot < slots.end; slot++) {
        const size_t old = to.member[slot];
        const uint32_t member = from.member[old];
        to.mass[slot] = from.mass[old];
        to.gas[slot] = from.gas[old];
        to.hot_until[slot] = from.hot_until[old];
        to.member[slot] = member;
        slot_of[member] = (uint32_t)slot;
    }
}

/* Turns each bucket's count into its first slot, notes where the clouds begin, and returns the
 * band's end. */
static uint32_t place_buckets(const sorting *job, uint32_t band, uint32_t *buckets)
{
    const uint32_t side = job->grid->side, per_cloud = 1U << (job->bits - job->grid->side_bits);
    uint32_t *cloud_start = &job->particles->cloud_start[(size_t)band * (side + 1)];
    uint32_t slot = job->particles->traffic[band].first_slot;
    for (uint32_t cloud = 0; cloud < side; cloud++) {
        cloud_start[cloud] = slot;
        for (uint32_t i = 0; i < per_cloud; i++) {
            const uint32_t count = *buckets;
            *buckets++ = slot;
            slot += count;
        }
    }
    return cloud_start[side] = slot;
}

static void fill_band(void *context, uint32_t band, uint32_t worker)
{
    const sorting *job = context;
    const particles *particles = job->particles;
    const uint32_t shift = 32 - job->bits;
    const uint32_t edge = job->grid->band_edge[band],
                   height = job->grid->band_edge[band + 1] - edge;
    const band_traffic traffic = particles->traffic[band];
    const particle_columns from = particles->at, to = particles->sorted;
    const uint32_t *arrivals = particles->arrivals + traffic.first_arrival;
    uint32_t *buckets = particles->buckets + ((size_t)job->grid->side << FINE_BITS) * worker;

    memset(buckets, 0, sizeof *buckets << job->bits);
    for (uint32_t slot = traffic.before.begin; slot < traffic.before.end; slot++) {
        prefetch_item(particles->slot_of, from.member[slot]);
        buckets[from.ring[slot] >> shift] +=
            (from.member[slot] != VACANT) & (from.tube[slot] - edge < height);
    }
    for (uint32_t i = 0; i < traffic.arriving; i++) buckets[from.ring[arrivals[i]] >> shift]++;

    const uint32_t end = place_buckets(job, band, buckets);
    for (uint32_t slot = traffic.before.begin; slot < traffic.before.end; slot++)
        if (from.member[slot] != VACANT && from.tube[slot] - edge < height)
            to.member[buckets[from.ring[slot] >> shift]++] = slot;
    for (uint32_t i = 0; i < traffic.arriving; i++)
        to.member[buckets[from.ring[arrivals[i]] >> shift]++] = arrivals[i];
    gather_members(particles, (slot_range){traffic.first_slot, end});
    for (uint32_t slot = end; slot < whole_vectors(end); slot++)
        columns_start(&to, slot, VACANT, (place){0, edge + height / 2});
}

void particles_sort(particles *particles, const cloud_grid *grid, uint32_t bits,
                    const workers *workers)
{
    sorting job = {particles, grid, bits, workers};
    particles_for_each_band(particles, grid, workers, survey_band, &job);
    survey_newcomers(particles, grid);
    route_leavers(particles, grid);
    particles_for_each_band(particles, grid, workers, fill_band, &job);

    const particle_columns sorted = particles->sorted;
    particles->sorted = particles->at;
    particles->at = sorted;
    particles->count.drift = 0;
}
