/* Where a galaxy is, and how it is turned. */
#ifndef BPT_SCENE_GALAXIES_MODEL_POSE_H
#define BPT_SCENE_GALAXIES_MODEL_POSE_H

#include "scene/galaxies/model/catalog.h"

typedef struct galaxy_pose {
    vec3 centre;
    vec3 axes[3]; /* Orthonormal, but of either hand. */
    double unit;  /* Its unit of length, in scene units. */
} galaxy_pose;

/* Where a merged galaxy is from its heir, in cells, at an infall_progress(). */
offset infall_offset(const galaxy *record, double progress);
place galaxy_place_at(const galaxy_catalog *catalog, const moment *moment, uint32_t member);
/* It turns as one, so that each star keeps its place among the others. The unit is left at 0. */
galaxy_pose galaxy_pose_at(const moment *moment, place at, placement_axes skin, random_key key,
                           double spin);

static inline vec3 pose_to_scene(const galaxy_pose *pose, vec3 own)
{
    vec3 at = vec3_scaled(pose->axes[0], own.x * pose->unit);
    at = vec3_step(at, pose->axes[1], own.y * pose->unit);
    at = vec3_step(at, pose->axes[2], own.z * pose->unit);
    return vec3_step(pose->centre, at, 1);
}

static inline vec3 pose_own_direction(const galaxy_pose *pose, vec3 direction)
{
    return (vec3){vec3_dot(direction, pose->axes[0]), vec3_dot(direction, pose->axes[1]),
                  vec3_dot(direction, pose->axes[2])};
}

#endif
