/* Where the skin stands in the scene: a torus round the y axis, or a square in the plane y = 0.
 *
 * Seen from outside, the ring angle grows to the right and the tube angle downward, so that a
 * painting reads the right way round. */
#ifndef BPT_SCENE_PLACEMENT_H
#define BPT_SCENE_PLACEMENT_H

#include "core/math/skin.h"

#include <bpt/scene.h>

/* The flat skin's side: its corners touch the outer radius. */
#define SQUARE_SIDE (BPT_OUTER_RADIUS * 1.41421356237309505)

typedef struct vector3 {
    double x, y, z;
} vector3;

/* Lengths are in scene units. */
typedef struct stage {
    bool flat;
    double scale;
    double ring_radius, tube_radius; /* At full size. */
    double lift;                     /* Of the layer of points, at full size. */
} stage;

/* Unit vectors at a place. */
typedef struct stage_axes {
    vector3 ring, tube, normal;
} stage_axes;

/* How much finer a field is than the one that the looks were made for: 1 or less. */
double stage_fineness(const skin *skin);

stage stage_of(const skin *skin, double scale);

/* Angles are in turns. `height` is above the skin, at full size. */
vector3 stage_position(const stage *stage, double ring, double tube, double height);
/* In the layer of points. */
vector3 stage_locate(const stage *stage, place at);
stage_axes stage_axes_at(const stage *stage, double ring, double tube);

/* Where a ray, with a unit direction, first meets the layer of points. */
bool stage_trace(const stage *stage, vector3 origin, vector3 direction, place *at);

static inline vector3 vector3_scaled(vector3 v, double by)
{
    return (vector3){v.x * by, v.y * by, v.z * by};
}

/* from + along * by */
static inline vector3 vector3_step(vector3 from, vector3 along, double by)
{
    return (vector3){from.x + along.x * by, from.y + along.y * by, from.z + along.z * by};
}

static inline double vector3_dot(vector3 a, vector3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline void vector3_store(vector3 v, float *x, float *y, float *z)
{
    *x = (float)v.x;
    *y = (float)v.y;
    *z = (float)v.z;
}

#endif
