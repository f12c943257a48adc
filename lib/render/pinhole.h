/* Where a frame's positions land in the picture. */
#ifndef BPT_RENDER_PINHOLE_H
#define BPT_RENDER_PINHOLE_H

#include "core/symbols.h"
#include "render/support.h"

#include <bpt/scene_frame.h>

typedef struct double3 {
    double x, y, z;
} double3;

static inline double dot3(double3 a, double3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double3 cross3(double3 a, double3 b)
{
    return (double3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double3 scale3(double3 a, double factor)
{
    return (double3){a.x * factor, a.y * factor, a.z * factor};
}

/* a + b * factor */
static inline double3 step3(double3 a, double3 b, double factor)
{
    return (double3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

/* Pixel (0, 0) covers 0 to 1 each way, at the top left. */
typedef struct pinhole {
    double3 eye; /* Relative to the frame's origin. */
    double3 right, down, forward;
    double3 to_x, to_y; /* Give a direction's x and y in pixels, times its depth. */
    double focal_pixels;
    double near_clip;
    int width, height;
} pinhole;

bpt_status pinhole_of(const bpt_view *view, const bpt_frame *frame, pinhole *pinhole);

/* A direction in homogeneous pixels: z is depth, and x / z and y / z are pixels. */
static inline double3 pinhole_direction(const pinhole *pinhole, double3 direction)
{
    return (double3){dot3(direction, pinhole->to_x), dot3(direction, pinhole->to_y),
                     dot3(direction, pinhole->forward)};
}

/* A position, likewise. */
static inline double3 pinhole_position(const pinhole *pinhole, double3 position)
{
    return pinhole_direction(pinhole, step3(position, pinhole->eye, -1));
}

typedef struct rectangle {
    range columns, rows;
} rectangle;

/* The pixels that a convex polygon in homogeneous pixels may touch, once the near plane has cut
 * it. If there are none, `rows` is empty. */
rectangle pinhole_bounds(const pinhole *pinhole, const double3 *corners, int count);

#endif
