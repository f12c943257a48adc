/* The laws of a star's lifetime and of its remnant. */
#include "stars/evolution.h"

#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "stars/law_range.h"

static const double STELLAR_WELL_ABOVE_SUNS = 25;
static const double NEUTRON_STAR_SUNS = 1.4;
/* Kalirai et al. (2008). */
static const double WHITE_DWARF_SLOPE = 0.109;
static const double WHITE_DWARF_BASE_SUNS = 0.394;
/* Heger & Woosley (2002). */
static const double PAIR_INSTABILITY_FROM_SUNS = 140;
static const double PAIR_INSTABILITY_TO_SUNS = 260;

double main_sequence_gyr(double suns)
{
    if (suns < BROWN_DWARF_BELOW_SUNS) return __builtin_inf();
    return SUN_LIFETIME_GYR / (suns * suns * exact_sqrt(suns));
}

double bpt_law_lifetime(double mass)
{
    EXACT_FLOATS;
    return is_positive(mass) ? main_sequence_gyr(mass) : OUT_OF_RANGE;
}

remnant remnant_of(double suns, bool metal_free, double well_share)
{
    if (suns < SUPERNOVA_FROM_SUNS)
        return (remnant){BPT_KIND_WHITE_DWARF, WHITE_DWARF_SLOPE * suns + WHITE_DWARF_BASE_SUNS};
    if (suns <= STELLAR_WELL_ABOVE_SUNS) return (remnant){BPT_KIND_NEUTRON_STAR, NEUTRON_STAR_SUNS};
    const bool torn_apart =
        metal_free && is_within(suns, PAIR_INSTABILITY_FROM_SUNS, PAIR_INSTABILITY_TO_SUNS);
    return (remnant){BPT_KIND_STELLAR_WELL, torn_apart ? 0 : well_share * suns};
}
