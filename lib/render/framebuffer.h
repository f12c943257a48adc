/* A picture in linear light, as a pyramid of layers, with the skin's depth beside it. */
#ifndef BPT_RENDER_FRAMEBUFFER_H
#define BPT_RENDER_FRAMEBUFFER_H

#include "core/math/kernel.h"
#include "render/pinhole.h"

/* Level n has 1 / 2^n of the picture's width and height. What is large and soft is drawn on the
 * level where it covers few pixels, and bloom spreads over them all. */
enum { LEVELS = 10, COLOURS = 3 };

/* Floats before and after every row that may be written and are never shown, so that no loop
 * needs a last, partial vector. */
enum { ROW_MARGIN = 48 };

/* Each row holds its red, then its green, then its blue. */
typedef struct layer {
    int width, height;
    ptrdiff_t colour_stride, row_stride; /* In floats. */
    float *light;
} layer;

static inline float *layer_row(const layer *layer, int y)
{
    return layer->light + y * layer->row_stride;
}

typedef struct framebuffer {
    const bpt_workers *workers;
    uint32_t lanes; /* The width of the kernels that run. */
    pinhole pinhole;
    layer layers[LEVELS];
    layer blurs[LEVELS]; /* Bloom's, from level 1. */

    /* 1 / depth of the skin at each pixel, or 0. It is valid while `skin_opacity` is above 0. */
    float *skin_nearness;
    ptrdiff_t nearness_stride;
    float skin_opacity;
    float skin_softness; /* The depth over which a point goes behind the skin. */

    buffer memory;
} framebuffer;

/* Lays the framebuffer out for a picture, with no light in it. */
bpt_status framebuffer_begin(framebuffer *framebuffer, const pinhole *pinhole);

/* The floats of a row of `width` pixels with one margin: a whole, odd number of cache lines. */
static inline ptrdiff_t padded_row(int width)
{
    return (ptrdiff_t)(count_groups((uint32_t)width + ROW_MARGIN, MAX_LANES) | 1) * MAX_LANES;
}

/* The share of a light at a pixel and a depth that gets past the skin. */
static inline float framebuffer_visibility(const framebuffer *framebuffer, float x, float y,
                                           float depth)
{
    if (framebuffer->skin_opacity == 0) return 1;
    const int column = (int)clamp_float(x, 0, (float)framebuffer->pinhole.width - 1);
    const int row = (int)clamp_float(y, 0, (float)framebuffer->pinhole.height - 1);
    const float nearness = framebuffer->skin_nearness[row * framebuffer->nearness_stride + column];
    const float behind = (depth * nearness - 1) / (framebuffer->skin_softness * nearness + 1e-30F);
    return 1 - framebuffer->skin_opacity * clamp_float(behind, 0, 1);
}

#endif
