/* Any position in the scene, in the skin's own coordinates and in double precision. */
#ifndef BPT_SCENE_PICK_SKIN_POINT_H
#define BPT_SCENE_PICK_SKIN_POINT_H

#include "scene/moment.h"

typedef struct skin_point {
    double ring, tube; /* Turns. */
    double height;     /* Cells above the layer of points. */
} skin_point;

vec3 skin_point_position(const moment *moment, skin_point point);
/* The inverse, with angles from 0 to 1 on the torus. */
skin_point skin_point_at(const moment *moment, vec3 position);

/* An angle in turns, from -1/2 to 1/2. */
static inline double signed_turns(double turns)
{
    return turns - __builtin_floor(turns + 0.5);
}

/* From 0 to 1. */
static inline double wrapped_turns(double turns)
{
    return turns - __builtin_floor(turns);
}

#endif
