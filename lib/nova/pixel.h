/* Pixels of 8-bit sRGB with alpha, and their weighted means. */
#ifndef BPT_NOVA_PIXEL_H
#define BPT_NOVA_PIXEL_H

#include <stdint.h>

enum { ALPHA = 3, OPAQUE = 255, PIXEL_BYTES = 4 };

typedef struct colour_sum {
    uint64_t rgb[3];
    uint64_t weight;
} colour_sum;

static inline void colour_sum_add(colour_sum *sum, const uint8_t *pixel, uint64_t weight)
{
    for (int channel = 0; channel < 3; channel++) sum->rgb[channel] += pixel[channel] * weight;
    sum->weight += weight;
}

/* Writes the mean as an opaque pixel; the mean of nothing is black. */
static inline void colour_sum_mean(const colour_sum *sum, uint8_t *pixel)
{
    const double share = sum->weight ? 1 / (double)(int64_t)sum->weight : 0;
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] = (uint8_t)((double)(int64_t)sum->rgb[channel] * share + 0.5);
    pixel[ALPHA] = OPAQUE;
}

#endif
