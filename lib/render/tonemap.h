/* From the framebuffer's light to pixels: bloom, the tone curve and sRGB.
 * shaders/tonemap.glsl does the same, and docs/rendering.md gives the formulas. */
#ifndef BPT_RENDER_TONEMAP_H
#define BPT_RENDER_TONEMAP_H

#include "render/framebuffer.h"

#include <bpt/render.h>

enum { TONEMAP_TASK_ROWS = 16 };

typedef struct tonemap {
    const framebuffer *framebuffer;
    const bpt_image *image;
    float gain;
    float bloom[LEVELS];    /* The share of the light that is blurred to each level. */
    float unspread[LEVELS]; /* The share of a level's own light that no bloom takes. */
    int level;              /* Of the pass in hand. */
    float *scratch;         /* A row for each worker. */
} tonemap;

/* Each task takes TONEMAP_TASK_ROWS rows of the level in hand. */
DECLARE_KERNEL(void, bloom_downsample, (void *context, uint32_t task, uint32_t worker));
DECLARE_KERNEL(void, bloom_upsample, (void *context, uint32_t task, uint32_t worker));
DECLARE_KERNEL(void, tonemap_rows, (void *context, uint32_t task, uint32_t worker));

/* Fills the image, and spoils the framebuffer's light. */
bpt_status tonemap_picture(const framebuffer *framebuffer, buffer *scratch, const bpt_image *image);

#endif
