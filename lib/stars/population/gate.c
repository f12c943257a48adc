/* The gate, and what follows from it before any star is drawn. */
#include "stars/population/gate.h"

#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "core/math/random.h"
#include "matter/feeding.h"
#include "matter/gas.h"
#include "stars/imf.h"
#include "stars/law_range.h"

/* For one cloud in one tick. */
enum { MOST_STARS = 1 << 30 };

/* Covers the rounding in the clouds' single-precision sums. */
static const double SUM_MARGIN = 1.01;

static double jeans_mass(double sound_speed, double density, double gravity)
{
    const double sound_cubed = sound_speed * sound_speed * sound_speed;
    return PI * PI * exact_sqrt(PI) / 6 * sound_cubed / (gravity * exact_sqrt(gravity * density));
}

double bpt_law_jeans_mass(double sound_speed, double density, double gravity)
{
    EXACT_FLOATS;
    if (!is_positive(sound_speed) || !is_positive(density) || !is_positive(gravity))
        return OUT_OF_RANGE;
    return jeans_mass(sound_speed, density, gravity);
}

/* The density is mass / (area a^3) and the sound speed squared falls as 1 / a, so a cancels.
 * Squaring the condition takes the mass out of the root. */
double gate_of(const stars_settings *settings)
{
    if (settings->gravity == 0) return __builtin_inf();
    const double jeans =
        jeans_mass(settings->sound_speed, 1 / settings->cloud_area, settings->gravity);
    return jeans * jeans;
}

double gate_suns_owed(const stars *stars, uint32_t band)
{
    const uint32_t side = stars->settings.cloud_side;
    const double most = MOST_CLOUD_LOTS * imf_mean(false);
    double suns = 0;
    for (uint32_t cloud = band * side; cloud < (band + 1) * side; cloud++)
        suns += clamp(stars->pending_suns[cloud], 0, most);
    return suns;
}

/* Each cloud rounds up by less than one star. */
uint32_t gate_most_lots(const stars_settings *settings, double draws_owed, double total_mass)
{
    if (settings->drawn_stars == 0) return 0;
    const double clouds = stars_clouds(settings);
    const double suns =
        SUM_MARGIN * total_mass * settings->set_aside_share / settings->cells_per_sun;
    return (uint32_t)min_f64(clouds + 1 + draws_owed + suns / imf_mean(false),
                             MOST_CLOUD_LOTS * clouds);
}

static bool is_metal_free(const stars *stars, const matter *matter, uint32_t cloud, uint32_t tick)
{
    const double room = stars->settings.metal_free_below - stars->totals.background_metals;
    return room > 0 && gas_metals(matter, gas_cloud_at(matter, cloud, tick)) < room;
}

/* Rounds by a phase of the cloud's own, so that the expected count is exact at every moment and
 * for any length of tick. Waiting until each star is affordable would favour light ones. */
static uint32_t stars_due(double pending_suns, double mean_suns, double phase)
{
    return (uint32_t)clamp(pending_suns / mean_suns + phase, 0, MOST_STARS);
}

/* Each drawn star stands for a whole population, so the yield is that population's. */
static void make_metals(stars *stars, uint32_t index, const cloud *sums, bool metal_free,
                        band_tally *tally)
{
    const stars_settings *settings = &stars->settings;
    const double cells = settings->yield[metal_free] * settings->set_aside_share * sums->cold_gas;
    const double kept = (1 - settings->background_share) * cells / sums->gas;
    stars->pending_metals[index] = (float)min_f64(stars->pending_metals[index] + kept, 1);
    tally->metal_cells += settings->background_share * cells;
}

static cloud_draw set_gas_aside(stars *stars, uint32_t index, const cloud *sums, bool metal_free,
                                double phase)
{
    const double mean = imf_mean(metal_free);
    const double cold_suns = sums->cold_gas / stars->settings.cells_per_sun;
    /* Refused lots come back here, and must not pile up past all that the cloud has. */
    const double pending = min_f64(
        stars->pending_suns[index] + stars->settings.set_aside_share * cold_suns, cold_suns + mean);
    const uint32_t due = stars_due(pending, mean, phase);
    stars->pending_suns[index] = pending - due * mean;
    return (cloud_draw){index, due, metal_free};
}

/* The clouds take turns, since mixing touches every record of a cloud. */
static void mix_metals(stars *stars, matter *matter, uint32_t band, uint32_t tick)
{
    const uint32_t side = stars->settings.cloud_side, period = stars->settings.mixing_ticks;
    for (uint32_t column = (tick + band) % period; column < side; column += period) {
        const uint32_t cloud = band * side + column;
        if (stars->pending_metals[cloud] == 0) continue;
        gas_enrich(matter, bodies_in_cloud(matter, cloud), stars->pending_metals[cloud]);
        stars->pending_metals[cloud] = 0;
    }
}

void gate_plan_band(stars *stars, matter *matter, uint32_t band, uint32_t tick)
{
    const uint32_t side = stars->settings.cloud_side;
    const random_key phases = random_key_for(stars->settings.seed, RANDOM_STAR_COUNT);
    band_tally tally = {0};
    mix_metals(stars, matter, band, tick);

    for (uint32_t index = band * side; index < (band + 1) * side; index++) {
        const cloud *sums = cloud_sums(matter, index);
        tally.gas += sums->gas;
        tally.cold_gas += sums->cold_gas;
        if (!gate_is_passed(stars, sums)) continue;
        tally.wakes_wells |= feeding_has_sleepers(matter, index);
        if (stars->settings.drawn_stars == 0) continue;

        const bool metal_free = is_metal_free(stars, matter, index, tick);
        make_metals(stars, index, sums, metal_free, &tally);
        const cloud_draw draw =
            set_gas_aside(stars, index, sums, metal_free, random_unit(phases, index));
        stars->draws[band * side + tally.draws] = draw;
        tally.draws += draw.stars > 0;
        tally.lots += min_u32(draw.stars, MOST_CLOUD_LOTS);
    }
    stars->tallies[band] = tally;
}
