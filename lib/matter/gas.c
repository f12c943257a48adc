/* Gas moving between bodies. The records' doubles are debited and credited by the same amounts,
 * so the ledger closes to their rounding. */
#include "matter/gas.h"

#include "core/math/colour.h"

/* Each try at a wide search reaches this much further than the last. */
static const double WIDENING = 1.3;

enum { MOST_RUNS = 32 };

/* Gas on its way, with what it carries as sums weighted by mass. */
typedef struct parcel {
    double cells, metal_cells;
    double p_ring, p_tube;
    double rgb[3];
} parcel;

static body_record *record_in(const matter *matter, uint32_t slot)
{
    return &matter->body[matter->bodies.at.member[slot]];
}

static float cold_gas_in(const particle_columns *at, uint32_t slot, uint32_t tick)
{
    return at->hot_until[slot] <= tick ? at->gas[slot] : 0;
}

double gas_total(const matter *matter, slot_range cloud)
{
    double cells = 0;
    for (uint32_t slot = cloud.begin; slot < cloud.end; slot++)
        cells += matter->bodies.at.gas[slot];
    return cells;
}

bool gas_holds_metals(const matter *matter, gas_cloud cloud, double metal_cells)
{
    for (uint32_t slot = cloud.slots.begin; slot < cloud.slots.end && metal_cells > 0; slot++) {
        const double cold = cold_gas_in(&matter->bodies.at, slot, cloud.tick);
        if (cold > 0) metal_cells -= cold * record_in(matter, slot)->metals;
    }
    return metal_cells <= 0;
}

double gas_line_up(matter *matter, gas_cloud cloud)
{
    const particle_columns at = matter->bodies.at;
    float *line = matter->bodies.scratch.values;
    double cells = 0;
    for (uint32_t slot = cloud.slots.begin; slot < cloud.slots.end; slot++) {
        cells += cold_gas_in(&at, slot, cloud.tick);
        line[slot] = (float)cells;
    }
    return cells;
}

/* The first slot at which the line passes the mark. It rises there, so that gas is cold. */
uint32_t gas_pick(const matter *matter, gas_cloud cloud, double share)
{
    const float *line = matter->bodies.scratch.values;
    const double mark = share * line[cloud.slots.end - 1];
    uint32_t slot = cloud.slots.begin;
    for (uint32_t left = cloud.slots.end - slot; left > 1; left -= left / 2)
        slot += line[slot + left / 2 - 1] <= mark ? left / 2 : 0;
    return slot;
}

static void parcel_add(parcel *parcel, const matter *matter, uint32_t slot, double cells)
{
    const body_record *record = record_in(matter, slot);
    parcel->cells += cells;
    parcel->metal_cells += cells * record->metals;
    parcel->p_ring += cells * matter->bodies.at.p_ring[slot];
    parcel->p_tube += cells * matter->bodies.at.p_tube[slot];
    parcel->rgb[0] += cells * colour_channel(record->colour, 0);
    parcel->rgb[1] += cells * colour_channel(record->colour, 1);
    parcel->rgb[2] += cells * colour_channel(record->colour, 2);
}

/* The mean by mass of a value that a holder has, and a weighted sum that it is given. */
static double blended(double value, double held, double given_sum, double given)
{
    return (value * held + given_sum) / (held + given);
}

static void parcel_deliver(const parcel *parcel, matter *matter, uint32_t slot)
{
    if (parcel->cells == 0) return;
    particle_columns *at = &matter->bodies.at;
    body_record *record = record_in(matter, slot);
    const double mass = record->gas + record->locked;

    at->p_ring[slot] = (float)blended(at->p_ring[slot], mass, parcel->p_ring, parcel->cells);
    at->p_tube[slot] = (float)blended(at->p_tube[slot], mass, parcel->p_tube, parcel->cells);
    double rgb[3];
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] = blended(colour_channel(record->colour, channel), mass, parcel->rgb[channel],
                               parcel->cells);
    record->colour = colour_pack(rgb);
    record->metals =
        (float)blended(record->metals, record->gas, parcel->metal_cells, parcel->cells);
    record->gas += parcel->cells;
    matter_refresh_body(matter, slot);
}

