/* Sifting a block of bodies by the quick measure of distance, which settles nearly all. */
#include "core/math/skin_vector.h"
#include "matter/measure/nearby.h"

uint32_t KERNEL(select_within)(const particle_view *bodies, slot_range block, geodesic_ball *ball,
                               uint32_t within[NEARBY_BLOCK])
{
    const skin_floats shape = skin_floats_of(ball->skin);
    const place centre = ball->centre;
    const floats centre_axis = axis_distances(shape, (uints){0} + centre.tube);
    const float sure = (float)(ball->sure_within * ball->sure_within);
    const float beyond = (float)(ball->sure_beyond * ball->sure_beyond);
    uint32_t count = 0;
    for (uint32_t first = block.begin; first < block.end; first += LANES) {
        const uints ring = load_uints(bodies->ring + first),
                    tube = load_uints(bodies->tube + first);
        const offsets away = skin_offsets(shape, centre, centre_axis, ring, tube);
        const floats squared = away.ring * away.ring + away.tube * away.tube;
        const ints living =
            (load_uints(bodies->member + first) != VACANT) & lanes_before(first, block.end);
        FOR_EACH_LANE (lane, living & (squared <= beyond))
            if (squared[lane] <= sure || geodesic_ball_holds(ball, (place){ring[lane], tube[lane]}))
                within[count++] = first + lane;
    }
    return count;
}
