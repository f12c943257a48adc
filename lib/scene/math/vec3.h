/* Positions and directions in double precision. */
#ifndef BPT_SCENE_MATH_VEC3_H
#define BPT_SCENE_MATH_VEC3_H

#include "core/math/exact.h"

typedef struct vec3 {
    double x, y, z;
} vec3;

static inline vec3 vec3_of(const double xyz[3])
{
    return (vec3){xyz[0], xyz[1], xyz[2]};
}

static inline vec3 vec3_load(const float xyz[3])
{
    return (vec3){xyz[0], xyz[1], xyz[2]};
}

static inline vec3 vec3_scaled(vec3 v, double by)
{
    return (vec3){v.x * by, v.y * by, v.z * by};
}

/* from + along * by */
static inline vec3 vec3_step(vec3 from, vec3 along, double by)
{
    return (vec3){from.x + along.x * by, from.y + along.y * by, from.z + along.z * by};
}

static inline double vec3_dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double vec3_length(vec3 v)
{
    return __builtin_sqrt(vec3_dot(v, v));
}

static inline void vec3_store(vec3 v, float *x, float *y, float *z)
{
    *x = (float)v.x;
    *y = (float)v.y;
    *z = (float)v.z;
}

static inline void vec3_write(vec3 v, double xyz[3])
{
    xyz[0] = v.x;
    xyz[1] = v.y;
    xyz[2] = v.z;
}

/* The direction of the part of `v` that is across a unit vector. */
static inline vec3 vec3_unit_across(vec3 v, vec3 unit)
{
    const vec3 across = vec3_step(v, unit, -vec3_dot(v, unit));
    return vec3_scaled(across, 1 / vec3_length(across));
}

static inline vec3 vec3_cross(vec3 a, vec3 b)
{
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
