/* Adding the light of a frame's points and sprites to the framebuffer.
 *
 * Nearly all are soft or small, and face the camera. Each of those is a stamp, which the skin hides
 * or not as a whole. The rest are quads, textured and hidden pixel by pixel.
 *
 * Blocks of items are projected side by side and sorted into bands of rows. Then each band takes
 * its items in the frame's order, so its sums are the same on any number of threads. */
#ifndef BPT_RENDER_SPLATS_SPLATS_H
#define BPT_RENDER_SPLATS_SPLATS_H

#include "render/splats/project.h"

enum { BLOCK_ITEMS = 4096 };

/* A sprite as it lies on one level. The three planes are linear in that level's pixels: at
 * (x, y, 1) they give 1 / depth, and the tile's coordinates from its centre over the depth. */
typedef struct textured_quad {
    double3 nearness, u, v;
    rectangle bounds;
    int level, mip;
    uint32_t shape;
    float colour[COLOURS];
    float softness; /* The depth over which it goes behind the skin. */
} textured_quad;

/* Where a quad is, until its band works out the rest. */
typedef struct quad_entry {
    uint32_t item;
    int16_t top, bottom;
    uint8_t level;
} quad_entry;

typedef struct splat_block {
    stamp stamps[BLOCK_ITEMS];
    uint16_t by_band[2 * BLOCK_ITEMS];
    uint32_t quad_count;
    bool wants_finest_mip;
    quad_entry quads[BLOCK_ITEMS];
} splat_block;

typedef struct splats {
    shapes shapes;
    buffer blocks;
    buffer band_ends; /* For each block, where each band's stamps end in `by_band`. */
} splats;

/* Adds the listed stamps' light to some rows of a layer. */
DECLARE_KERNEL(void, draw_stamps,
               (const shapes *shapes, const stamp *stamps, const uint16_t *list, uint32_t count,
                const layer *layer, range rows));
DECLARE_KERNEL(void, draw_quad,
               (const shapes *shapes, const textured_quad *sprite, const framebuffer *framebuffer,
                range rows));

/* The skin must be drawn already, since it hides what lies behind it. */
bpt_status splats_draw(splats *splats, const framebuffer *framebuffer, const bpt_buffers *buffers,
                       bpt_counts counts);
void splats_release(splats *splats, const bpt_workers *workers);

#endif
