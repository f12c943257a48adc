/* Bringing the camera into a galaxy's frame, and a galaxy's outline into the picture. */
#include "scene/galaxies/model/sight.h"

#include "core/math/exact.h"

static const extent NOTHING = {0, 0};

static void store(vec3 v, float xyz[3])
{
    vec3_store(v, &xyz[0], &xyz[1], &xyz[2]);
}

static vec3 load(const float xyz[3])
{
    return (vec3){xyz[0], xyz[1], xyz[2]};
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
    store(vec3_step(eye, load(sight.eye), -1), sight.eye_rest);
    store(pose_own_direction(pose, frustum->right), sight.right);
    store(pose_own_direction(pose, frustum->up), sight.up);
    store(pose_own_direction(pose, frustum->forward), sight.forward);
    for (int axis = 0; axis < 3; axis++)
        store(vec3_scaled(pose->axes[axis], pose->unit), sight.to_scene[axis]);
    return sight;
}

double sight_beyond_view(const sight *sight)
{
    const vec3 eye = load(sight->eye);
    const double depth = -vec3_dot(eye, load(sight->forward)), wide = sight->tan_x,
                 tall = sight->tan_y;
    const double aside = (__builtin_fabs(vec3_dot(eye, load(sight->right))) - depth * wide) /
                         exact_sqrt(1 + wide * wide);
    const double above = (__builtin_fabs(vec3_dot(eye, load(sight->up))) - depth * tall) /
                         exact_sqrt(1 + tall * tall);
    return max_f64(-depth, max_f64(aside, above));
}

/* The x, within `limit` of 0, for which the ray from `eye` along `ahead` + x `aside` meets the unit
 * sphere. A quadratic in x says whether the line does, and a sign whether that is ahead. */
static extent rays_that_hit(vec3 eye, vec3 ahead, vec3 aside, double limit)
{
    const double outside = vec3_dot(eye, eye) - 1;
    if (outside <= 0) return (extent){-limit, limit};
    const double along = vec3_dot(eye, ahead), across = vec3_dot(eye, aside);
    const double a = across * across - outside * vec3_dot(aside, aside);
    const double b = along * across - outside * vec3_dot(ahead, aside);
    const double c = along * along - outside * vec3_dot(ahead, ahead);
    if (a == 0) return (extent){-limit, limit};
    if (b * b <= a * c) return NOTHING;

    const double middle = -b / a, half = __builtin_fabs(exact_sqrt(b * b - a * c) / a);
    extent hit = {middle - half, middle + half};
    if (a > 0)
        hit = across < 0 ? (extent){hit.to, limit} : (extent){-limit, hit.from};
    else if (along + middle * across > 0)
        return NOTHING;
    return (extent){max_f64(hit.from, -limit), min_f64(hit.to, limit)};
}

/* Seen along one of the picture's axes, a sphere is a circle. */
static extent sphere_extent(const sight *sight, const float side[3], double radius, double limit)
{
    const vec3 eye = vec3_scaled(load(sight->eye), 1 / radius);
    return rays_that_hit((vec3){vec3_dot(eye, load(sight->forward)), vec3_dot(eye, load(side)), 0},
                         (vec3){1, 0, 0}, (vec3){0, 1, 0}, limit);
}

extent sight_rows(const sight *sight, double radius)
{
    return sphere_extent(sight, sight->up, radius, sight->tan_y);
}

extent sight_columns(const sight *sight, double radius)
{
    return sphere_extent(sight, sight->right, radius, sight->tan_x);
}

static vec3 shrunk(vec3 v, const double by[3])
{
    return (vec3){v.x / by[0], v.y / by[1], v.z / by[2]};
}

extent sight_row_of_ellipsoid(const sight *sight, const double semi_axes[3], double row)
{
    return rays_that_hit(shrunk(load(sight->eye), semi_axes),
                         shrunk(vec3_step(load(sight->forward), load(sight->up), row), semi_axes),
                         shrunk(load(sight->right), semi_axes), sight->tan_x);
}
