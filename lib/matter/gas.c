/* Gas moving within a cloud. The records' doubles are debited and credited by the same amounts,
 * so the ledger closes to their rounding. */
#include "matter/gas.h"

#include "core/math/colour.h"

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

bool gas_line_up(matter *matter, gas_cloud cloud)
{
    const particle_columns at = matter->bodies.at;
    float *line = matter->bodies.scratch.values;
    double cells = 0;
    for (uint32_t slot = cloud.slots.begin; slot < cloud.slots.end; slot++) {
        cells += cold_gas_in(&at, slot, cloud.tick);
        line[slot] = (float)cells;
    }
    return cells > 0;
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

bool gas_gather(matter *matter, gas_cloud cloud, uint32_t host, double cells)
{
    const double lacking = cells - record_in(matter, host)->gas;
    if (lacking <= 0) return true;

    const particle_columns at = matter->bodies.at;
    uint32_t *givers = matter->bodies.scratch.slots + cloud.slots.begin;
    uint32_t giver_count = 0;
    double others = 0;
    for (uint32_t slot = cloud.slots.begin; slot < cloud.slots.end; slot++) {
        const float cold = cold_gas_in(&at, slot, cloud.tick);
        if (slot == host || cold == 0) continue;
        others += cold;
        givers[giver_count++] = slot;
        /* The records lie scattered, and waiting for them would be most of the cost. */
        __builtin_prefetch(record_in(matter, slot), 1);
    }
    if (others < lacking) return false;

    const double share = lacking / others;
    parcel parcel = {0};
    for (uint32_t i = 0; i < giver_count; i++) {
        const uint32_t slot = givers[i];
        body_record *giver = record_in(matter, slot);
        const double given = share * giver->gas;
        parcel_add(&parcel, matter, slot, given);
        giver->gas -= given;
        matter_refresh_body(matter, slot);
    }
    parcel_deliver(&parcel, matter, host);
    return true;
}

double gas_lock(matter *matter, uint32_t slot, double cells)
{
    body_record *record = record_in(matter, slot);
    const double moved = min_f64(cells, record->gas);
    record->gas -= moved;
    record->locked += moved;
    matter_refresh_body(matter, slot);
    record->settled_mass = matter->bodies.at.mass[slot];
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

void gas_store(matter *matter, uint32_t slot, double cells, uint32_t well_slot)
{
    body_record *record = record_in(matter, slot);
    const double moved = min_f64(cells, record->gas);
    if (moved == 0) return;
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
}

void gas_enrich(matter *matter, slot_range cloud, double metal_cells)
{
    const double cells = gas_total(matter, cloud);
    for (uint32_t slot = cloud.begin; slot < cloud.end; slot++) {
        if (matter->bodies.at.gas[slot] == 0) continue;
        body_record *record = record_in(matter, slot);
        record->metals = (float)min_f64(1, record->metals + metal_cells / cells);
    }
}
