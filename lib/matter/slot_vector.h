/* Sweeping a run of slots in whole groups of MAX_LANES, for kernels. */
#ifndef BPT_MATTER_SLOT_VECTOR_H
#define BPT_MATTER_SLOT_VECTOR_H

#include "core/math/vector.h"
#include "matter/views.h"

/* Loops begin at a whole group, so that they never reach into slots that another task holds. */
INLINE uint32_t first_group(slot_range slots)
{
    return slots.begin & ~(uint32_t)(MAX_LANES - 1);
}

INLINE ints lanes_within(uint32_t slot, slot_range slots)
{
    return lanes_before(slot, slots.end) & ~lanes_before(slot, slots.begin);
}

#endif
