/* The one star that is near enough to show its surface. */
#ifndef BPT_SCENE_GALAXIES_STARS_SPHERE_H
#define BPT_SCENE_GALAXIES_STARS_SPHERE_H

#include "scene/galaxies/stars/star_points.h"

/* Dims the sink's points that lie behind the star, and adds no more than `budget`. */
DECLARE_KERNEL(void, draw_sphere,
               (const frustum *frustum, const near_star *star, uint32_t budget, point_sink *sink));

#endif
