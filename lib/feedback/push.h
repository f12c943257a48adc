/* One push on the gas round a place, as the kernels see it. */
#ifndef BPT_FEEDBACK_PUSH_H
#define BPT_FEEDBACK_PUSH_H

#include "core/math/kernel.h"
#include "core/math/skin.h"
#include "matter/views.h"

typedef struct push {
    place at;
    float reach; /* Cells. */
    float kick;  /* What the p of pure gas gains next to the centre; it halves toward the edge. */
    uint32_t hot_until;
} push;

/* The mass of the bodies within reach. */
DECLARE_KERNEL(float, push_weigh,
               (const motion_view *bodies, slot_range slots, const skin *skin, const push *push));

/* Pushes and heats them. It rewrites whole groups of MAX_LANES slots, so two threads must not
 * share a group. */
DECLARE_KERNEL(void, push_deliver,
               (const motion_view *bodies, slot_range slots, const skin *skin, const push *push));

#endif