static void take_from(matter *matter, uint32_t slot, double share, parcel *parcel)
{
    body_record *giver = record_in(matter, slot);
    const double given = share * giver->gas;
    parcel_add(parcel, matter, slot, given);
    giver->gas -= given;
    matter_refresh_body(matter, slot);
}

/* The slot that is `step`-th nearest the host's in its run: one after, one before, two after. */
static uint32_t neighbour_slot(slot_range run, uint32_t host, uint32_t step)
{
    const uint32_t length = run.end - run.begin;
    const uint32_t slot = host + (step % 2 ? step / 2 + 1 : length - step / 2);
    return slot < run.end ? slot : slot - length;
}

bool gas_gather(matter *matter, gas_cloud cloud, uint32_t host, double cells)
{
    const double lacking = cells - record_in(matter, host)->gas;
    if (lacking <= 0) return true;

    const particle_columns at = matter->bodies.at;
    uint32_t *givers = matter->bodies.scratch.slots + cloud.slots.begin;
    uint32_t giver_count = 0;
    double held = 0;
    for (uint32_t step = 1; GAS_MOST_GIVEN * held < lacking; step++) {
        if (step == cloud.slots.end - cloud.slots.begin) return false;
        const uint32_t slot = neighbour_slot(cloud.slots, host, step);
        const float cold = cold_gas_in(&at, slot, cloud.tick);
        if (cold == 0) continue;
        held += cold;
        givers[giver_count++] = slot;
        /* The records lie scattered, and waiting for them would be most of the cost. */
        __builtin_prefetch(record_in(matter, slot), 1);
    }

    parcel parcel = {0};
    for (uint32_t i = 0; i < giver_count; i++)
        take_from(matter, givers[i], lacking / held, &parcel);
    parcel_deliver(&parcel, matter, host);
    return true;
}

/* The bodies round one body, whatever their clouds. They come in runs of slots, a task for each. */
typedef struct surroundings {
    matter *matter;
    const workers *workers;
    uint32_t centre; /* Its slot. */
    uint32_t tick;   /* Gas that is hot at this tick does not count. */
    double radius;
    double share; /* Of each body's gas, that it gives or gains. */

    void (*act)(const struct surroundings *around, uint32_t slot, double gas, parcel *sum);
    parcel total;
    uint32_t run_count;
    slot_range runs[MOST_RUNS];
    parcel sums[MOST_RUNS];
} surroundings;

static void act_on_run(void *context, uint32_t run, uint32_t worker)
{
    (void)worker;
    surroundings *around = context;
    parcel sum = {0};
    for (uint32_t slot = around->runs[run].begin; slot < around->runs[run].end; slot++) {
        const float gas = cold_gas_in(&around->matter->bodies.at, slot, around->tick);
        if (gas > 0 && slot != around->centre) around->act(around, slot, gas, &sum);
    }
    around->sums[run] = sum;
}

static void act_on_runs(surroundings *around)
{
    workers_run(around->workers, around->run_count, act_on_run, around);
    for (const parcel *sum = around->sums; sum < around->sums + around->run_count; sum++) {
        around->total.cells += sum->cells;
        around->total.metal_cells += sum->metal_cells;
        around->total.p_ring += sum->p_ring;
        around->total.p_tube += sum->p_tube;
        for (int channel = 0; channel < 3; channel++)
            around->total.rgb[channel] += sum->rgb[channel];
    }
    around->run_count = 0;
}

static void list_run(void *context, slot_range slots)
{
    surroundings *around = context;
    if (around->run_count == MOST_RUNS) act_on_runs(around);
    around->runs[around->run_count++] = slots;
}

static parcel act_around(surroundings *around,
                         void (*act)(const surroundings *, uint32_t, double, parcel *))
{
    around->act = act;
    around->total = (parcel){0};
    bodies_visit_near(around->matter, body_place(around->matter, around->centre), around->radius,
                      list_run, around);
    act_on_runs(around);
    return around->total;
}

