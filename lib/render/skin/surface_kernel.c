/* One strip of rows of the skin: finding the nearest triangles, then shading their pixels. */
#include "core/math/vector.h"
#include "render/skin/surface.h"

/* A rotated grid, from the pixel's centre. */
static const float SAMPLE_X[PIXEL_SAMPLES] = {-0.125F, 0.375F, -0.375F, 0.125F};
static const float SAMPLE_Y[PIXEL_SAMPLES] = {-0.375F, -0.125F, 0.125F, 0.375F};
/* Triangles overlap by this share of their size, so that rounding opens no cracks. */
static const float OVERLAP = 1e-4F;

/* Each grid of tiny stars has twice the places of the last, each way. Where even the first is too
 * fine to show, a coarser one stands in for it. */
enum { GRIDS = 3, STAND_INS = 2, FIRST_GRID_COLUMNS = 1024, FIRST_GRID_ROWS = 512 };
static const float GRID_LIGHT[GRIDS] = {1, 0.7F, 0.5F};
static const float COOL_STAR[COLOURS] = {1, 0.82F, 0.62F}, HOT_STAR[COLOURS] = {0.72F, 0.84F, 1};
/* A star sheds the light of this many pixels, as a texel of the baked skin does. */
static const float STAR_PIXELS = 2.5F;

typedef struct strip {
    range rows;
    ptrdiff_t stride; /* From one channel of a row to the next. */
    float *channels;
} strip;

static float *strip_row(const strip *strip, int y)
{
    return strip->channels + (y - strip->rows.first) * strip->stride * STRIP_CHANNELS;
}

INLINE floats saturate(floats value)
{
    return min_floats(max_floats(value, splat(0)), splat(1));
}

/* ---- Rasterising */

/* At the centres of some pixels, which are counted from the corner of the triangle's bounds. */
INLINE floats plane_at(plane plane, floats column, float row)
{
    return (plane.at_corner + plane.per_row * row) + plane.per_column * column;
}

INLINE void store_where(float *to, ints mask, floats value)
{
    store_floats(to, select_floats(mask, value, load_floats(to)));
}

/* What the three weights, and then the facing, gain from a pixel's centre to each sample. */
typedef struct sample_offsets {
    float to[PIXEL_SAMPLES][4];
    float most[3]; /* No weight gains more, with room for the overlap. */
} sample_offsets;

static sample_offsets offsets_of(const triangle *t)
{
    sample_offsets offsets;
    for (int k = 0; k < 4; k++) {
        const plane *p = k < 3 ? &t->weights[k] : &t->facing;
        for (int s = 0; s < PIXEL_SAMPLES; s++)
            offsets.to[s][k] = p->per_column * SAMPLE_X[s] + p->per_row * SAMPLE_Y[s];
        if (k < 3)
            offsets.most[k] = (__builtin_fabsf(p->per_column) + __builtin_fabsf(p->per_row)) / 2;
    }
    return offsets;
}

/* Keeps the samples that are nearer than those known, and returns the nearest in each pixel. */
INLINE floats cover_samples(float *pixel, ptrdiff_t stride, const floats centre[4],
                            const sample_offsets *offsets, ints touched, float max_nearness)
{
    floats best = splat(0);
    UNROLLED
    for (int s = 0; s < PIXEL_SAMPLES; s++) {
        const float *offset = offsets->to[s];
        const floats a = centre[0] + offset[0], b = centre[1] + offset[1];
        const floats c = centre[2] + offset[2], nearness = a + b + c;
        float *known = &pixel[(SAMPLE_NEARNESS + s) * stride];
        const ints wins = touched & (min_floats(a, min_floats(b, c)) >= -OVERLAP * nearness) &
                          (nearness > load_floats(known)) & (nearness < max_nearness);
        store_where(known, wins, nearness);
        store_where(&pixel[(SAMPLE_FACING + s) * stride], wins, centre[3] + offset[3]);
        best = max_floats(best, mask_floats(wins, nearness));
    }
    return best;
}

