/* Lineage colours: sRGB, ten bits a channel, in one word. */
#ifndef BPT_CORE_MATH_COLOUR_H
#define BPT_CORE_MATH_COLOUR_H

#include "core/math/exact.h"

enum { COLOUR_BITS = 10, COLOUR_FULL = (1 << COLOUR_BITS) - 1 };

/* Channel 0, 1 or 2 (red, green, blue), from 0 to 1. */
static inline double colour_channel(uint32_t colour, int channel)
{
    return ((colour >> (COLOUR_BITS * channel)) & COLOUR_FULL) * (1.0 / COLOUR_FULL);
}

static inline uint32_t colour_pack(const double rgb[3])
{
    uint32_t colour = 0;
    for (int channel = 0; channel < 3; channel++)
        colour |= (uint32_t)(clamp(rgb[channel], 0, 1) * COLOUR_FULL + 0.5)
                  << (COLOUR_BITS * channel);
    return colour;
}

/* From three bytes of sRGB. */
static inline uint32_t colour_of_bytes(const uint8_t rgb[3])
{
    uint32_t colour = 0;
    for (int channel = 0; channel < 3; channel++)
        colour |= (rgb[channel] * (uint32_t)COLOUR_FULL + UINT8_MAX / 2) / UINT8_MAX
                  << (COLOUR_BITS * channel);
    return colour;
}

/* `share` of the way from one colour to another. */
static inline uint32_t colour_mix(uint32_t from, uint32_t to, double share)
{
    double rgb[3];
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] =
            colour_channel(from, channel) * (1 - share) + colour_channel(to, channel) * share;
    return colour_pack(rgb);
}

#endif
