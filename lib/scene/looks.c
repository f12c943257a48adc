/* The table of looks, and the formulas that go with it. */
#include "scene/looks.h"

#include "core/math/exact.h"

#include <math.h>

/* Tints of 0.3, 0.35 and 0.85: stars that are known by their colour wear nearly all of it. */
enum { COOL_TINT = 77, WARM_TINT = 89, OWN_TINT = 217 };

/* The hues run in the order of the blackbody's, deepened so that a third of one still shows. */
const look LOOKS[BPT_KIND_COUNT] = {
    [BPT_KIND_O] = {0, 24, {128, 166, 255, OWN_TINT}, BPT_SHAPE_SPARK},
    [BPT_KIND_B] = {0, 16, {150, 185, 255, OWN_TINT}, BPT_SHAPE_SPARK},
    [BPT_KIND_A] = {0.022F, 6, {191, 217, 255, OWN_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_F] = {0.02F, 3.5F, {255, 255, 242, WARM_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_G] = {0.018F, 2.2F, {255, 235, 140, COOL_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_K] = {0.016F, 1.4F, {255, 166, 64, COOL_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_M] = {0.014F, 0.85F, {255, 77, 31, COOL_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_BROWN_DWARF] = {0.012F, 0.45F, {230, 51, 179, OWN_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_GIANT] = {0.06F, 2, {255, 153, 56, OWN_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_SUPERGIANT] = {0.1F, 2, {255, 115, 38, OWN_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_WHITE_DWARF] = {0.011F, 2, {230, 242, 255, OWN_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_NEUTRON_STAR] = {0.009F, 3, {140, 217, 255, OWN_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_STELLAR_WELL] = {0.012F, 0.45F, {140, 89, 255, OWN_TINT}, BPT_SHAPE_WELL},
};

const float KIND_WEIGHTS[BPT_KIND_COUNT] = {
    [BPT_KIND_O] = 64,
    [BPT_KIND_B] = 48,
    [BPT_KIND_A] = 12,
    [BPT_KIND_F] = 6,
    [BPT_KIND_G] = 4,
    [BPT_KIND_K] = 2,
    [BPT_KIND_M] = 1,
    [BPT_KIND_BROWN_DWARF] = 0.4F,
    [BPT_KIND_GIANT] = 12,
    [BPT_KIND_SUPERGIANT] = 24,
    [BPT_KIND_WHITE_DWARF] = 1.5F,
    [BPT_KIND_NEUTRON_STAR] = 4,
    [BPT_KIND_STELLAR_WELL] = 1,
};

const float COOL_TINY_STAR[3] = {1, 0.82F, 0.62F}, HOT_TINY_STAR[3] = {0.72F, 0.84F, 1};

/* The eye reads light by its logarithm. The limits keep clumps from turning white. */
gains gains_for(double star_mult, const bpt_view *view)
{
    const double decades = exact_log10(max_f64(star_mult, 1));
    return (gains){min_f64(1 + 0.1 * decades, view->max_brightness_gain),
                   min_f64(1 + 0.15 * decades, view->max_size_gain)};
}

bool pulsar_is_lit(uint32_t hash, double pulsar_share, double seconds)
{
    const double lit_share = 0.12;
    if (hash * 0x1p-32 >= pulsar_share) return false;
    const double period = 0.25 + 1.2 * (hash % 997) / 997;
    /* The hash also sets the phase, or all would flash together at time 0. */
    const double turns = seconds / period + (hash % 1024) / 1024.0;
    return turns - floor(turns) < lit_share;
}
