/* Projecting points and sprites, and making stamps of all that can be. */
#ifndef BPT_RENDER_SPLATS_PROJECT_H
#define BPT_RENDER_SPLATS_PROJECT_H

#include "render/splats/splats.h"

enum { RUN_ITEMS = 128 };

/* A stamp's first and last band. */
typedef struct band_pair {
    uint16_t first, last;
} band_pair;

/* A run of up to RUN_ITEMS points, or of sprites, and what becomes of those that are seen. */
typedef struct projection {
    const bpt_point *points;
    const bpt_sprite *sprites;
    uint32_t count;

    stamp *stamps;
    band_pair *bands;
    uint32_t stamp_count, quad_count;
    uint8_t quads[RUN_ITEMS]; /* Their places in the run. */
} projection;

static inline bool is_tilted(const bpt_sprite *sprite)
{
    return sprite->across[0] != 0 || sprite->across[1] != 0 || sprite->across[2] != 0;
}

/* `first_band` is by level. */
DECLARE_KERNEL(void, project_items,
               (const framebuffer *framebuffer, const uint32_t *first_band, projection *run));

#endif