static void rasterise(const strip *strip, const triangle *source, int index, float max_nearness)
{
    const triangle t = *source;
    const sample_offsets offsets = offsets_of(&t);
    const range rows = range_overlap(t.bounds.rows, strip->rows), columns = t.bounds.columns;
    const ptrdiff_t stride = strip->stride;
    for (int x = columns.first / LANES * LANES; x < columns.end; x += LANES) {
        const ints lanes = LANE_NUMBERS + x;
        const ints within = (lanes >= columns.first) & (lanes < columns.end);
        const floats column = to_floats(lanes - columns.first) + 0.5F;
        for (int y = rows.first; y < rows.end; y++) {
            const float row = (float)(y - t.bounds.rows.first) + 0.5F;
            const floats centre[4] = {
                plane_at(t.weights[0], column, row), plane_at(t.weights[1], column, row),
                plane_at(t.weights[2], column, row), plane_at(t.facing, column, row)};
            const ints touched = within & (centre[0] > -offsets.most[0]) &
                                 (centre[1] > -offsets.most[1]) & (centre[2] > -offsets.most[2]);
            if (!any(touched)) continue;

            float *pixel = strip_row(strip, y) + x;
            const floats best =
                cover_samples(pixel, stride, centre, &offsets, touched, max_nearness);
            const ints nearest = best > load_floats(&pixel[PIXEL_NEARNESS * stride]);
            const floats depth = 1 / (centre[0] + centre[1] + centre[2]);
            store_where(&pixel[PIXEL_NEARNESS * stride], nearest, best);
            store_where(&pixel[PIXEL_U * stride], nearest, plane_at(t.u, column, row) * depth);
            store_where(&pixel[PIXEL_V * stride], nearest, plane_at(t.v, column, row) * depth);
            store_where(&pixel[PIXEL_TRIANGLE * stride], nearest, splat((float)index));
        }
    }
}

/* ---- Shading */

INLINE floats byte_of(uints bits, int byte)
{
    return to_floats((ints)((bits >> (8 * byte)) & UINT8_MAX));
}

/* Bilinear, in sRGB's own values, with the fourth byte in `texel[3]`. */
INLINE void sample_texture(const surface_pass *pass, floats u, floats v, floats texel[4])
{
    const int side = (int)pass->texture_side;
    const floats x = u * (float)side + ((float)side - 0.5F),
                 y = v * (float)side + ((float)side - 0.5F);
    const ints left = to_ints(x), top = to_ints(y);
    const floats right = x - to_floats(left), lower = y - to_floats(top);
    floats rows[2][4];
    UNROLLED
    for (int k = 0; k < 2; k++) {
        uint32_t at[LANES];
        store_uints(at, (uints)(((top + k) & (side - 1)) * (side + 1) + (left & (side - 1))));
        gather_quads(rows[k], (const float *)pass->texels, at);
    }
    UNROLLED
    for (int c = 0; c < 4; c++) {
        floats mixed[2];
        UNROLLED
        for (int k = 0; k < 2; k++) {
            const floats first = byte_of((uints)rows[k][0], c);
            mixed[k] = first + (byte_of((uints)rows[k][1], c) - first) * right;
        }
        texel[c] = (mixed[0] + (mixed[1] - mixed[0]) * lower) * (1.0F / UINT8_MAX);
    }
}

/* The power is fitted to within half a percent. */
INLINE floats decode_srgb(floats e)
{
    const floats curved =
        0.00100785F + e * (0.02976434F + e * (0.54926689F + e * (0.55317237F - e * 0.13495677F)));
    return select_floats(e < 0.04045F, e * (1 / 12.92F), curved);
}

INLINE uints stir(uints bits)
{
    bits = (bits ^ (bits >> 16)) * 0x9E3779B1U;
    return (bits ^ (bits >> 15)) * 0x85EBCA77U;
}

/* Where some pixels lie on the skin, and how its coordinates turn into pixels there. */
typedef struct patch {
    floats u, v;
    floats u_per_pixel, v_per_pixel;
    floats to_pixels[4]; /* The inverse of the gradient. */
} patch;

