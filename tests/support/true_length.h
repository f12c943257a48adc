/* Lengths on the skin from the public scale and libm, to check the library's own against. */
#ifndef BPT_TESTS_TRUE_LENGTH_H
#define BPT_TESTS_TRUE_LENGTH_H

#include <bpt/contents.h>
#include <bpt/stats.h>
#include <math.h>

static inline double axis_distance(const bpt_scale *scale, double tube)
{
    return scale->ring_radius * (1 + scale->eccentricity * cos(2 * M_PI * tube));
}

/* From a body to a place, in cells. */
static inline double true_length(const bpt_scale *scale, const bpt_body *body, double ring,
                                 double tube)
{
    const double axis = sqrt(axis_distance(scale, body->tube) * axis_distance(scale, tube));
    return 2 * M_PI *
           hypot(axis * remainder(ring - body->ring, 1),
                 scale->tube_radius * remainder(tube - body->tube, 1));
}

#endif
