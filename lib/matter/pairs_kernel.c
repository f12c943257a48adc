/* The search for pairs that can merge: a sweep round each band, a vector of candidates at a time.
 */
#include "core/skin_vector.h"
#include "matter/mergers.h"

static const int64_t TURN = INT64_C(1) << 32;

typedef struct search {
    swarm_columns at;
    const float *axis;
    merger_rule rule;
    float radius_squared; /* The radius over the radians of a step in angle, squared. */
    float tube_squared;   /* The tube's radius, squared. */
    int64_t bucket;       /* The width within which the sort leaves no order. */
} search;

void KERNEL(measure_band)(const swarm *swarm, const cloud_grid *grid, uint32_t band)
{
    const slot_range slots = swarm_band(swarm, grid, band);
    const skin_floats shape = skin_floats_of(&grid->skin);
    for (uint32_t slot = slots.begin; slot < slots.end; slot += LANES)
        store_floats(swarm->spare.mass + slot,
                     axis_distances(shape, load_uints(swarm->at.tube + slot)));
}

INLINE ints can_merge(const search *search, uint32_t one, uint32_t others)
{
    const swarm_columns *at = &search->at;
    const floats round = to_floats((ints)(load_uints(at->ring + others) - at->ring[one]));
    const floats up = to_floats((ints)(load_uints(at->tube + others) - at->tube[one]));
    const floats axes = load_floats(search->axis + others) * search->axis[one];
    const floats p_ring = load_floats(at->p_ring + others) - at->p_ring[one];
    const floats p_tube = load_floats(at->p_tube + others) - at->p_tube[one];
    const floats mass = load_floats(at->mass + others) + at->mass[one];
    return (round * round * axes + up * up * search->tube_squared < search->radius_squared) &
           (p_ring * p_ring + p_tube * p_tube <= mass * search->rule.binding + search->rule.slack) &
           (mass < search->rule.mass_limit);
}

/* The first slot of a run that can merge with `one`, looking no further round than `last_ring`. */
INLINE uint32_t first_partner(const search *search, uint32_t one, slot_range run, int64_t last_ring)
{
    const uint32_t end = fewer(run.end, run.begin + MOST_CANDIDATES);
    for (uint32_t slot = run.begin; slot < end; slot += LANES) {
        /* One that is near only by going on round the ring would be seen at some widths and not at
         * others. It finds this member itself. */
        FOR_EACH_LANE (lane, can_merge(search, one, slot) & lanes_before(slot, end))
            if (search->at.ring[slot + lane] <= last_ring) return slot + lane;
        if (search->at.ring[slot + LANES - 1] > last_ring + search->bucket) break;
    }
    return VACANT;
}

/* The first slot of a band whose bucket is not before that of `ring`. */
static uint32_t slot_at_ring(const search *search, slot_range band, uint32_t ring)
{
    const uint32_t bucket_start = ring & ~(uint32_t)(search->bucket - 1);
    uint32_t slot = band.begin, count = band.end - band.begin;
    for (; count > 1; count -= count / 2)
        slot += search->at.ring[slot + count / 2 - 1] < bucket_start ? count / 2 : 0;
    return slot;
}

static uint32_t partner_in_band(const search *search, uint32_t one, slot_range band, int64_t reach)
{
    const uint32_t first_ring = search->at.ring[one] - (uint32_t)reach;
    const uint32_t from = slot_at_ring(search, band, first_ring);
    const int64_t last_ring = first_ring + 2 * reach;
    const uint32_t partner = first_partner(search, one, (slot_range){from, band.end}, last_ring);
    if (partner != VACANT || last_ring < TURN) return partner;
    return first_partner(search, one, (slot_range){band.begin, from}, last_ring - TURN);
}

/* For a member near its band's seam or upper edge: looks past the seam, then in the bands above. */
static uint32_t partner_beyond(const search *search, const swarm *swarm, const cloud_grid *grid,
                               uint32_t band, uint32_t one, int64_t reach, uint32_t tube_reach)
{
    const slot_range behind = {swarm_band(swarm, grid, band).begin, one};
    const int64_t last_ring = search->at.ring[one] + reach;
    uint32_t partner =
        last_ring < TURN ? VACANT : first_partner(search, one, behind, last_ring - TURN);
    for (uint32_t step = 1; step < grid->side && partner == VACANT; step++) {
        const uint32_t above = (band + step) & (grid->side - 1);
        if (grid->band_edge[above] - search->at.tube[one] > tube_reach) break;
        partner = partner_in_band(search, one, swarm_band(swarm, grid, above), reach);
    }
    return partner;
}

uint32_t KERNEL(find_pairs)(const swarm *swarm, const cloud_grid *grid, uint32_t band,
                            merger_rule rule)
{
    const skin_floats shape = skin_floats_of(&grid->skin);
    const float radius_steps = rule.radius / RADIANS_PER_STEP;
    const search search = {swarm->at,
                           swarm->spare.mass,
                           rule,
                           radius_steps * radius_steps,
                           shape.tube_radius * shape.tube_radius,
                           TURN >> rule.bucket_bits};
    const float margin = 1.001F, most_steps = 0x1.fp30F;
    const uint32_t tube_reach =
        (uint32_t)lesser(margin * radius_steps / shape.tube_radius, most_steps);
    const uint32_t upper_edge = grid->band_edge[band + 1];
    const slot_range slots = swarm_band(swarm, grid, band);
    uint32_t *ones = swarm->spare.ring + slots.begin, *others = swarm->spare.tube + slots.begin;
    uint32_t count = 0;

    for (uint32_t first = slots.begin; first < slots.end; first += LANES) {
        /* A partner is at most one radius nearer the axis. */
        const floats nearest =
            most(load_floats(search.axis + first) - rule.radius, splat(shape.throat));
        const ints reaches = to_ints(least(margin * radius_steps / nearest, splat(most_steps)));
        for (uint32_t one = first; one < fewer(first + LANES, slots.end); one++) {
            const int64_t reach = reaches[one - first], last_ring = search.at.ring[one] + reach;
            uint32_t partner =
                first_partner(&search, one, (slot_range){one + 1, slots.end}, last_ring);
            if (partner == VACANT &&
                (last_ring >= TURN || upper_edge - search.at.tube[one] <= tube_reach))
                partner = partner_beyond(&search, swarm, grid, band, one, reach, tube_reach);
            if (partner == VACANT) continue;
            ones[count] = one;
            others[count++] = partner;
        }
    }
    return count;
}
