/* Sorting stamps and quads into bands, and drawing those. */
#include "render/splats/splats.h"

#include <string.h>

_Static_assert(BPT_SHAPE_COUNT *STAMP_WIDTHS *STAMP_PHASES <= UINT16_MAX, "a profile's index");

/* Items are taken a batch at a time, which bounds the memory and keeps it in the cache. */
enum { BATCH_BLOCKS = 32 };

/* A quad fades into the skin over this share of its side, and is not cut off by it. */
static const float QUAD_SOFTNESS = 0.25F;

typedef struct batch {
    splats *splats;
    const framebuffer *framebuffer;
    const bpt_buffers *buffers;
    uint32_t points;       /* Sprites are numbered after the points. */
    uint32_t first, count; /* The items in hand. */
    uint32_t first_band[LEVELS + 1];
} batch;

static splat_block *block_at(const batch *batch, uint32_t block)
{
    return (splat_block *)batch->splats->blocks.data + block;
}

static uint16_t *band_ends_of(const batch *batch, uint32_t block)
{
    return (uint16_t *)batch->splats->band_ends.data + (size_t)block * batch->first_band[LEVELS];
}

static inline bpt_sprite item_at(const batch *batch, uint32_t item)
{
    if (item >= batch->points) return batch->buffers->sprites[item - batch->points];
    bpt_sprite sprite = {.x = 0};
    memcpy(&sprite, &batch->buffers->points[item], sizeof(bpt_point));
    return sprite;
}

/* ---- Quads */

/* Its centre and its two whole sides, in homogeneous pixels. */
typedef struct parallelogram {
    double3 centre, across, along;
} parallelogram;

static parallelogram project_sprite(const pinhole *pinhole, const bpt_sprite *sprite)
{
    double3 across = pinhole->right, along = pinhole->down;
    if (is_tilted(sprite)) {
        across = (double3){sprite->across[0], sprite->across[1], sprite->across[2]};
        along = (double3){sprite->along[0], sprite->along[1], sprite->along[2]};
    }
    return (parallelogram){pinhole_position(pinhole, (double3){sprite->x, sprite->y, sprite->z}),
                           pinhole_direction(pinhole, scale3(across, sprite->size)),
                           pinhole_direction(pinhole, scale3(along, sprite->size))};
}

/* With half a texel round it, for the filter. */
static rectangle bounds_of(const pinhole *pinhole, const parallelogram *p, int mip)
{
    const double reach = 0.5 + 0.5 / (1 << mip);
    double3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = step3(step3(p->centre, p->across, i == 1 || i == 2 ? reach : -reach), p->along,
                           i >= 2 ? reach : -reach);
    return pinhole_bounds(pinhole, corners, 4);
}

static range range_on_level(range pixels, int level)
{
    return (range){pixels.first >> level, (pixels.end + (1 << level) - 1) >> level};
}

static double3 plane_on_level(double3 plane, int level)
{
    return (double3){plane.x * (1 << level), plane.y * (1 << level), plane.z};
}

static textured_quad quad_of(const framebuffer *framebuffer, const bpt_sprite *sprite)
{
    const pinhole *pinhole = &framebuffer->pinhole;
    const parallelogram p = project_sprite(pinhole, sprite);
    /* Cramer's rule solves depth * (x, y, 1) = centre + u * across + v * along. */
    const double3 normal = cross3(p.across, p.along);
    const double volume = dot3(normal, p.centre);
    if (!(__builtin_fabs(volume) > 0)) return (textured_quad){.level = 0};

    /* The mip's texels, foreshortened, are about a pixel. One that is larger than the finest mip
     * goes on a coarser level, unless the skin may cut it. */
    const double depth = p.centre.z > pinhole->near_clip ? p.centre.z : pinhole->near_clip;
    const double pixels = __builtin_sqrt(__builtin_fabs(volume) / (depth * depth * depth));
    int mip = 2, level = 0;
    while (mip < FINEST_MIP && (1 << mip) * 1.4 < pixels) mip++;
    while (framebuffer->skin_opacity == 0 && !is_tilted(sprite) && level + 1 < LEVELS &&
           pixels > 4 << (FINEST_MIP + level))
        level++;

    const rectangle bounds = bounds_of(pinhole, &p, mip);
    if (range_is_empty(bounds.rows)) return (textured_quad){.level = 0};

    const float softness = QUAD_SOFTNESS * sprite->size;
    return (textured_quad){
        .nearness = plane_on_level(scale3(normal, 1 / volume), level),
        .u = plane_on_level(scale3(cross3(p.along, p.centre), 1 / volume), level),
        .v = plane_on_level(scale3(cross3(p.centre, p.across), 1 / volume), level),
        .bounds = {range_on_level(bounds.columns, level), range_on_level(bounds.rows, level)},
        .level = level,
        .mip = mip,
        .shape = sprite->shape,
        .colour = {sprite->red, sprite->green, sprite->blue},
        .softness = softness > framebuffer->skin_softness ? softness : framebuffer->skin_softness,
    };
}

static void list_quad(const batch *batch, splat_block *block, uint32_t item)
{
    const bpt_sprite sprite = item_at(batch, item);
    const textured_quad quad = quad_of(batch->framebuffer, &sprite);
    if (range_is_empty(quad.bounds.rows)) return;
    block->wants_finest_mip |= quad.mip == FINEST_MIP;
    block->quads[block->quad_count++] = (quad_entry){
        item, (int16_t)quad.bounds.rows.first, (int16_t)quad.bounds.rows.end, (uint8_t)quad.level};
}

/* ---- Blocks and bands */

