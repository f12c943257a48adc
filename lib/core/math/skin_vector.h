/* The skin's geometry in single precision, for kernels. */
#ifndef BPT_CORE_MATH_SKIN_VECTOR_H
#define BPT_CORE_MATH_SKIN_VECTOR_H

#include "core/math/skin.h"
#include "core/math/vector.h"

#define RADIANS_PER_STEP ((float)(TWO_PI * 0x1p-32))

typedef struct skin_floats {
    float throat; /* The least distance from the axis. */
    float girth;  /* The greatest, less the least. */
    float slope;  /* 2 on the torus, 0 on the flat skin. */
    float tube_radius;
} skin_floats;

INLINE skin_floats skin_floats_of(const skin *skin)
{
    const double swell = skin->ring_radius * skin->eccentricity;
    return (skin_floats){(float)(skin->ring_radius - swell), (float)(2 * swell),
                         (float)(2 * swell / skin->tube_radius), (float)skin->tube_radius};
}

/* Sine and cosine within a quarter turn of zero, in radians; the error is under 2e-7. */
INLINE floats quarter_sine(floats x)
{
    const floats x2 = x * x;
    return x + x * x2 *
                   ((-0.16666657F + x2 * 0.0083330173F) +
                    (x2 * x2) * (-0.00019806615F + x2 * 2.6000546e-6F));
}

INLINE floats quarter_cosine(floats x)
{
    const floats x2 = x * x;
    return 1.0F + x2 * ((-0.49999932F + x2 * 0.041663989F) +
                        (x2 * x2) * (-0.0013855927F + x2 * 2.3194386e-5F));
}

/* Half the angle from the throat. Lengths made from it keep their precision there. */
INLINE floats half_from_throat(uints tube)
{
    return to_floats((ints)(tube + 0x80000000U)) * (0.5F * RADIANS_PER_STEP);
}

INLINE floats axis_distances(skin_floats skin, uints tube)
{
    const floats sine = quarter_sine(half_from_throat(tube));
    return skin.throat + skin.girth * (sine * sine);
}

/* Any number of turns below 2^22 as an angle. It wraps before it becomes an integer. */
INLINE uints angles_of(floats turns)
{
    return (uints)to_ints((turns - round_floats(turns)) * 0x1p31F) << 1;
}

typedef struct offsets {
    floats ring, tube;
} offsets;

/* skin_offset from one place, whose distance from the axis is given, to many. */
INLINE offsets skin_offsets(skin_floats skin, place from, floats from_axis, uints ring, uints tube)
{
    const floats mean_axis = sqrt_floats(from_axis * axis_distances(skin, tube));
    return (offsets){to_floats((ints)(ring - from.ring)) * RADIANS_PER_STEP * mean_axis,
                     to_floats((ints)(tube - from.tube)) * (RADIANS_PER_STEP * skin.tube_radius)};
}

#endif
