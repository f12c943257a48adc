/* Where the picture is taken from, and where things land in it. */
#include "camera.h"

#include <math.h>

/* Zooming lengthens the lens and leaves the eye here, so it is never inside the skin. */
static const float DISTANCE_IN_RADII = 6;
static const float NEAREST_IN_RADII = 0.05F;

/* The tangent of the angle from the line of sight down to the lower edge of the fattest torus that
 * the radius holds. Every other skin lies within that torus's outline. */
static float lower_edge(float elevation)
{
    float lowest = 0;
    for (int nearer = -1; nearer <= 1; nearer += 2) {
        const float below = (float)nearer * sinf(elevation) / 2;
        const float ahead = DISTANCE_IN_RADII - (float)nearer * cosf(elevation) / 2;
        lowest = max_f32(lowest, tanf(atanf(below / ahead) + asinf(0.5F / hypotf(below, ahead))));
    }
    return lowest;
}

camera camera_aim(const lens *lens, float radius, uint32_t width, uint32_t height)
{
    const float azimuth = (float)(lens->azimuth_degrees * M_PI / 180);
    const float elevation = (float)(lens->elevation_degrees * M_PI / 180);
    const vec4 outward = {sinf(azimuth), 0, cosf(azimuth)}, up = {0, 1, 0};
    const vec4 backward = outward * cosf(elevation) + up * sinf(elevation);
    const float half_width = tanf(asinf(1 / DISTANCE_IN_RADII));
    const float lower = lower_edge(elevation), upper = lower_edge(-elevation);
    const float fitting = min_f32((float)width / (2 * half_width), (float)height / (lower + upper));
    return (camera){
        .eye = backward * (DISTANCE_IN_RADII * radius),
        .right = {cosf(azimuth), 0, -sinf(azimuth)},
        .down = outward * sinf(elevation) - up * cosf(elevation),
        .forward = -backward,
        .centre_x = (float)width / 2,
        .centre_y = ((float)height - fitting * (lower - upper)) / 2,
        .focal_pixels = (float)lens->zoom * fitting,
        .radius = radius,
        .nearest = NEAREST_IN_RADII * radius,
    };
}
