/* The mass functions, as power laws joined end to end. */
#include "stars/imf.h"

#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "core/math/random.h"
#include "core/status.h"
#include "stars/law_range.h"

#include <bpt/laws.h>

/* From `low` to `high`, the share of stars lighter than m is offset + scale * m^(1 - slope).
 * The last three fields follow from the first three: the density is continuous, and sums to 1. */
typedef struct segment {
    double low, high, slope;
    double share_to_high, offset, scale;
} segment;

typedef struct mass_function {
    int last;
    segment segments[3];
    double mean;
} mass_function;

/* Kroupa (2001). */
static const mass_function KROUPA = {
    2,
    {{LIGHTEST_STAR_SUNS, 0.08, 0.3, 0.36164478014995616, -0.1303962902368891, 2.8829583201410767},
     {0.08, 0.5, 1.3, 0.8471975121663147, 1.509740611052595, -0.5381522197596675},
     {0.5, 150, 2.3, 1, 1.000092073447764, -0.06209448689534629}},
    0.38959814460467623};

static const mass_function METAL_FREE = {
    0,
    {{10, HEAVIEST_STAR_SUNS, 2.35, 1, 1.0102402598714746, -22.616462248070437}},
    27.116966458050406};

static const mass_function *function_for(bool metal_free)
{
    return metal_free ? &METAL_FREE : &KROUPA;
}

/* The nearest segment, for a mass outside them all. */
static const segment *segment_at(double mass, bool metal_free)
{
    const mass_function *function = function_for(metal_free);
    int i = 0;
    while (i < function->last && mass > function->segments[i].high) i++;
    return &function->segments[i];
}

double imf_mean(bool metal_free)
{
    return function_for(metal_free)->mean;
}

double imf_quantile(double share, bool metal_free)
{
    const segment *at = function_for(metal_free)->segments;
    while (share > at->share_to_high) at++;
    const double mass = exact_pow((share - at->offset) / at->scale, 1 / (1 - at->slope));
    return clamp(mass, at->low, at->high);
}

double imf_mass_share_above(double suns)
{
    const mass_function *function = &KROUPA;
    double mass = 0;
    for (const segment *at = function->segments; at <= function->segments + function->last; at++) {
        const double power = 2 - at->slope;
        const double from = clamp(suns, at->low, at->high);
        mass += at->scale * (1 - at->slope) / power *
                (exact_pow(at->high, power) - exact_pow(from, power));
    }
    return mass / function->mean;
}

double bpt_law_imf(double mass, int metal_free)
{
    EXACT_FLOATS;
    if (!is_positive(mass)) return OUT_OF_RANGE;
    const segment *at = segment_at(mass, metal_free);
    if (!is_within(mass, at->low, at->high)) return 0;
    return at->scale * (1 - at->slope) * exact_pow(mass, -at->slope);
}

double bpt_law_imf_cumulative(double mass, int metal_free)
{
    EXACT_FLOATS;
    if (!is_positive(mass)) return OUT_OF_RANGE;
    const segment *at = segment_at(mass, metal_free);
    if (mass <= at->low) return 0;
    if (mass >= at->high) return at->share_to_high;
    return clamp(at->offset + at->scale * exact_pow(mass, 1 - at->slope), 0, 1);
}

double bpt_law_imf_quantile(double share, int metal_free)
{
    EXACT_FLOATS;
    return is_within(share, 0, 1) ? imf_quantile(share, metal_free) : OUT_OF_RANGE;
}

double bpt_law_imf_mean(int metal_free)
{
    return imf_mean(metal_free);
}

bpt_status bpt_law_sample_imf(uint64_t seed, int metal_free, double *masses, size_t count)
{
    EXACT_FLOATS;
    if (count && !masses) return FAIL(BPT_ERROR_ARGUMENT, "sample_imf: masses is NULL");
    const random_key key = random_key_for(seed, RANDOM_STAR_MASS);
    for (size_t i = 0; i < count; i++) masses[i] = imf_quantile(random_unit(key, i), metal_free);
    return BPT_OK;
}
