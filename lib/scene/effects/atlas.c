/* The shapes of points and sprites, baked into tiles. */
#include "core/arguments.h"
#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "scene/effects/sprites.h"

enum { MAX_SIDE = 1024, MIN_SAMPLES = 128 };

static double bell(double x, double width)
{
    return exact_exp(-(x * x) / (width * width));
}

/* Two logarithmic arms. The cosine of twice the angle comes from x and y, with no arctangent. */
static double disk_at(double x, double y, double r)
{
    const double winding = 0.9 * exact_log(r + 0.05);
    const double arms =
        ((x * x - y * y) * exact_cos(winding) - 2 * x * y * exact_sin(winding)) / (r * r);
    return (1 - bell(r, 0.15)) * bell(r, 0.65) * (0.6 + 0.4 * arms);
}

/* x and y run from -1 to 1, and r is below 1 and above 0. */
static double profile_at(bpt_shape shape, double x, double y, double r)
{
    switch (shape) {
    case BPT_SHAPE_HAZE: return bell(r, 0.42);
    case BPT_SHAPE_STAR: return 0.93 * bell(r, 0.26) + 0.07 * bell(r, 0.6);
    case BPT_SHAPE_GLOW: return (1 - r) * (1 - r) / (1 + 60 * r * r);
    case BPT_SHAPE_SHELL:
        return r < 0.85 ? 0.01 + 0.2 * r * r + 0.8 * bell(r - 0.85, 0.09)
                        : 0.95 * bell(r - 0.85, 0.05);
    case BPT_SHAPE_RING: return bell(r - RING_SHAPE_RADIUS, r < RING_SHAPE_RADIUS ? 0.035 : 0.012);
    case BPT_SHAPE_DISK: return disk_at(x, y, r);
    case BPT_SHAPE_SPARK:
        return (1 - r) * (1 - r) *
               (0.6 / (1 + 300 * r * r) + 0.2 * (bell(x, 0.02) + bell(y, 0.02)));
    default:
        return r < 0.2 ? bell(r - 0.2, 0.06) : (1 - r) / 0.8 / (1 + 150 * (r - 0.2) * (r - 0.2));
    }
}

/* Every profile is brought smoothly to 0 over the last of the radius. */
static double shape_at(bpt_shape shape, double x, double y)
{
    const double r = max_f64(exact_sqrt(x * x + y * y), 1e-6);
    if (r >= 1) return 0;
    const double dark_from = 0.965, fade = 0.06;
    return profile_at(shape, x, y, r) * smooth_progress(dark_from - r, 0, fade);
}

static double texel_mean(bpt_shape shape, uint32_t side, uint32_t column, uint32_t row)
{
    const uint32_t samples = (MIN_SAMPLES + side - 1) / side;
    const double step = 2.0 / (side * samples);
    double sum = 0;
    for (uint32_t y = row * samples; y < (row + 1) * samples; y++)
        for (uint32_t x = column * samples; x < (column + 1) * samples; x++)
            sum += shape_at(shape, (x + 0.5) * step - 1, (y + 0.5) * step - 1);
    return sum / (samples * samples);
}

bpt_status bpt_shape_atlas(float *tiles, uint32_t side)
{
    EXACT_FLOATS;
    REQUIRE(tiles);
    if (side < 1 || side > MAX_SIDE)
        return FAIL(BPT_ERROR_ARGUMENT, "the atlas's side is %u, and must be from 1 to %d", side,
                    MAX_SIDE);
    for (uint32_t shape = 0; shape < BPT_SHAPE_COUNT; shape++)
        for (uint32_t row = 0; row < side; row++)
            for (uint32_t column = 0; column < side; column++)
                *tiles++ = (float)texel_mean((bpt_shape)shape, side, column, row);
    return BPT_OK;
}
