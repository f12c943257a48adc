/* Tracing rays through one galaxy. */
#ifndef BPT_SCENE_GALAXIES_HAZE_RAYS_H
#define BPT_SCENE_GALAXIES_HAZE_RAYS_H

#include "scene/galaxies/profile/structure.h"
#include "scene/galaxies/shown.h"
#include "scene/points/sink.h"

typedef struct ray_plan {
    const shown_galaxy *galaxy;
    float step;                  /* Between rays, as a tangent. */
    float size, gain;            /* Of a point: over its depth, and over its ray's light. */
    float colour[COMPONENTS][3]; /* Each with a mean of 1, before the tint. */
    bool shines[COMPONENTS];
    /* By the limit's level: each component's unresolved light, and its rise to the next level.
     * Where no star resolves there is only level 0. */
    float light[COMPONENTS / 2][LIGHT_LEVELS][4];
} ray_plan;

/* Tangents from the picture's centre. Whole vectors are read. */
typedef struct ray_batch {
    uint32_t count;
    float column[SAMPLE_BATCH], row[SAMPLE_BATCH];
} ray_batch;

DECLARE_KERNEL(void, trace_rays, (const ray_plan *plan, const ray_batch *batch, point_sink *sink));

#endif
