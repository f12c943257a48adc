/* How a galaxy's history makes its shape. Masses are in cells here, so that the shapes do not
 * depend on how many stars are drawn. */
#include "galaxies/galaxy.h"

#include "core/assert.h"
#include "core/math/colour.h"

/* The running means look back this far. */
static const float MEMORY_GYR = 0.5F;

static const float LEAST_RADIUS_CELLS = 0.1F;
static const float MOST_RADIUS_CELLS = BPT_GALAXY_REACH;

/* Disorder is full up to the first mass of stars formed, and gone from the second. */
static const float DWARF_CELLS = 20;
static const float SETTLED_CELLS = 90;

/* A bar grows in a disk of this mass whose stars outweigh its gas by this much. */
static const float BAR_DISK_CELLS = 170;
static const float BAR_STARS_OVER_GAS = 1.8F;
static const float BAR_GROWTH_GYR = 7;
static const float BAR_BREAKING_GYR = 0.7F;

static const float ELLIPTICAL_BULGE_SHARE = 0.5F;
/* A disk turns lenticular once it would take this long to form its stars again, and a spiral again
 * once it would take the second. The gap keeps a few stars from switching it to and fro. */
static const float QUENCHED_GYR = 200;
static const float REVIVED_GYR = 60;

static float mixed(float from, float to, float share)
{
    return from + (to - from) * share;
}

static float clamp_float(float x, float low, float high)
{
    return (float)clamp(x, low, high);
}

/* Adds stars to the means over the whole history. */
static void add_to_means(galaxy_traits *traits, float suns, float metals, const float rgb[3])
{
    if (suns == 0) return;
    traits->formed_suns += suns;
    const float share = suns / traits->formed_suns;
    traits->metals = clamp_float(mixed(traits->metals, metals, share), 0, 1);
    for (int channel = 0; channel < 3; channel++)
        traits->rgb[channel] = clamp_float(mixed(traits->rgb[channel], rgb[channel], share), 0, 1);
}

void galaxy_add_stars(galaxy *galaxy, uint32_t bin, float suns, float metals, uint32_t colour)
{
    ASSERT(bin < GALAXY_AGE_BINS);
    if (suns == 0) return;
    const float rgb[3] = {(float)colour_channel(colour, 0), (float)colour_channel(colour, 1),
                          (float)colour_channel(colour, 2)};
    galaxy->own[bin] += suns;
    galaxy->birth_metals[bin] =
        clamp_float(mixed(galaxy->birth_metals[bin], metals, suns / galaxy->own[bin]), 0, 1);
    galaxy->traits.disk_suns += suns;
    add_to_means(&galaxy->traits, suns, metals, rgb);
}

/* By the stars that each has formed, since neighbours trade bodies as they close. */
float galaxy_absorb(galaxy *galaxy, const struct galaxy *other, uint32_t tick)
{
    const float mine = galaxy->traits.formed_suns, theirs = other->traits.formed_suns;
    const double heavier = max_f64(mine, theirs);
    const float ratio = heavier > 0 ? (float)(min_f64(mine, theirs) / heavier) : 0;
    for (uint32_t bin = 0; bin < GALAXY_AGE_BINS; bin++)
        galaxy->accreted[bin] += other->own[bin] + other->accreted[bin];
    add_to_means(&galaxy->traits, theirs, other->traits.metals, other->traits.rgb);
    galaxy->traits.rate += other->traits.rate;
    galaxy->owed_cells += other->owed_cells;
    if (ratio >= MAJOR_MERGER_RATIO) {
        galaxy->bulge_tick = tick;
        galaxy->traits.disk_suns = 0;
    }
    return ratio;
}

static float next_bar(const galaxy *galaxy, galaxy_conditions now, float gyr)
{
    const galaxy_traits *traits = &galaxy->traits;
    const bool unstable = traits->disk_suns * now.cells_per_sun > BAR_DISK_CELLS &&
                          galaxy->census.star_cells > BAR_STARS_OVER_GAS * traits->gas;
    const float growth = unstable ? (1 - now.stirring) / BAR_GROWTH_GYR : 0;
    return clamp_float(traits->bar + gyr * (growth - now.stirring / BAR_BREAKING_GYR), 0, 1);
}

static bpt_morphology morphology_of(const galaxy *galaxy, float dwarfish)
{
    const galaxy_traits *traits = &galaxy->traits;
    const bool was_quenched = galaxy->morphology == BPT_MORPHOLOGY_LENTICULAR;
    if (dwarfish >= 0.5F) return BPT_MORPHOLOGY_IRREGULAR;
    if (galaxy_bulge_share(traits) >= ELLIPTICAL_BULGE_SHARE) return BPT_MORPHOLOGY_ELLIPTICAL;
    if (traits->disorder >= 0.5F) return BPT_MORPHOLOGY_IRREGULAR;
    if (traits->formed_suns > traits->rate * (was_quenched ? REVIVED_GYR : QUENCHED_GYR))
        return BPT_MORPHOLOGY_LENTICULAR;
    return traits->bar >= 0.5F ? BPT_MORPHOLOGY_BARRED : BPT_MORPHOLOGY_SPIRAL;
}

void galaxy_evolve(galaxy *galaxy, galaxy_conditions now, float gyr)
{
    galaxy_traits *traits = &galaxy->traits;
    const float share = gyr / (gyr + MEMORY_GYR);
    const float dwarfish =
        (SETTLED_CELLS - traits->formed_suns * now.cells_per_sun) / (SETTLED_CELLS - DWARF_CELLS);
    traits->rate = mixed(traits->rate, now.rate, share);
    traits->gas = mixed(traits->gas, galaxy->census.gas_cells, share);

    traits->disorder = mixed(traits->disorder, clamp_float(dwarfish, now.stirring, 1), share);
    traits->bar = next_bar(galaxy, now, gyr);
    /* It grows while it holds under half the stars, and shrinks while it holds more. */
    traits->radius = clamp_float(traits->radius * (1 + share * (0.5F - now.inner_share)),
                                 LEAST_RADIUS_CELLS, MOST_RADIUS_CELLS);
    galaxy->morphology = morphology_of(galaxy, dwarfish);
}
