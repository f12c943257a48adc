/* Matrices, rays and pixels, for any view that has a camera. */
#include "core/arguments.h"
#include "core/math/float_mode.h"
#include "core/sized.h"
#include "scene/frustum.h"

#include <bpt/camera.h>
#include <math.h>

static bpt_status read_frustum(const bpt_view *view, bpt_view *own, frustum *frustum)
{
    *own = bpt_view_default();
    TRY(STRUCT_READ(own, view));
    TRY(frustum_of(own, BPT_OUTER_RADIUS, frustum));
    if (frustum->present) return BPT_OK;
    return FAIL(BPT_ERROR_ARGUMENT, "the view has no camera: call bpt_camera_aim() first");
}

bpt_status bpt_view_matrices(const bpt_view *view, float to_eye[16], float projection[16])
{
    EXACT_FLOATS;
    bpt_view own;
    frustum f;
    REQUIRE(to_eye);
    REQUIRE(projection);
    TRY(read_frustum(view, &own, &f));
    const double rotation[4][4] = {{f.right.x, f.up.x, -f.forward.x, 0},
                                   {f.right.y, f.up.y, -f.forward.y, 0},
                                   {f.right.z, f.up.z, -f.forward.z, 0},
                                   {0, 0, 0, 1}};
    const double lens[4][4] = {{1 / f.tan_x, 0, 0, 0},
                               {0, 1 / f.tan_y, 0, 0},
                               {0, 0, -1, -1},
                               {0, 0, -2 * f.near_clip, 0}};
    for (int i = 0; i < 16; i++) {
        to_eye[i] = (float)rotation[i / 4][i % 4];
        projection[i] = (float)lens[i / 4][i % 4];
    }
    return BPT_OK;
}

bpt_status bpt_view_ray_sized(const bpt_view *view, double x, double y, bpt_ray *ray,
                              size_t ray_size)
{
    EXACT_FLOATS;
    bpt_view own;
    frustum f;
    REQUIRE(ray);
    TRY(RECORDS_CHECK(ray, ray_size, 0));
    TRY(read_frustum(view, &own, &f));
    vec3 way = vec3_step(f.forward, f.right, (x - own.width / 2.0) / f.focal_pixels);
    way = vec3_step(way, f.up, (own.height / 2.0 - y) / f.focal_pixels);
    const double length = vec3_length(way);
    if (!isfinite(length))
        return FAIL(BPT_ERROR_ARGUMENT, "the pixel (%g, %g) is not finite", x, y);
    const bpt_ray through = {.origin = {f.eye.x, f.eye.y, f.eye.z},
                             .direction = {way.x / length, way.y / length, way.z / length}};
    RECORD_PUT(ray, ray_size, 0, &through);
    return BPT_OK;
}

bpt_status bpt_view_project(const bpt_view *view, const double position[3], double pixel[3])
{
    EXACT_FLOATS;
    bpt_view own;
    frustum f;
    REQUIRE(position);
    REQUIRE(pixel);
    TRY(read_frustum(view, &own, &f));
    const vec3 way = frustum_relative(&f, vec3_of(position));
    const double depth = vec3_dot(way, f.forward);
    if (!isfinite(vec3_length(way))) return FAIL(BPT_ERROR_ARGUMENT, "the position is not finite");
    if (depth < f.near_clip) return FAIL(BPT_ERROR_NOT_FOUND, "the position is behind the eye");
    pixel[0] = own.width / 2.0 + vec3_dot(way, f.right) * f.focal_pixels / depth;
    pixel[1] = own.height / 2.0 - vec3_dot(way, f.up) * f.focal_pixels / depth;
    pixel[2] = depth;
    return BPT_OK;
}
