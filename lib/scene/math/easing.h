/* Ramps and curves from 0 to 1. */
#ifndef BPT_SCENE_MATH_EASING_H
#define BPT_SCENE_MATH_EASING_H

#include "core/math/exact.h"

/* How far a stretch of `length` that begins at `begin` has come. */
static inline double progress(double now, double begin, double length)
{
    return clamp((now - begin) / length, 0, 1);
}

/* The same, with no slope at either end. */
static inline double smooth_progress(double now, double begin, double end)
{
    const double x = progress(now, begin, end - begin);
    return x * x * (3 - 2 * x);
}

/* Fast, then settling. */
static inline double ease_out(double x)
{
    return 1 - (1 - x) * (1 - x) * (1 - x);
}

static inline double lerp(double from, double to, double share)
{
    return from + (to - from) * share;
}

#endif
