/* The length of the shortest path along the skin, and which places lie within a radius. */
#ifndef BPT_CORE_MATH_GEODESIC_H
#define BPT_CORE_MATH_GEODESIC_H

#include "core/math/skin.h"

/* In cells, to a millionth of a cell. On the torus it takes some microseconds. */
double geodesic_distance(const skin *skin, place from, place to);

enum { BALL_SLICES = 256 };

/* The places within a radius of a centre.
 *
 * The length of skin_offset settles most: a place is inside if that is at most `sure_within`, and
 * outside if it is above `sure_beyond`. For the rest, the ball remembers how far round the ring
 * each slice of the tube is known to be inside, and from where outside. */
typedef struct geodesic_ball {
    const skin *skin;
    place centre;
    double radius, sure_within, sure_beyond;
    double least_axis, most_axis; /* Distances from the axis, over the ball. */
    double reach;                 /* Along the tube, in cells. */
    bool slices_ready;
    float inside_below[BALL_SLICES], outside_above[BALL_SLICES]; /* Radians. */
} geodesic_ball;

void geodesic_ball_init(geodesic_ball *ball, const skin *skin, place centre, double radius);
bool geodesic_ball_holds(geodesic_ball *ball, place at);

#endif
