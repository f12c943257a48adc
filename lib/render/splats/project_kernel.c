/* From the scene to the picture, to a level, and to a stamp. Each stage is a short loop. */
#include "core/math/vector.h"
#include "render/splats/project.h"

/* Haze is smooth enough to be drawn on the level where it is no wider than this. */
static const float WIDEST_HAZE_PIXELS = 16;
/* More light than this in a pixel could overflow a sum. */
static const float MAX_COLOUR = 1e20F;

enum { VECTORS = RUN_ITEMS / LANES, MANTISSA_BITS = 23 };

/* A vector of items on their way. Places and sizes are in pixels. */
typedef struct items {
    floats x, y, depth, pixels, colour[COLOURS];
    ints shape, tilted;
    ints is_stamp, is_quad;
    ints level, step;
    floats column, row; /* On its level, and half a pixel before its shape begins. */
} items;

INLINE floats clamp_floats(floats x, float low, float high)
{
    return min_floats(max_floats(x, splat(low)), splat(high));
}

INLINE ints clamp_ints(ints x, ints high)
{
    return select_ints(x < high, x, high) & (x > 0);
}

INLINE floats along(const floats at[3], double3 axis)
{
    return at[0] * (float)axis.x + at[1] * (float)axis.y + at[2] * (float)axis.z;
}

/* A sprite begins as a point does. Lanes past the run's end repeat its last item. */
INLINE void project(const pinhole *pinhole, const projection *run, uint32_t first, items *out)
{
    const float *base = run->points ? &run->points->x : &run->sprites->x;
    const uint32_t words = (run->points ? sizeof *run->points : sizeof *run->sprites) / 4;
    const ints numbers =
        clamp_ints(LANE_NUMBERS + (int32_t)first, (int32_t)run->count - 1 + (ints){0});
    uint32_t at[LANES];
    floats place[4], look[4];
    store_uints(at, (uints)numbers * words);
    gather_quads(place, base, at);
    gather_quads(look, base + 4, at);
    out->tilted = (ints){0};
    for (int lane = 0; lane < LANES && run->sprites; lane++)
        out->tilted[lane] = -is_tilted(&run->sprites[numbers[lane]]);

    const floats from_eye[3] = {place[0] - (float)pinhole->eye.x, place[1] - (float)pinhole->eye.y,
                                place[2] - (float)pinhole->eye.z};
    out->depth = along(from_eye, pinhole->forward);
    const floats nearness = 1 / out->depth;
    out->x = along(from_eye, pinhole->to_x) * nearness;
    out->y = along(from_eye, pinhole->to_y) * nearness;
    out->pixels = place[3] * (float)pinhole->focal_pixels * nearness;
    out->shape = (ints)look[3];
    UNROLLED
    for (int c = 0; c < COLOURS; c++) out->colour[c] = look[c];

    const ints sound =
        lanes_before(first, run->count) & ((uints)look[3] < BPT_SHAPE_COUNT) & (place[3] > 0) &
        (abs_floats(look[0]) + abs_floats(look[1]) + abs_floats(look[2]) < MAX_COLOUR);
    out->is_stamp = sound & (out->depth >= (float)pinhole->near_clip);
    out->is_quad = sound & ~out->is_stamp & out->tilted;
}

/* The last pixel of a row or column, on each one's level. */
INLINE ints last_pixels(int count, ints level)
{
    return (count - 1 + (ints){0}) >> level;
}

/* A soft shape is halved until it is narrow enough for a stamp. What is still too wide is a quad.
 */
INLINE void choose_levels(const pinhole *pinhole, items *at)
{
    const ints haze = at->shape == BPT_SHAPE_HAZE;
    const ints soft = (haze | (at->shape == BPT_SHAPE_STAR)) & ~at->tilted;
    const floats widest = select_floats(
        soft, select_floats(haze, splat(WIDEST_HAZE_PIXELS), splat(WIDEST_STAMP)),
        select_floats(at->tilted, splat(NARROWEST_STAMP), splat(WIDEST_DETAILED_STAMP)));
    const ints halvings =
        (((ints)mask_floats(at->is_stamp, abs_floats(at->pixels)) - (ints)widest - 1) >>
         MANTISSA_BITS) +
        1;
    at->level = clamp_ints(halvings & soft, LEVELS - 1 + (ints){0});
    const floats shrink = (floats)((ints)splat(1) - (at->level << MANTISSA_BITS));
    at->pixels *= shrink;
    at->is_quad |= at->is_stamp & ~(at->pixels <= widest);

    at->step =
        to_ints(clamp_floats((at->pixels - NARROWEST_STAMP) * STAMP_STEPS + 0.5F, 0, STAMP_WIDTHS));
    const floats reach = (NARROWEST_STAMP + to_floats(at->step) / STAMP_STEPS) / 2 + 0.5F;
    const floats column = at->x * shrink, row = at->y * shrink;
    at->is_stamp &= ~at->is_quad & (column > -reach) & (row > -reach) &
                    (column < to_floats(last_pixels(pinhole->width, at->level) + 1) + reach) &
                    (row < to_floats(last_pixels(pinhole->height, at->level) + 1) + reach);
    at->column = mask_floats(at->is_stamp, column - reach);
    at->row = mask_floats(at->is_stamp, row - reach);
}

