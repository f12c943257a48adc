/* Where the picture is taken from, and where things land in it. */
#include "camera.h"

#include <math.h>

/* Zooming lengthens the lens and leaves the eye here, so it is never inside the skin. */
static const float DISTANCE_IN_RADII = 6;
static const float NEAREST_IN_RADII = 0.05F;

/* The tangent of the angle from the picture's centre to the near edge of the fattest torus that
 * the radius holds. Every other skin lies within that torus's outline. */
static float half_height(float elevation)
{
    const float below = fabsf(sinf(elevation)) / 2, ahead = DISTANCE_IN_RADII - cosf(elevation) / 2;
    return tanf(atanf(below / ahead) + asinf(0.5F / hypotf(below, ahead)));
}

camera camera_aim(const lens *lens, float radius, uint32_t width, uint32_t height)
{
    const float azimuth = (float)(lens->azimuth_degrees * M_PI / 180);
    const float elevation = (float)(lens->elevation_degrees * M_PI / 180);
    const vec4 outward = {sinf(azimuth), 0, cosf(azimuth)}, up = {0, 1, 0};
    const vec4 backward = outward * cosf(elevation) + up * sinf(elevation);
    const float half_width = tanf(asinf(1 / DISTANCE_IN_RADII));
    const float fitting =
        least((float)width / half_width, (float)height / half_height(elevation)) / 2;
    return (camera){
        .eye = backward * (DISTANCE_IN_RADII * radius),
        .right = {cosf(azimuth), 0, -sinf(azimuth)},
        .down = outward * sinf(elevation) - up * cosf(elevation),
        .forward = -backward,
        .centre_x = (float)width / 2,
        .centre_y = (float)height / 2,
        .focal_pixels = (float)lens->zoom * fitting,
        .radius = radius,
        .nearest = NEAREST_IN_RADII * radius,
    };
}
