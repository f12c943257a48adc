/* The search for pairs that can merge. A vector of neighbours in the sort sweeps round its band in
 * step; the few members near the band's seam or upper edge then look past it one by one. */
#include "core/math/skin_vector.h"
#include "matter/mergers.h"

typedef struct search {
    const particles *particles;
    const cloud_grid *grid;
    particle_columns at;
    const float *axis;
    merger_rule rule;
    float radius_steps; /* The radius, over the radians of a step in angle. */
    float tube_radius;
    uint32_t in_bucket;  /* The bits of a ring angle that the sort leaves out of order. */
    uint32_t tube_reach; /* The radius as an angle. */
} search;

typedef struct members {
    uints ring, tube;
    floats axis, p_ring, p_tube, mass;
} members;

/* Keeps reaches on the safe side of rounding, and under half a turn. */
static const float REACH_MARGIN = 1.001F, MOST_REACH = 0x1.fp30F;

void KERNEL(measure_band)(const particles *particles, const cloud_grid *grid, uint32_t band)
{
    const slot_range slots = particles_band(particles, grid, band);
    const skin_floats shape = skin_floats_of(&grid->skin);
    for (uint32_t slot = slots.begin; slot < slots.end; slot += LANES)
        store_floats(particles->scratch.values + slot,
                     axis_distances(shape, load_uints(particles->at.tube + slot)));
}

INLINE members members_from(const search *search, uint32_t slot)
{
    const particle_columns *at = &search->at;
    return (members){load_uints(at->ring + slot),      load_uints(at->tube + slot),
                     load_floats(search->axis + slot), load_floats(at->p_ring + slot),
                     load_floats(at->p_tube + slot),   load_floats(at->mass + slot)};
}

INLINE members in_every_lane(const search *search, uint32_t slot)
{
    const particle_columns *at = &search->at;
    return (members){(uints){0} + at->ring[slot], (uints){0} + at->tube[slot],
                     splat(search->axis[slot]),   splat(at->p_ring[slot]),
                     splat(at->p_tube[slot]),     splat(at->mass[slot])};
}

/* Positive where a pair is both near and bound. Joining the two as numbers saves on masks. */
INLINE floats attraction(const search *search, members one, members other)
{
    const floats round = to_floats((ints)(other.ring - one.ring));
    const floats up = to_floats((ints)(other.tube - one.tube)) * search->tube_radius;
    const floats p_ring = other.p_ring - one.p_ring, p_tube = other.p_tube - one.p_tube;
    const floats mass = other.mass + one.mass;
    const floats near = search->radius_steps * search->radius_steps - up * up -
                        (round * one.axis) * (round * other.axis);
    const floats bound =
        mass * search->rule.binding + search->rule.slack - (p_ring * p_ring + p_tube * p_tube);
    return min_floats(min_floats(near, search->rule.mass_limit - mass), bound);
}

/* Each lane's first partner among the later slots of the band, up to its `last_ring`. */
INLINE uints partners_ahead(const search *search, uint32_t first, uint32_t end, uints last_ring)
{
    const members ones = members_from(search, first);
    uints partners = (uints){0} + VACANT;
    uints looking_to = last_ring | search->in_bucket;
    ints open = lanes_before(first, end);
    for (uint32_t slot = first + 1; slot < min_u32(end, first + 1 + MOST_CANDIDATES); slot++) {
        const members others = members_from(search, slot);
        open &= (others.ring <= looking_to) & lanes_before(slot, end);
        if (!any(open)) break;
        const ints found = open & (attraction(search, ones, others) > 0);
        if (__builtin_expect(!any(found), 1)) continue;
        partners = (uints)select_ints(found, LANE_NUMBERS + (int32_t)slot, (ints)partners);
        open &= ~found;
    }
    return partners;
}

/* The first partner of `one` in a run of slots, up to `last_ring`. */
static uint32_t partner_in_run(const search *search, uint32_t one, slot_range run,
                               uint32_t last_ring)
{
    const members ones = in_every_lane(search, one);
    const uint32_t end = min_u32(run.end, run.begin + MOST_CANDIDATES);
    for (uint32_t slot = run.begin; slot < end; slot += LANES) {
        const members others = members_from(search, slot);
        const ints open =
            (others.ring <= (last_ring | search->in_bucket)) & lanes_before(slot, end);
        FOR_EACH_LANE (lane, open & (attraction(search, ones, others) > 0)) return slot + lane;
        if (any(~open)) break;
    }
    return VACANT;
}

