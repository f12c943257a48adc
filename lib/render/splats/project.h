/* Projecting points and sprites, and making stamps of all that can be. */
#ifndef BPT_RENDER_SPLATS_PROJECT_H
#define BPT_RENDER_SPLATS_PROJECT_H

#include "render/framebuffer.h"
#include "render/splats/shapes.h"

enum { BAND_ROWS = 32, RUN_ITEMS = 128 };
_Static_assert((int)STAMP_SIDE <= (int)BAND_ROWS, "a stamp reaches into two bands at most");
_Static_assert((int)STAMP_SIDE + MAX_LANES <= (int)ROW_MARGIN, "a stamp may overhang its row");

typedef struct stamp {
    float light[COLOURS];
    int16_t left, top;
    uint16_t across, down; /* Profiles. */
    uint8_t side, shape;
} stamp;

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