/* As framebuffer_visibility(). */
INLINE floats visibilities(const framebuffer *framebuffer, const items *at)
{
    if (framebuffer->skin_opacity == 0) return splat(1);
    const ints column = to_ints(clamp_floats(at->x, 0, (float)framebuffer->pinhole.width - 1));
    const ints row = to_ints(clamp_floats(at->y, 0, (float)framebuffer->pinhole.height - 1));
    const ints pixel = row * (int32_t)framebuffer->nearness_stride + column;
    floats nearness = {0};
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        nearness[lane] = framebuffer->skin_nearness[pixel[lane]];
    const floats behind =
        (at->depth * nearness - 1) / (framebuffer->skin_softness * nearness + 1e-30F);
    return 1 - framebuffer->skin_opacity * clamp_floats(behind, 0, 1);
}

/* Where a stamp's shape begins, in phases from LEAD pixels before the first. The lead keeps that
 * positive, so that converting rounds down. */
enum { LEAD = 2 * STAMP_SIDE };

INLINE void write_stamps(const pinhole *pinhole, const uint32_t *first_band, const items *at,
                         floats seen, projection *run)
{
    const floats area = seen * at->pixels * at->pixels;
    const floats light[COLOURS] = {at->colour[0] * area, at->colour[1] * area,
                                   at->colour[2] * area};
    const uints across = (uints)to_ints((at->column + LEAD) * STAMP_PHASES);
    const uints down = (uints)to_ints((at->row + LEAD) * STAMP_PHASES);
    const ints left = (ints)(across / STAMP_PHASES) - LEAD,
               top = (ints)(down / STAMP_PHASES) - LEAD;
    const ints side = NARROWEST_STAMP + (at->step + STAMP_STEPS - 1) / STAMP_STEPS + 2;
    const ints last_row = last_pixels(pinhole->height, at->level);
    const uints first = (uints)clamp_ints(top, last_row) / BAND_ROWS;
    const uints last = (uints)clamp_ints(top + side - 1, last_row) / BAND_ROWS;

    uint32_t count = run->stamp_count;
    FOR_EACH_LANE (lane, at->is_stamp & (area != 0)) {
        const uint32_t profile = profile_index((uint32_t)at->shape[lane], at->step[lane], 0);
        const uint32_t band = first_band[at->level[lane]];
        run->stamps[count] = (stamp){{light[0][lane], light[1][lane], light[2][lane]},
                                     (int16_t)left[lane],
                                     (int16_t)top[lane],
                                     (uint16_t)(profile + across[lane] % STAMP_PHASES),
                                     (uint16_t)(profile + down[lane] % STAMP_PHASES),
                                     (uint8_t)side[lane],
                                     (uint8_t)at->shape[lane]};
        run->bands[count++] =
            (band_pair){(uint16_t)(band + first[lane]), (uint16_t)(band + last[lane])};
    }
    run->stamp_count = count;
}

void KERNEL(project_items)(const framebuffer *framebuffer, const uint32_t *first_band,
                           projection *run)
{
    const pinhole pinhole = framebuffer->pinhole;
    const uint32_t vectors = count_groups(run->count, LANES);
    items all[VECTORS];
    floats seen[VECTORS];
    for (uint32_t v = 0; v < vectors; v++) project(&pinhole, run, v * LANES, &all[v]);
    for (uint32_t v = 0; v < vectors; v++) seen[v] = visibilities(framebuffer, &all[v]);
    for (uint32_t v = 0; v < vectors; v++) choose_levels(&pinhole, &all[v]);
    for (uint32_t v = 0; v < vectors; v++) {
        write_stamps(&pinhole, first_band, &all[v], seen[v], run);
        FOR_EACH_LANE (lane, all[v].is_quad)
            run->quads[run->quad_count++] = (uint8_t)(v * LANES + lane);
    }
}
