/* Bringing the camera into a galaxy's frame. */
#include "scene/galaxies/sight/sight.h"

#include "core/math/exact.h"

static void store(vec3 v, float xyz[3])
{
    vec3_store(v, &xyz[0], &xyz[1], &xyz[2]);
}

sight sight_of(const frustum *frustum, const galaxy_model *model)
{
    const galaxy_pose *pose = &model->pose;
    const vec3 eye = vec3_scaled(pose_own_direction(pose, frustum_relative(frustum, pose->centre)),
                                 -1 / pose->unit);
    sight sight = {.unit = (float)pose->unit,
                   .tan_x = (float)frustum->tan_x,
                   .tan_y = (float)frustum->tan_y,
                   .focal_pixels = (float)frustum->focal_pixels,
                   .near_clip = (float)(frustum->near_clip / pose->unit),
                   .distance = (float)vec3_length(eye)};
    const double across = exact_sqrt(eye.x * eye.x + eye.y * eye.y);
    sight.immersion = (float)((1 - smooth_progress(__builtin_fabs(eye.z), 0.15, 0.6)) *
                              (1 - smooth_progress(across, DISK_REACH - 1, DISK_REACH + 1)));
    sight.edge_on =
        (float)((1 - smooth_progress(__builtin_fabs(eye.z) / (across + 1e-9), 0.03, 0.25)) *
                smooth_progress(across, 4, DISK_REACH + 1));
    sight.dust_lift = (float)(model->shape.height[COMPONENT_OLD] * eye.z /
                              exact_sqrt(eye.z * eye.z + 0.1 * across * across + 0.1));
    store(eye, sight.eye);
    store(vec3_step(eye, vec3_load(sight.eye), -1), sight.eye_rest);
    store(pose_own_direction(pose, frustum->right), sight.right);
    store(pose_own_direction(pose, frustum->up), sight.up);
    store(pose_own_direction(pose, frustum->forward), sight.forward);
    for (int axis = 0; axis < 3; axis++)
        store(vec3_scaled(pose->axes[axis], pose->unit), sight.to_scene[axis]);
    return sight;
}

double sight_beyond_view(const sight *sight)
{
    const vec3 eye = vec3_load(sight->eye);
    const double depth = -vec3_dot(eye, vec3_load(sight->forward)), wide = sight->tan_x,
                 tall = sight->tan_y;
    const double aside = (__builtin_fabs(vec3_dot(eye, vec3_load(sight->right))) - depth * wide) /
                         exact_sqrt(1 + wide * wide);
    const double above = (__builtin_fabs(vec3_dot(eye, vec3_load(sight->up))) - depth * tall) /
                         exact_sqrt(1 + tall * tall);
    return max_f64(-depth, max_f64(aside, above));
}
