/* The skin's geometry, in double precision. */
#include "core/math/skin.h"

#include "core/math/exact.h"

#include <math.h>

static skin skin_of(uint32_t side, double eccentricity, double tube_over_ring)
{
    const double ring_radius = side / (TWO_PI * exact_sqrt(tube_over_ring));
    return (skin){.side = side,
                  .side_bits = (uint32_t)__builtin_ctz(side),
                  .eccentricity = eccentricity,
                  .ring_radius = ring_radius,
                  .tube_radius = ring_radius * tube_over_ring};
}

skin skin_torus(uint32_t side, double hole)
{
    const double eccentricity = (1 - hole) / (1 + hole);
    return skin_of(side, eccentricity, eccentricity);
}

skin skin_flat(uint32_t side)
{
    return skin_of(side, 0, 1);
}

uint32_t angle_of(double turns)
{
    return (uint32_t)(int64_t)((turns - floor(turns)) * 0x1p32 + 0.5);
}

double skin_axis_distance(const skin *skin, double tube)
{
    return skin->ring_radius * (1 + skin->eccentricity * exact_cos(tube));
}

double skin_row_of(const skin *skin, double tube)
{
    return tube + skin->eccentricity * exact_sin(tube) / TWO_PI;
}

/* Kepler's equation. The row is concave in the angle up to the throat and convex after it, so
 * Newton's method closes in from the equator's side without overshooting. */
double skin_tube_of(const skin *skin, double row)
{
    const double near_row = min_f64(row, 1 - row);
    double tube = near_row / (1 + skin->eccentricity);
    for (double step = 1; step > 1e-13;) {
        step = (near_row - skin_row_of(skin, tube)) / (1 + skin->eccentricity * exact_cos(tube));
        tube += step;
    }
    return row > 0.5 ? 1 - tube : tube;
}

static double mean_ring_length(const skin *skin, uint32_t from_tube, uint32_t to_tube)
{
    return TWO_PI * exact_sqrt(skin_axis_distance(skin, angle_turns(from_tube)) *
                               skin_axis_distance(skin, angle_turns(to_tube)));
}

offset skin_offset(const skin *skin, place from, place to)
{
    return (offset){angle_between(from.ring, to.ring) * mean_ring_length(skin, from.tube, to.tube),
                    angle_between(from.tube, to.tube) * TWO_PI * skin->tube_radius};
}

place skin_shift(const skin *skin, place from, offset by)
{
    const uint32_t tube = from.tube + angle_of(by.tube / (TWO_PI * skin->tube_radius));
    return (place){from.ring + angle_of(by.ring / mean_ring_length(skin, from.tube, tube)), tube};
}
