/* What a universe's level decides: the strength of gravity, and so how many stars it can hold. */
#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "stars/law_range.h"

#include <bpt/laws.h>

static const double LOWEST_LEVEL = 3;
static const double HIGHEST_LEVEL = 256;
static const double OUR_LEVEL = 202;
static const double OUR_PLANCK_RATIO = 1.301e19;
static const double LEVELS_PER_DOUBLING = 3;
static const double STARS_PER_PLANCK_RATIO = 925;
static const double INVERSE_FINE_STRUCTURE = 137.036;

double bpt_law_planck_ratio(double level)
{
    EXACT_FLOATS;
    if (!is_within(level, LOWEST_LEVEL, HIGHEST_LEVEL)) return OUT_OF_RANGE;
    return OUR_PLANCK_RATIO * exact_exp2((level - OUR_LEVEL) / LEVELS_PER_DOUBLING);
}

double bpt_law_true_stars(double level)
{
    EXACT_FLOATS;
    if (!is_within(level, LOWEST_LEVEL, HIGHEST_LEVEL)) return OUT_OF_RANGE;
    const double ratio = bpt_law_planck_ratio(level);
    /* Below this, gravity between two protons outweighs their electric force. */
    return ratio * ratio > INVERSE_FINE_STRUCTURE ? STARS_PER_PLANCK_RATIO * ratio : 0;
}
