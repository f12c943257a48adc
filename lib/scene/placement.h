/* Where the skin stands in the scene: a torus round the y axis, or a square in the plane y = 0.
 *
 * Seen from outside, the ring angle grows to the right and the tube angle downward, so that a
 * painting reads the right way round. */
#ifndef BPT_SCENE_PLACEMENT_H
#define BPT_SCENE_PLACEMENT_H

#include "core/math/skin.h"
#include "scene/math/vec3.h"

#include <bpt/scene.h>

/* The flat skin's side: its corners touch the outer radius. */
#define SQUARE_SIDE (BPT_OUTER_RADIUS * 1.41421356237309505)

/* Lengths are in scene units. */
typedef struct placement {
    bool flat;
    double scale;
    double ring_radius, tube_radius; /* At full size. */
    double cell;                     /* The side of one, at full size. */
    double lift;                     /* Of the layer of points, at full size. */
} placement;

/* Unit vectors at a place. */
typedef struct placement_axes {
    vec3 ring, tube, normal;
} placement_axes;

/* How much finer a field is than the one that the looks were made for: 1 or less. */
double placement_fineness(const skin *skin);

placement placement_of(const skin *skin, double scale);

/* Angles are in turns. `height` is above the skin, at full size. */
vec3 placement_position(const placement *placement, double ring, double tube, double height);
/* In the layer of points. */
vec3 placement_locate(const placement *placement, place at);
placement_axes placement_axes_at(const placement *placement, double ring, double tube);

/* The angle, in turns from -1/4 to 3/4, of the direction (cosine, sine). */
double turns_toward(double cosine, double sine);

/* The nearest point of the circle that runs round inside the tube. */
vec3 placement_tube_centre(const placement *placement, vec3 near);

/* Where a ray, with a unit direction, first meets the layer of points. */
bool placement_trace(const placement *placement, vec3 origin, vec3 direction, place *at);

#endif
