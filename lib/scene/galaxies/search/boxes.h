/* Culling the boxes of a run's tree. places_vector.h says what they are. */
#ifndef BPT_SCENE_GALAXIES_SEARCH_BOXES_H
#define BPT_SCENE_GALAXIES_SEARCH_BOXES_H

#include "core/math/kernel.h"
#include "scene/galaxies/stars/runs.h"

enum { BOX_BLOCK = 128 };

/* Where a star of a run must lie to be drawn, from the eye. */
typedef struct star_bounds {
    const float *eye;
    float reach;        /* The square of the distance within which any is bright enough. */
    float radius;       /* Of the largest star or nebula. */
    float planes[4][3]; /* The unit normals of the picture's sides, inward. */
} star_bounds;

/* Keeps, in order, those of up to BOX_BLOCK boxes that may hold such a star, and counts them. A
 * box's code is the low `depth` bits of its ranks. */
DECLARE_KERNEL(uint32_t, cull_boxes,
               (const star_placing *placing, const galaxy_shape *shape, const star_bounds *bounds,
                int depth, uint32_t *codes, uint32_t count));

#endif
