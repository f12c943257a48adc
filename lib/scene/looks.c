/* The table of looks, and the formulas that go with it. */
#include "scene/looks.h"

#include "core/exact.h"

#include <math.h>

/* The hues run in the order of the blackbody's, deepened so that a third of one still shows. Stars
 * that are known by their colour wear nearly all of it. */
const look LOOKS[BPT_POINT_GAS + 1] = {
    [BPT_KIND_O] = {{0.30F, 0.50F, 1}, 0.35F, 1, 0, BPT_SHAPE_STAR, 0},
    [BPT_KIND_B] = {{0.45F, 0.65F, 1}, 0.35F, 1, 0, BPT_SHAPE_STAR, 0},
    [BPT_KIND_A] = {{0.75F, 0.85F, 1}, 0.35F, 1, 0.028F, BPT_SHAPE_STAR, 0},
    [BPT_KIND_F] = {{1, 1, 0.95F}, 0.35F, 1, 0.024F, BPT_SHAPE_STAR, 0},
    [BPT_KIND_G] = {{1, 0.92F, 0.55F}, 0.3F, 1, 0.021F, BPT_SHAPE_STAR, 0},
    [BPT_KIND_K] = {{1, 0.65F, 0.25F}, 0.3F, 1, 0.018F, BPT_SHAPE_STAR, 0},
    [BPT_KIND_M] = {{1, 0.30F, 0.12F}, 0.3F, 0.85F, 0.014F, BPT_SHAPE_STAR, 0},
    [BPT_KIND_BROWN_DWARF] = {{0.90F, 0.20F, 0.70F}, 0.85F, 0.45F, 0.012F, BPT_SHAPE_STAR, 0},
    [BPT_KIND_GIANT] = {{1, 0.60F, 0.22F}, 0.85F, 1, 0.06F, BPT_SHAPE_STAR, 0},
    [BPT_KIND_SUPERGIANT] = {{1, 0.45F, 0.15F}, 0.85F, 1, 0.1F, BPT_SHAPE_STAR, 0},
    [BPT_KIND_WHITE_DWARF] = {{0.90F, 0.95F, 1}, 0.35F, 1, 0.011F, BPT_SHAPE_STAR, 0},
    [BPT_KIND_NEUTRON_STAR] = {{0.55F, 0.85F, 1}, 0.35F, 1, 0.009F, BPT_SHAPE_STAR, 0},
    [BPT_KIND_STELLAR_WELL] = {{0.55F, 0.35F, 1}, 0.85F, 0.45F, 0.012F, BPT_SHAPE_WELL, 0},
    [BPT_POINT_GAS] = {{0.50F, 0.65F, 1}, 1, 1, 1, BPT_SHAPE_HAZE, 0},
};

float star_size(uint32_t kind, float luminosity)
{
    if (LOOKS[kind].size > 0) return LOOKS[kind].size;
    return (float)lesser(0.12, 1.35 * (0.018 + 0.012 * exact_log10(1.0 + luminosity)));
}

/* The eye reads light by its logarithm. The limits keep a deep level's clumps from turning white.
 */
gains gains_for(double star_mult, const bpt_view *view)
{
    const double decades = exact_log10(greater(star_mult, 1));
    return (gains){lesser(1 + 0.1 * decades, view->max_brightness_gain),
                   lesser(1 + 0.15 * decades, view->max_size_gain)};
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
