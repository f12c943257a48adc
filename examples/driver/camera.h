/* Where the picture is taken from, and where things land in it. */
#ifndef DRIVER_CAMERA_H
#define DRIVER_CAMERA_H

#include <stdint.h>

/* A place, a direction or a colour in the first three lanes. */
typedef float vec4 __attribute__((vector_size(16)));
typedef int32_t mask4 __attribute__((vector_size(16)));

static inline float dot(vec4 a, vec4 b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Unlike fminf and fmaxf, these are one instruction each. */
static inline float min_f32(float a, float b)
{
    return a < b ? a : b;
}

static inline float max_f32(float a, float b)
{
    return a > b ? a : b;
}

static inline float clamp_f32(float x, float low, float high)
{
    return min_f32(max_f32(x, low), high);
}

/* What the user chooses. */
typedef struct lens {
    double azimuth_degrees, elevation_degrees;
    double zoom;
    double exposure_stops;
} lens;

typedef struct camera {
    vec4 eye, right, down, forward;
    float centre_x, centre_y; /* Pixel (0, 0) covers 0 to 1 each way, at the top left. */
    float focal_pixels;
    float radius;  /* Of what is framed. */
    float nearest; /* Nothing is drawn at less depth. */
} camera;

/* Looks at the origin, so that a torus of that outer `radius` fits the picture at a zoom of 1. */
camera camera_aim(const lens *lens, float radius, uint32_t width, uint32_t height);

/* A direction in the camera's own axes: right, down and forward. */
static inline vec4 camera_turn(const camera *camera, vec4 direction)
{
    return (vec4){dot(direction, camera->right), dot(direction, camera->down),
                  dot(direction, camera->forward)};
}

/* A place as x and y in pixels, depth, and the pixels to a scene unit there. */
static inline vec4 camera_project(const camera *camera, vec4 place)
{
    const vec4 seen = camera_turn(camera, place - camera->eye);
    const float scale = camera->focal_pixels / max_f32(seen[2], camera->nearest);
    return (vec4){camera->centre_x + seen[0] * scale, camera->centre_y + seen[1] * scale, seen[2],
                  scale};
}

#endif