/* Adds the tiny stars of one grid. A star stays a pixel wide at any zoom. */
INLINE void add_tiny_stars(const patch *at, int grid, floats shown, const floats texel[4],
                           floats light[COLOURS])
{
    const float fineness = (float)(1 << (grid + STAND_INS)) / (1 << STAND_INS);
    const float columns = FIRST_GRID_COLUMNS * fineness, rows = FIRST_GRID_ROWS * fineness;
    const floats x = at->u * columns, y = at->v * rows;
    const ints column = to_ints(x), row = to_ints(y);
    const uints hash = stir(stir((uints)(column + (row << 12)) + ((uint32_t)grid << 24)));
    const ints lit = byte_of(hash * 0x9E3779B1U, 3) < texel[3] * 256;

    const floats margin_x = min_floats(at->u_per_pixel * columns, splat(0.5F));
    const floats margin_y = min_floats(at->v_per_pixel * rows, splat(0.5F));
    const floats star_x = margin_x + (1 - 2 * margin_x) * (byte_of(hash, 0) * (1.0F / 256));
    const floats star_y = margin_y + (1 - 2 * margin_y) * (byte_of(hash, 1) * (1.0F / 256));
    const floats du = (x - to_floats(column) - star_x) * (1 / columns);
    const floats dv = (y - to_floats(row) - star_y) * (1 / rows);
    const floats across = 1 - abs_floats(at->to_pixels[0] * du + at->to_pixels[1] * dv);
    const floats down = 1 - abs_floats(at->to_pixels[2] * du + at->to_pixels[3] * dv);
    const floats cover = max_floats(across, splat(0)) * max_floats(down, splat(0));
    const floats share = mask_floats(lit, cover * shown * STAR_PIXELS);

    /* Most are faint, and a few stand out. As in the baked skin, they add to the sRGB value. */
    const floats rank = byte_of(hash, 2) * (1.0F / 256), heat = byte_of(hash, 3) * (1.0F / 256);
    const floats squared = rank * rank, fourth = squared * squared;
    const floats strength = GRID_LIGHT[grid > 0 ? grid : 0] * (0.05F + fourth * fourth * fourth);
    UNROLLED
    for (int c = 0; c < COLOURS; c++) {
        const floats added = strength * (COOL_STAR[c] + (HOT_STAR[c] - COOL_STAR[c]) * heat);
        light[c] += added * (2 * texel[c] + added) * share;
    }
}

INLINE patch patch_at(const surface_pass *pass, const float *pixel, ptrdiff_t stride, ints covered)
{
    uint32_t at[LANES];
    const floats triangles = mask_floats(covered, load_floats(&pixel[PIXEL_TRIANGLE * stride]));
    store_uints(at, (uints)to_ints(triangles) * 4);
    floats g[4];
    gather_quads(g, &pass->mesh->gradients->u_across, at);
    const floats inverse = 1 / (g[0] * g[3] - g[2] * g[1]);
    return (patch){saturate(load_floats(&pixel[PIXEL_U * stride])),
                   saturate(load_floats(&pixel[PIXEL_V * stride])),
                   sqrt_floats(g[0] * g[0] + g[2] * g[2]),
                   sqrt_floats(g[1] * g[1] + g[3] * g[3]),
                   {g[3] * inverse, -g[2] * inverse, -g[1] * inverse, g[0] * inverse}};
}

INLINE void texture_light(const surface_pass *pass, const patch *at, ints covered,
                          floats light[COLOURS])
{
    floats texel[4];
    sample_texture(pass, at->u, at->v, texel);
    UNROLLED
    for (int c = 0; c < COLOURS; c++) light[c] = decode_srgb(texel[c]);
    if (!any(covered & (texel[3] > 0))) return;

    /* A grid fades as its places shrink to half a pixel, where they could only sparkle. */
    const floats place_pixels =
        1 / max_floats(at->u_per_pixel * FIRST_GRID_COLUMNS, at->v_per_pixel * FIRST_GRID_ROWS);
    UNROLLED
    for (int grid = -STAND_INS; grid < GRIDS; grid++) {
        const floats pixels =
            place_pixels * ((float)(1 << STAND_INS) / (float)(1 << (grid + STAND_INS)));
        floats shown = saturate(2 * pixels - 1);
        if (grid < 0) shown -= saturate(pixels - 1);
        if (any(covered & (shown > 0))) add_tiny_stars(at, grid, shown, texel, light);
    }
}

