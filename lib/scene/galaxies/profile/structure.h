/* What lies on a galaxy's smooth profiles: arms, a bar, clumps and dust. */
#ifndef BPT_SCENE_GALAXIES_PROFILE_STRUCTURE_H
#define BPT_SCENE_GALAXIES_PROFILE_STRUCTURE_H

#include "core/math/kernel.h"
#include "scene/galaxies/model/shape.h"

/* A multiple of MAX_LANES. */
enum { SAMPLE_BATCH = 128 };

/* The dust's height, over the young disk's. */
#define DUST_HEIGHT 0.85F
/* Dust dims red, green and blue by the optical depth times these. */
#define REDDENING                                                                                  \
    {                                                                                              \
        0.72F, 1.0F, 1.38F                                                                         \
    }

/* Places in the disk, and what is found there. Whole vectors are read and written. */
typedef struct disk_samples {
    float x[SAMPLE_BATCH], y[SAMPLE_BATCH];
    float grain[3][SAMPLE_BATCH]; /* Where the fine detail is taken from: there, or near it. */
    float blur[SAMPLE_BATCH];     /* Detail finer than this length is left out. */

    /* Each is for the whole column through the disk. */
    float young[SAMPLE_BATCH], old[SAMPLE_BATCH]; /* Shares of their light in a unit of area. */
    float glow[SAMPLE_BATCH];                     /* The share of `young` that is glowing gas. */
    float dust[SAMPLE_BATCH];                     /* Optical depth. */
} disk_samples;

DECLARE_KERNEL(void, sample_disk,
               (const galaxy_shape *shape, disk_samples *samples, uint32_t count));

/* Finds the dust alone, without its finest detail. */
DECLARE_KERNEL(void, sample_dust,
               (const galaxy_shape *shape, disk_samples *samples, uint32_t count));

#endif
