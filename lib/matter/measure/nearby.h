/* Finding the bodies within a true distance of a place: that of the shortest path on the skin. */
#ifndef BPT_MATTER_MEASURE_NEARBY_H
#define BPT_MATTER_MEASURE_NEARBY_H

#include "core/math/geodesic.h"
#include "matter/types.h"

enum { NEARBY_BLOCK = 256 };

/* The slots rise, and lie within NEARBY_BLOCK of each other. `count` is at least 1. */
typedef void slots_visitor(void *context, const uint32_t *slots, uint32_t count);

/* Visits each body once. `radius` is in cells, and may be infinite. */
void bodies_visit_within(const matter *matter, place centre, double radius, slots_visitor *visit,
                         void *context, const workers *workers);

/* Lists the slots of a block whose bodies the ball holds, and counts them. */
DECLARE_KERNEL(uint32_t, select_within,
               (const particle_view *bodies, slot_range block, geodesic_ball *ball,
                uint32_t within[NEARBY_BLOCK]));

#endif
