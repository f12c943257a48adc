/* The kernels that search a universe's bodies for a capture. */
#ifndef BPT_SCENE_CAPTURE_BODIES_H
#define BPT_SCENE_CAPTURE_BODIES_H

#include "scene/capture/capture.h"

/* Lists the slots of a run that are heavier than `full`, and counts them. */
DECLARE_KERNEL(uint32_t, list_heavy,
               (const float *mass, slot_range run, float full, uint32_t *slots));

typedef struct covering {
    const matter *matter;
    place centre;
    float *cover; /* By slot. */
} covering;

/* A range_visitor that raises each body's cover to that of a galaxy at the centre: 1 near it, and
 * falling smoothly to 0 at its reach. */
DECLARE_KERNEL(void, cover_bodies, (void *covering, slot_range run));

#endif