/* A counting sort, which keeps the stamps' order. */
static void sort_into_bands(splat_block *block, const band_pair *bands, uint32_t count,
                            uint16_t *ends, uint32_t band_count)
{
    memset(ends, 0, band_count * sizeof *ends);
    for (uint32_t i = 0; i < count; i++) {
        ends[bands[i].first]++;
        if (bands[i].last != bands[i].first) ends[bands[i].last]++;
    }
    for (uint32_t band = 0, start = 0; band < band_count; band++) {
        const uint32_t size = ends[band];
        ends[band] = (uint16_t)start;
        start += size;
    }
    for (uint32_t i = 0; i < count; i++) {
        block->by_band[ends[bands[i].first]++] = (uint16_t)i;
        if (bands[i].last != bands[i].first) block->by_band[ends[bands[i].last]++] = (uint16_t)i;
    }
}

static void project_block(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    const batch *batch = context;
    splat_block *block = block_at(batch, index);
    const range items = range_of_group(index, BLOCK_ITEMS, (int)batch->count);
    const uint32_t end = batch->first + (uint32_t)items.end;
    band_pair bands[BLOCK_ITEMS];
    uint32_t stamps = 0;
    block->quad_count = 0;
    block->wants_finest_mip = false;
    for (uint32_t first = batch->first + (uint32_t)items.first; first < end;) {
        const bool points = first < batch->points;
        const uint32_t last = points && batch->points < end ? batch->points : end;
        projection run = {.points = points ? &batch->buffers->points[first] : NULL,
                          .sprites =
                              points ? NULL : &batch->buffers->sprites[first - batch->points],
                          .count = last - first < RUN_ITEMS ? last - first : RUN_ITEMS,
                          .stamps = &block->stamps[stamps],
                          .bands = &bands[stamps]};
        RUN_KERNEL(batch->framebuffer, project_items, batch->framebuffer, batch->first_band, &run);
        stamps += run.stamp_count;
        for (uint32_t i = 0; i < run.quad_count; i++) list_quad(batch, block, first + run.quads[i]);
        first += run.count;
    }
    sort_into_bands(block, bands, stamps, band_ends_of(batch, index), batch->first_band[LEVELS]);
}

static void draw_band(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const batch *batch = context;
    const framebuffer *framebuffer = batch->framebuffer;
    const shapes *shapes = &batch->splats->shapes;
    int level = 0;
    while (band >= batch->first_band[level + 1]) level++;
    const layer *layer = &framebuffer->layers[level];
    const range rows = range_of_group(band - batch->first_band[level], BAND_ROWS, layer->height);

    for (uint32_t index = 0; index < count_groups(batch->count, BLOCK_ITEMS); index++) {
        const splat_block *block = block_at(batch, index);
        const uint16_t *ends = band_ends_of(batch, index);
        const uint32_t start = band ? ends[band - 1] : 0;
        RUN_KERNEL(framebuffer, draw_stamps, shapes, block->stamps, &block->by_band[start],
                   ends[band] - start, layer, rows);
        for (const quad_entry *entry = block->quads; entry < block->quads + block->quad_count;
             entry++) {
            if (entry->level != level || entry->top >= rows.end || entry->bottom <= rows.first)
                continue;
            const bpt_sprite sprite = item_at(batch, entry->item);
            const textured_quad quad = quad_of(framebuffer, &sprite);
            RUN_KERNEL(framebuffer, draw_quad, shapes, &quad, framebuffer, rows);
        }
    }
}

static bpt_status draw_batch(batch *batch)
{
    splats *splats = batch->splats;
    const bpt_workers *workers = batch->framebuffer->workers;
    const uint32_t blocks = count_groups(batch->count, BLOCK_ITEMS);
    const uint32_t bands = batch->first_band[LEVELS];
    TRY(buffer_reserve(&splats->blocks, workers, blocks * sizeof(splat_block),
                       "the projected points"));
    TRY(buffer_reserve(&splats->band_ends, workers, sizeof(uint16_t) * blocks * bands,
                       "the projected points"));
    bpt_workers_run(workers, blocks, project_block, batch);
    for (uint32_t index = 0; index < blocks; index++)
        if (block_at(batch, index)->wants_finest_mip)
            TRY(shapes_bake_finest(&splats->shapes, workers));
    bpt_workers_run(workers, bands, draw_band, batch);
    return BPT_OK;
}

bpt_status splats_draw(splats *splats, const framebuffer *framebuffer, const bpt_buffers *buffers,
                       bpt_counts counts)
{
    TRY(shapes_bake(&splats->shapes, framebuffer->workers));
    batch batch = {
        .splats = splats, .framebuffer = framebuffer, .buffers = buffers, .points = counts.points};
    for (int level = 0; level < LEVELS; level++)
        batch.first_band[level + 1] =
            batch.first_band[level] +
            count_groups((uint32_t)framebuffer->layers[level].height, BAND_ROWS);

    for (uint32_t left = counts.points + counts.sprites; left > 0; left -= batch.count) {
        batch.first += batch.count;
        batch.count = left < BATCH_BLOCKS * BLOCK_ITEMS ? left : BATCH_BLOCKS * BLOCK_ITEMS;
        TRY(draw_batch(&batch));
    }
    return BPT_OK;
}

void splats_release(splats *splats, const bpt_workers *workers)
{
    bpt_workers_release(workers, splats->shapes.usual.data);
    bpt_workers_release(workers, splats->shapes.finest.data);
    bpt_workers_release(workers, splats->blocks.data);
    bpt_workers_release(workers, splats->band_ends.data);
}
