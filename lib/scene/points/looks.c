/* The table of looks, and the formulas that go with it. */
#include "scene/points/looks.h"

#include "core/math/exact.h"

#include <math.h>

/* Tints of 0.3, 0.35 and 0.85: stars that are known by their colour wear nearly all of it. */
enum { COOL_TINT = 77, HOT_TINT = 89, OWN_TINT = 217 };

/* The hues run in the order of the blackbody's, deepened so that a third of one still shows. */
const look LOOKS[BPT_POINT_GAS + 1] = {
    [BPT_KIND_O] = {0, 40, {77, 128, 255, HOT_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_B] = {0, 30, {115, 166, 255, HOT_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_A] = {0.028F, 24, {191, 217, 255, HOT_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_F] = {0.024F, 12, {255, 255, 242, HOT_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_G] = {0.021F, 6, {255, 235, 140, COOL_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_K] = {0.018F, 2, {255, 166, 64, COOL_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_M] = {0.014F, 0.85F, {255, 77, 31, COOL_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_BROWN_DWARF] = {0.012F, 0.45F, {230, 51, 179, OWN_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_GIANT] = {0.06F, 14, {255, 153, 56, OWN_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_SUPERGIANT] = {0.1F, 8, {255, 115, 38, OWN_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_WHITE_DWARF] = {0.011F, 3, {230, 242, 255, HOT_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_NEUTRON_STAR] = {0.009F, 3, {140, 217, 255, HOT_TINT}, BPT_SHAPE_STAR},
    [BPT_KIND_STELLAR_WELL] = {0.012F, 0.45F, {140, 89, 255, OWN_TINT}, BPT_SHAPE_WELL},
    [BPT_POINT_GAS] = {0, 0, {128, 166, 255, 255}, BPT_SHAPE_HAZE},
};

/* A great star weighs many points. One blazes, and the rest make a nebula round it. */
const float ECHO_LIGHT[BPT_KIND_COUNT] = {
    [BPT_KIND_O] = 0.004F,         [BPT_KIND_B] = 0.008F,
    [BPT_KIND_A] = 0.02F,          [BPT_KIND_F] = 0.05F,
    [BPT_KIND_G] = 0.1F,           [BPT_KIND_K] = 0.3F,
    [BPT_KIND_M] = 0.6F,           [BPT_KIND_BROWN_DWARF] = 0.6F,
    [BPT_KIND_GIANT] = 0.015F,     [BPT_KIND_SUPERGIANT] = 0.005F,
    [BPT_KIND_WHITE_DWARF] = 0.3F, [BPT_KIND_NEUTRON_STAR] = 0.3F,
    [BPT_KIND_STELLAR_WELL] = 1,
};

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