static void count_gas(const surroundings *around, uint32_t slot, double gas, parcel *sum)
{
    (void)around, (void)slot;
    sum->cells += gas;
}

/* Widens the surroundings until they could give `cells`. False if the whole field could not. */
static bool widen_for(surroundings *around, double cells)
{
    const double field_side = around->matter->settings.skin.side;
    for (around->radius = field_side / around->matter->settings.cloud_side / 2;
         around->radius < WIDENING * SKIN_WIDEST_SIDES * field_side; around->radius *= WIDENING) {
        const double gas = act_around(around, count_gas).cells;
        if (GAS_MOST_GIVEN * gas < cells) continue;
        around->share = cells / gas;
        return true;
    }
    return false;
}

static void take_share(const surroundings *around, uint32_t slot, double gas, parcel *sum)
{
    (void)gas;
    take_from(around->matter, slot, around->share, sum);
}

bool gas_gather_widely(matter *matter, uint32_t host, double cells, uint32_t tick,
                       const workers *workers)
{
    const double lacking = cells - record_in(matter, host)->gas;
    if (lacking <= 0) return true;
    surroundings around = {.matter = matter, .workers = workers, .centre = host, .tick = tick};
    if (!widen_for(&around, lacking)) return false;
    const parcel gathered = act_around(&around, take_share);
    parcel_deliver(&gathered, matter, host);
    return true;
}

static void give_share(const surroundings *around, uint32_t slot, double gas, parcel *sum)
{
    parcel given = {0};
    parcel_add(&given, around->matter, around->centre, around->share * gas);
    parcel_deliver(&given, around->matter, slot);
    sum->cells += given.cells;
}

void gas_scatter(matter *matter, uint32_t slot, double cells, const workers *workers)
{
    surroundings around = {
        .matter = matter, .workers = workers, .centre = slot, .tick = UINT32_MAX};
    body_record *giver = record_in(matter, slot);
    if (giver->gas == 0 || !widen_for(&around, min_f64(cells, giver->gas))) return;
    giver->gas = max_f64(giver->gas - act_around(&around, give_share).cells, 0);
    matter_refresh_body(matter, slot);
}

double gas_lock(matter *matter, uint32_t slot, double cells)
{
    body_record *record = record_in(matter, slot);
    const double moved = min_f64(cells, record->gas);
    record->gas -= moved;
    record->locked += moved;
    matter_refresh_body(matter, slot);

    return moved;
}

void gas_unlock(matter *matter, uint32_t slot, double cells, double metals)
{
    body_record *record = record_in(matter, slot);
    const double moved = min_f64(cells, record->locked);
    if (moved == 0) return;
    record->metals = (float)blended(record->metals, record->gas, moved * metals, moved);
    record->gas += moved;
    record->locked -= moved;
    matter_refresh_body(matter, slot);
}

double gas_store(matter *matter, uint32_t slot, double cells, uint32_t well_slot)
{
    body_record *record = record_in(matter, slot);
    const double moved = min_f64(cells, record->gas);
    if (moved == 0) return 0;
    record->gas -= moved;
    matter_refresh_body(matter, slot);

    const particle_columns *from = &matter->bodies.at;
    particle_columns *to = &matter->wells.at;
    well_record *well = &matter->well[to->member[well_slot]];
    const double held = well->mass + well->store;
    to->p_ring[well_slot] =
        (float)blended(to->p_ring[well_slot], held, moved * from->p_ring[slot], moved);
    to->p_tube[well_slot] =
        (float)blended(to->p_tube[well_slot], held, moved * from->p_tube[slot], moved);
    well->store += moved;
    matter_refresh_well(matter, well_slot);
    return moved;
}

void gas_enrich(matter *matter, slot_range cloud, float metals)
{
    const particle_columns at = matter->bodies.at;
    for (uint32_t slot = cloud.begin; slot < cloud.end; slot++) {
        if (at.member[slot] == VACANT) continue;
        float *held = &matter->body[at.member[slot]].metals;
        *held = *held + metals < 1 ? *held + metals : 1;
    }
}
