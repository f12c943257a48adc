/* The loops over the pixels of stamps and quads. */
#include "core/math/vector.h"
#include "render/splats/splats.h"

/* Most stamps fit 8 pixels, so wider vectors would only add zeros. */
enum { STAMP_LANES = LANES < 8 ? LANES : 8 };
typedef float stamp_floats __attribute__((vector_size(4 * STAMP_LANES), aligned(4)));

void KERNEL(draw_stamps)(const shapes *shapes, const stamp *stamps, const uint16_t *list,
                         uint32_t count, const layer *layer, range rows)
{
    const ptrdiff_t colour_stride = layer->colour_stride, row_stride = layer->row_stride;
    for (uint32_t i = 0; i < count; i++) {
        const stamp stamp = stamps[list[i]];
        const profile *across = &shapes->profiles[stamp.across];
        const profile *down = &shapes->profiles[stamp.down];
        const float *weights = shapes->term_weights[stamp.shape];
        const range own = range_overlap((range){stamp.top, stamp.top + stamp.side}, rows);
        for (int x = 0; x < stamp.side; x += STAMP_LANES) {
            const stamp_floats first = *(const stamp_floats *)&across->terms[0][x] * weights[0];
            const stamp_floats second = *(const stamp_floats *)&across->terms[1][x] * weights[1];
            float *light = layer_row(layer, own.first) + stamp.left + x;
            for (int y = own.first - stamp.top; y < own.end - stamp.top; y++, light += row_stride) {
                const stamp_floats share = first * down->terms[0][y] + second * down->terms[1][y];
                UNROLLED
                for (int colour = 0; colour < COLOURS; colour++)
                    *(stamp_floats *)&light[colour * colour_stride] += share * stamp.light[colour];
            }
        }
    }
}

/* Bilinear, with darkness round the tile. `u` and `v` are from its centre; a NaN gives 0. */
INLINE floats sample_tile(const float *tile, int mip, floats u, floats v)
{
    const int side = 1 << mip;
    const floats last = splat((float)side - 1), zero = splat(0);
    const floats x = min_floats(max_floats(u * (float)side + last * 0.5F, zero), last);
    const floats y = min_floats(max_floats(v * (float)side + last * 0.5F, zero), last);
    const ints left = to_ints(min_floats(x, last - 1)), top = to_ints(min_floats(y, last - 1));
    const floats right = x - to_floats(left), lower = y - to_floats(top);

    /* The lower pair is read as the end of its four floats, so that no read leaves the tile. */
    uint32_t at[LANES];
    store_uints(at, (uints)((top << mip) + left));
    floats above[4], below[4];
    gather_quads(above, tile, at);
    gather_quads(below, tile + side - 2, at);
    const floats upper_value = above[0] + (above[1] - above[0]) * right;
    const floats lower_value = below[2] + (below[3] - below[2]) * right;
    const floats beyond = splat((float)(side + 1) / 2), one = splat(1);
    const floats across = min_floats(max_floats(beyond - abs_floats(u) * (float)side, zero), one);
    const floats down = min_floats(max_floats(beyond - abs_floats(v) * (float)side, zero), one);
    return (upper_value + (lower_value - upper_value) * lower) * (across * down);
}

/* A plane along row `y`, from the centre of the pixel at `column`. */
static float plane_at(double3 plane, int column, int y)
{
    return (float)dot3(plane, (double3){column + 0.5, y + 0.5, 1});
}

void KERNEL(draw_quad)(const shapes *shapes, const textured_quad *sprite,
                       const framebuffer *framebuffer, range rows)
{
    const textured_quad q = *sprite;
    const layer layer = framebuffer->layers[q.level];
    const float *tile = shapes_tile(shapes, q.shape, q.mip);
    const float near_clip = (float)framebuffer->pinhole.near_clip;
    const float opacity = framebuffer->skin_opacity;
    /* Every shape is dark outside its circle, which the filter widens. */
    const float radius = 0.5F + 1.5F / (float)(1 << q.mip);
    const int first = q.bounds.columns.first, count = q.bounds.columns.end - first;
    rows = range_overlap(rows, q.bounds.rows);
    for (int y = rows.first; y < rows.end; y++) {
        const float nearness = plane_at(q.nearness, first, y);
        const float u_over_depth = plane_at(q.u, first, y), v_over_depth = plane_at(q.v, first, y);
        float *light = layer_row(&layer, y) + first;
        const float *skin = framebuffer->skin_nearness + y * framebuffer->nearness_stride + first;
        for (int x = 0; x < count; x += LANES) {
            const floats steps = to_floats(LANE_NUMBERS + x);
            const floats depth = 1 / (nearness + steps * (float)q.nearness.x);
            const floats u = (u_over_depth + steps * (float)q.u.x) * depth;
            const floats v = (v_over_depth + steps * (float)q.v.x) * depth;
            const ints inside = (u * u + v * v < radius * radius) & (depth >= near_clip) &
                                lanes_before((uint32_t)x, (uint32_t)count);
            if (!any(inside)) continue;

            floats share = sample_tile(tile, q.mip, u, v);
            if (opacity > 0) {
                const floats behind = (depth - 1 / load_floats(&skin[x])) / q.softness;
                share *= 1 - opacity * min_floats(max_floats(behind, splat(0)), splat(1));
            }
            share = mask_floats(inside, share);
            UNROLLED
            for (int colour = 0; colour < COLOURS; colour++) {
                float *to = &light[colour * layer.colour_stride + x];
                store_floats(to, load_floats(to) + share * q.colour[colour]);
            }
        }
    }
}
