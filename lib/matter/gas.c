/* Gas moving between bodies. The records' doubles are debited and credited by the same amounts,
 * so the ledger closes to their rounding. */
#include "matter/gas.h"

#include "core/math/colour.h"

/* Each try at a wide search reaches this much further than the last. */
static const double WIDENING = 1.3;
/* No two places on any skin are further apart than this many sides of the field. */
static const double WIDEST_SIDES = 4;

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

double gas_metals(const matter *matter, gas_cloud cloud)
{
    double cells = 0;
    double metal_cells = 0;
    for (uint32_t slot = cloud.slots.begin; slot < cloud.slots.end; slot++) {
        const double cold = cold_gas_in(&matter->bodies.at, slot, cloud.tick);
        if (cold == 0) continue;
        cells += cold;
        metal_cells += cold * record_in(matter, slot)->metals;
    }
    return cells > 0 ? metal_cells / cells : 0;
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

/* The bodies round one body, whatever their clouds. */
typedef struct surroundings {
    matter *matter;
    uint32_t centre; /* Its slot. */
    uint32_t tick;   /* Gas that is hot at this tick does not count. */
    double radius, gas;
    void (*act)(struct surroundings *around, uint32_t slot, double gas);
    double share; /* Of each body's gas, that it gives or gains. */
    parcel parcel;
} surroundings;

static void act_on_run(void *context, slot_range slots)
{
    surroundings *around = context;
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        const float gas = cold_gas_in(&around->matter->bodies.at, slot, around->tick);
        if (gas > 0 && slot != around->centre) around->act(around, slot, gas);
    }
}

static void act_around(surroundings *around, void (*act)(surroundings *, uint32_t, double))
{
    around->act = act;
    bodies_visit_near(around->matter, body_place(around->matter, around->centre), around->radius,
                      act_on_run, around);
}

static void count_gas(surroundings *around, uint32_t slot, double gas)
{
    (void)slot;
    around->gas += gas;
}

/* Widens the surroundings until they could give `cells`. False if the whole field could not. */
static bool widen_for(surroundings *around, double cells)
{
    const double field_side = around->matter->settings.skin.side;
    around->radius = field_side / around->matter->settings.cloud_side / 2;
    for (;; around->radius *= WIDENING) {
        around->gas = 0;
        act_around(around, count_gas);
        if (GAS_MOST_GIVEN * around->gas >= cells) break;
        if (around->radius > WIDEST_SIDES * field_side) return false;
    }
    around->share = cells / around->gas;
    return true;
}

static void take_share(surroundings *around, uint32_t slot, double gas)
{
    (void)gas;
    take_from(around->matter, slot, around->share, &around->parcel);
}

bool gas_gather_widely(matter *matter, uint32_t host, double cells, uint32_t tick)
{
    const double lacking = cells - record_in(matter, host)->gas;
    if (lacking <= 0) return true;
    surroundings around = {.matter = matter, .centre = host, .tick = tick};
    if (!widen_for(&around, lacking)) return false;
    act_around(&around, take_share);
    parcel_deliver(&around.parcel, matter, host);
    return true;
}

static void give_share(surroundings *around, uint32_t slot, double gas)
{
    body_record *giver = record_in(around->matter, around->centre);
    const double given = min_f64(around->share * gas, giver->gas);
    parcel parcel = {0};
    parcel_add(&parcel, around->matter, around->centre, given);
    giver->gas -= given;
    parcel_deliver(&parcel, around->matter, slot);
}

void gas_scatter(matter *matter, uint32_t slot, double cells)
{
    surroundings around = {.matter = matter, .centre = slot, .tick = UINT32_MAX};
    if (!widen_for(&around, cells)) return;
    act_around(&around, give_share);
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
