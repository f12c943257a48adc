/* Weighing and pushing the bodies round a place. */
#include "feedback/push.h"

#include "core/math/skin_vector.h"
#include "matter/slot_vector.h"

typedef struct centre {
    skin_floats skin;
    place at;
    floats axis_distance;
    float reach_squared;
} centre;

/* The way from the centre to a vector of slots. */
typedef struct sighting {
    offsets way;
    floats distance_squared;
    ints within;
} sighting;

INLINE centre centre_of(const skin *skin, const push *push)
{
    const skin_floats shape = skin_floats_of(skin);
    return (centre){shape, push->at, axis_distances(shape, push->at.tube + (uints){0}),
                    push->reach * push->reach};
}

INLINE sighting sight(const centre *centre, const motion_view *bodies, slot_range slots,
                      uint32_t first)
{
    const offsets way =
        skin_offsets(centre->skin, centre->at, centre->axis_distance,
                     load_uints(bodies->ring + first), load_uints(bodies->tube + first));
    const floats squared = way.ring * way.ring + way.tube * way.tube;
    return (sighting){way, squared,
                      lanes_within(first, slots) & (squared <= centre->reach_squared)};
}

float KERNEL(push_weigh)(const motion_view *bodies, slot_range slots, const skin *skin,
                         const push *push)
{
    const centre centre = centre_of(skin, push);
    lane_sum mass = {0};
    for (uint32_t group = first_group(slots); group < slots.end; group += MAX_LANES) {
        UNROLLED
        for (int part = 0; part < SUM_PARTS; part++) {
            const uint32_t first = group + part * LANES;
            const ints within = sight(&centre, bodies, slots, first).within;
            mass.part[part] += mask_floats(within, load_floats(bodies->mass + first));
        }
    }
    return lane_sum_total(mass);
}

void KERNEL(push_deliver)(const motion_view *bodies, slot_range slots, const skin *skin,
                          const push *push)
{
    const centre centre = centre_of(skin, push);
    const motion_view at = *bodies;
    const float kick = push->kick;
    const float fading = 0.5F / push->reach;
    const uints hot_until = push->hot_until + (uints){0};

    for (uint32_t first = first_group(slots); first < slots.end; first += LANES) {
        const sighting seen = sight(&centre, &at, slots, first);
        const floats gas = load_floats(at.gas + first);
        const ints heated = seen.within & (gas > 0);
        if (!any(heated)) continue;

        const uints was = load_uints(at.hot_until + first);
        store_uints(at.hot_until + first,
                    (uints)select_ints(heated & (was < hot_until), (ints)hot_until, (ints)was));

        const ints pushed = heated & (seen.distance_squared > 0);
        const floats distance = sqrt_floats(seen.distance_squared);
        const floats gas_share = gas / load_floats(at.mass + first);
        const floats gain = kick * gas_share * (1 / distance - fading);
        const floats p_ring = load_floats(at.p_ring + first);
        const floats p_tube = load_floats(at.p_tube + first);
        store_floats(at.p_ring + first,
                     select_floats(pushed, p_ring + gain * seen.way.ring, p_ring));
        store_floats(at.p_tube + first,
                     select_floats(pushed, p_tube + gain * seen.way.tube, p_tube));
    }
}
