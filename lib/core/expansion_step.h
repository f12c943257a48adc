/* One tick of the life, as the physics modules see it. */
#ifndef BPT_CORE_EXPANSION_STEP_H
#define BPT_CORE_EXPANSION_STEP_H

#include <bpt/universe.h>

#define TICK_FLIPS (1.0 / BPT_TICKS_PER_FLIP)

/* Kicks multiply the mesh's force, which solves laplacian(potential) = density - mean; so they
 * carry the factor 2 pi G. Momenta are p = a^2 dx/dt. */
typedef struct expansion_step {
    uint32_t tick; /* The tick that this step reaches. */
    double scale;  /* a at that tick. */
    double opening_kick;
    double drift;
    double closing_kick;
} expansion_step;

#endif
