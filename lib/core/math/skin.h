/* The skin's geometry: a ring torus in true lengths, or the flat periodic square. */
#ifndef BPT_CORE_MATH_SKIN_H
#define BPT_CORE_MATH_SKIN_H

#include "core/symbols.h"

#include <stdbool.h>
#include <stdint.h>

/* Angles are 32-bit fractions of a turn, so they wrap for free and their top bits are a cell. */
typedef struct place {
    uint32_t ring, tube;
} place;

/* True lengths in cells, along the local ring and tube directions. */
typedef struct offset {
    double ring, tube;
} offset;

typedef struct skin {
    uint32_t side;       /* n: the field is n by n cells. */
    uint32_t side_bits;  /* n is 2 to this power. */
    double eccentricity; /* t/R on the torus, 0 on the flat skin. */
    double ring_radius;  /* R, in cells. */
    double tube_radius;  /* t, in cells. */
} skin;

/* No two places on any skin are further apart than this many sides of the field. */
#define SKIN_WIDEST_SIDES 4.0

/* `side` is a power of two. */
skin skin_torus(uint32_t side, double hole);
skin skin_flat(uint32_t side);

/* Wraps any finite number of turns. */
uint32_t angle_of(double turns);

static inline double angle_turns(uint32_t angle)
{
    return angle * 0x1p-32;
}

/* The short way from one angle to another, in turns. */
static inline double angle_between(uint32_t from, uint32_t to)
{
    return (int32_t)(to - from) * 0x1p-32;
}

/* The distance from the axis at a tube angle in turns. */
double skin_axis_distance(const skin *skin, double tube);

/* The equal-area row, 0 to 1, of a tube angle in turns, and its inverse. */
double skin_row_of(const skin *skin, double tube);
double skin_tube_of(const skin *skin, double row);

/* The way from one place to another. Its ring part uses the geometric mean of their distances
 * from the axis, so it is the same both ways; its length is near the true distance for close
 * places, and geodesic.h has that for any. */
offset skin_offset(const skin *skin, place from, place to);
/* The inverse of skin_offset. */
place skin_shift(const skin *skin, place from, offset by);

#endif