/* The first slot of a band whose bucket is not before that of `ring`. */
static uint32_t slot_at_ring(const search *search, uint32_t band, uint32_t ring)
{
    const cloud_grid *grid = search->grid;
    const slot_range cloud = particles_cloud(search->particles, grid,
                                             band * grid->side + (ring >> (32 - grid->side_bits)));
    uint32_t slot = cloud.begin;
    for (uint32_t count = cloud.end - cloud.begin; count > 1; count -= count / 2)
        slot += search->at.ring[slot + count / 2 - 1] < (ring & ~search->in_bucket) ? count / 2 : 0;
    return slot;
}

static uint32_t partner_in_band(const search *search, uint32_t one, uint32_t band, uint32_t reach)
{
    const slot_range slots = particles_band(search->particles, search->grid, band);
    const uint32_t first_ring = search->at.ring[one] - reach, last_ring = first_ring + 2 * reach;
    const slot_range onward = {slot_at_ring(search, band, first_ring), slots.end};
    if (first_ring <= last_ring) return partner_in_run(search, one, onward, last_ring);
    const uint32_t partner = partner_in_run(search, one, onward, UINT32_MAX);
    return partner != VACANT ? partner : partner_in_run(search, one, slots, last_ring);
}

/* Looks past the seam, and then in the bands above. */
static uint32_t partner_beyond(const search *search, uint32_t band, uint32_t one, uint32_t reach)
{
    const cloud_grid *grid = search->grid;
    const slot_range behind = {particles_band(search->particles, grid, band).begin, one};
    const uint32_t last_ring = search->at.ring[one] + reach;
    uint32_t partner = last_ring < reach ? partner_in_run(search, one, behind, last_ring) : VACANT;
    for (uint32_t step = 1; step < grid->side && partner == VACANT; step++) {
        const uint32_t above = (band + step) & (grid->side - 1);
        if (grid->band_edge[above] - search->at.tube[one] > search->tube_reach) break;
        partner = partner_in_band(search, one, above, reach);
    }
    return partner;
}

uint32_t KERNEL(find_pairs)(const particles *particles, const cloud_grid *grid, uint32_t band,
                            merger_rule rule)
{
    const skin_floats shape = skin_floats_of(&grid->skin);
    const float radius_steps = rule.radius / RADIANS_PER_STEP,
                reach_steps = REACH_MARGIN * radius_steps;
    const search search = {.particles = particles,
                           .grid = grid,
                           .at = particles->at,
                           .axis = particles->scratch.values,
                           .rule = rule,
                           .radius_steps = radius_steps,
                           .tube_radius = shape.tube_radius,
                           .in_bucket = UINT32_MAX >> rule.bucket_bits,
                           .tube_reach =
                               (uint32_t)min_f64(reach_steps / shape.tube_radius, MOST_REACH)};
    const slot_range slots = particles_band(particles, grid, band);
    uint32_t *ones = particles->scratch.slots + slots.begin,
             *others = particles->scratch.targets + slots.begin;
    uint32_t count = 0;

    for (uint32_t first = slots.begin; first < slots.end; first += LANES) {
        /* A partner is at most one radius nearer the axis. */
        const floats nearest =
            max_floats(load_floats(search.axis + first) - rule.radius, splat(shape.throat));
        const uints reach = (uints)to_ints(min_floats(reach_steps / nearest, splat(MOST_REACH)));
        const uints last_ring = load_uints(search.at.ring + first) + reach;
        const ints at_seam = last_ring < reach;
        const ints at_edge =
            grid->band_edge[band + 1] - load_uints(search.at.tube + first) <= search.tube_reach;
        const uints ahead = partners_ahead(&search, first, slots.end, last_ring | (uints)at_seam);
        FOR_EACH_LANE (lane,
                       ((ahead != VACANT) | at_seam | at_edge) & lanes_before(first, slots.end)) {
            ones[count] = first + lane;
            others[count] = ahead[lane] != VACANT
                                ? ahead[lane]
                                : partner_beyond(&search, band, first + lane, reach[lane]);
            count += others[count] != VACANT;
        }
    }
    return count;
}