/* Writes the light and the depth of one row. */
static void shade_row(const surface_pass *pass, const strip *strip, int y)
{
    const framebuffer *framebuffer = pass->framebuffer;
    const layer layer = framebuffer->layers[0];
    const bpt_frame *frame = pass->frame;
    const ptrdiff_t stride = strip->stride;
    float *skin_nearness = framebuffer->skin_nearness + y * framebuffer->nearness_stride;
    for (int x = 0; x < layer.width; x += LANES) {
        const float *pixel = strip_row(strip, y) + x;
        floats farthest = load_floats(&pixel[PIXEL_NEARNESS * stride]);
        const ints covered = farthest > 0;
        store_floats(&skin_nearness[x], farthest);
        if (!any(covered)) continue;

        floats rim = splat(0), cover = splat(0);
        UNROLLED
        for (int s = 0; s < PIXEL_SAMPLES; s++) {
            const floats nearness = load_floats(&pixel[(SAMPLE_NEARNESS + s) * stride]);
            const floats facing = load_floats(&pixel[(SAMPLE_FACING + s) * stride]) / nearness;
            const floats edge_on = saturate(1 - abs_floats(facing));
            rim += mask_floats(nearness > 0, edge_on * edge_on * edge_on * (1.0F / PIXEL_SAMPLES));
            cover += mask_floats(nearness > 0, splat(1.0F / PIXEL_SAMPLES));
            farthest = min_floats(farthest, nearness);
        }
        store_floats(&skin_nearness[x], farthest);

        floats light[COLOURS] = {{0}};
        if (frame->skin_gain != 0) {
            const patch at = patch_at(pass, pixel, stride, covered);
            texture_light(pass, &at, covered, light);
        }
        UNROLLED
        for (int c = 0; c < COLOURS; c++)
            store_floats(layer_row(&layer, y) + c * layer.colour_stride + x,
                         mask_floats(covered, light[c] * (cover * frame->skin_gain) +
                                                  rim * frame->skin_rim[c]));
    }
}

void KERNEL(draw_skin_strip)(void *context, uint32_t strip_index, uint32_t worker)
{
    const surface_pass *pass = context;
    const framebuffer *framebuffer = pass->framebuffer;
    const strip strip = {range_of_group(strip_index, STRIP_ROWS, framebuffer->pinhole.height),
                         framebuffer->nearness_stride,
                         pass->strips + worker * strip_floats(framebuffer)};
    const size_t row_bytes = (size_t)strip.stride * sizeof(float);
    for (int y = strip.rows.first; y < strip.rows.end; y++) {
        memset(strip_row(&strip, y) + SAMPLE_NEARNESS * strip.stride, 0, PIXEL_SAMPLES * row_bytes);
        memset(strip_row(&strip, y) + PIXEL_NEARNESS * strip.stride, 0, row_bytes);
    }

    const float max_nearness = (float)(1 / framebuffer->pinhole.near_clip);
    for (int group = 0; group < TRIANGLE_GROUPS; group++) {
        if (range_is_empty(range_overlap(pass->mesh->group_rows[group], strip.rows))) continue;
        for (int i = group * GROUP_TRIANGLES; i < (group + 1) * GROUP_TRIANGLES; i++) {
            const triangle *triangle = &pass->mesh->triangles[i];
            if (!range_is_empty(range_overlap(triangle->bounds.rows, strip.rows)))
                rasterise(&strip, triangle, i, max_nearness);
        }
    }
    for (int y = strip.rows.first; y < strip.rows.end; y++) shade_row(pass, &strip, y);
}
