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

/* Shares of the full rate: of gas with next to no metals, and of metal-free gas, whose giant stars
 * need no dust. */
static const double UNSHIELDED_SHARE = 0.02;
static const double METAL_FREE_SHARE = 0.08;

/* A cloud that is past the gate, in one tick. */
typedef struct collapse {
    uint32_t cloud;
    const cloud *sums;
    random_key chances;
    bool metal_free;
    double cells; /* The gas that it sets aside. */
} collapse;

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

/* The density is mass / (area a^3). Gas that only expands has a sound speed squared of 1 / a, so a
 * cancels; what is left is the heat of its infall, whose speed squared grows as a. Squaring the
 * condition takes the mass out of the root. */
double gate_of(const stars_settings *settings, double scale)
{
    if (settings->gravity == 0) return __builtin_inf();
    const double sound_speed =
        settings->sound_speed * exact_sqrt(1 + settings->infall_heating * scale * scale);
    const double jeans = jeans_mass(sound_speed, 1 / settings->cloud_area, settings->gravity);
    return jeans * jeans;
}

/* Each cloud carries over less than one star, and rounds up by less than another. */
uint32_t gate_most_lots(const stars_settings *settings, double total_mass)
{
    if (settings->drawn_stars == 0) return 0;
    const double clouds = stars_clouds(settings);
    const double suns =
        SUM_MARGIN * total_mass * settings->set_aside_share / settings->cells_per_sun;
    return (uint32_t)min_f64(2 * clouds + suns / imf_mean(false), MOST_CLOUD_LOTS * clouds);
}

static bool is_metal_free(const stars *stars, const matter *matter, uint32_t cloud, uint32_t tick)
{
    const double room = stars->settings.metal_free_below - stars->totals.background_metals;
    return room > 0 && !gas_holds_metals(matter, gas_cloud_at(matter, cloud, tick),
                                         room * cloud_sums(matter, cloud)->cold_gas);
}

/* One body's metals stand for its cloud's, and another's in the next tick: reading them all would
 * cost more than all else here. */
static uint32_t sample_body(const matter *matter, uint32_t cloud, uint64_t bits)
{
    const slot_range slots = bodies_in_cloud(matter, cloud);
    const float *gas = bodies_view(matter).gas;
    uint32_t slot = slots.begin + (uint32_t)((bits >> 32) * (slots.end - slots.begin) >> 32);
    while (gas[slot] == 0) slot = slot + 1 < slots.end ? slot + 1 : slots.begin;
    return body_member(matter, slot);
}

/* Dust shields the molecules that stars form from, and dust is made of metals. */
static double shielded_share(const stars_settings *settings, double metals)
{
    if (settings->shielding_metals == 0) return 1;
    return min_f64(UNSHIELDED_SHARE + (1 - UNSHIELDED_SHARE) * metals / settings->shielding_metals,
                   1);
}

static collapse collapse_of(const stars *stars, const matter *matter, cloud_draw listed,
                            random_key key, uint32_t tick)
{
    const cloud *sums = cloud_sums(matter, listed.cloud);
    const bool metal_free = is_metal_free(stars, matter, listed.cloud, tick);
    const double metals = body_record_of(matter, listed.sample)->metals +
                          stars->pending_metals[listed.cloud] + stars->totals.background_metals;
    const double share = metal_free ? METAL_FREE_SHARE : shielded_share(&stars->settings, metals);
    return (collapse){listed.cloud, sums, random_key_of(key, listed.cloud), metal_free,
                      share * stars->settings.set_aside_share * sums->cold_gas};
}

/* Rounds at random, so that the expected count is exact. Waiting until each star is affordable
 * would favour light ones. */
static uint32_t stars_due(double suns, bool metal_free, double chance)
{
    return (uint32_t)clamp(suns / imf_mean(metal_free) + chance, 0, MOST_STARS);
}

/* Each drawn star stands for a whole population, so the yield is that population's. */
static void make_metals(stars *stars, const collapse *now, band_tally *tally)
{
    const stars_settings *settings = &stars->settings;
    const uint32_t index = now->cloud;
    const double cells = settings->yield * now->cells;
    const double kept = (1 - settings->background_share) * cells / now->sums->gas;
    stars->pending_metals[index] = (float)min_f64(stars->pending_metals[index] + kept, 1);
    tally->metal_cells += settings->background_share * cells;
}

/* What is not drawn is carried over. A cloud always rounds by the same chance, or shorter ticks
 * would give it more tries at the same gas. Metal-free gas carries nothing over: the clouds that
 * drew no giant would spend it all again once enriched. */
static uint32_t draw_on(stars *stars, const collapse *now, uint32_t tick)
{
    const uint32_t index = now->cloud;
    const double cold_suns = now->sums->cold_gas / stars->settings.cells_per_sun;
    const double suns = now->cells / stars->settings.cells_per_sun;
    if (now->metal_free) return stars_due(suns, true, random_unit(now->chances, tick));

    /* Refused lots come back here, and must not pile up past all that the cloud has. */
    const double pending = min_f64(stars->pending_suns[index] + suns, cold_suns + imf_mean(false));
    const uint32_t due = stars_due(pending, false, random_unit(now->chances, 0));
    stars->pending_suns[index] = pending - due * imf_mean(false);
    return due;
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

/* Lists a band's clouds that are past the gate, and sums its gas. Returns how many there are. */
static uint32_t list_collapses(const stars *stars, const matter *matter, uint32_t band,
                               cloud_draw *list, band_tally *tally)
{
    const uint32_t side = stars->settings.cloud_side;
    uint32_t count = 0;
    for (uint32_t index = band * side; index < (band + 1) * side; index++) {
        const cloud *sums = cloud_sums(matter, index);
        tally->gas += sums->gas;
        tally->cold_gas += sums->cold_gas;
        list[count].cloud = index;
        count += gate_is_passed(stars, sums);
    }
    return count;
}

void gate_plan_band(stars *stars, matter *matter, uint32_t band, uint32_t tick)
{
    const random_key key = random_key_for(stars->settings.seed, RANDOM_STAR_COUNT);
    const random_key samples = random_key_of(key, ~(uint64_t)tick);
    cloud_draw *draws = stars->draws + (size_t)band * stars->settings.cloud_side;
    band_tally tally = {0};
    uint32_t count = list_collapses(stars, matter, band, draws, &tally);
    for (uint32_t i = 0; i < count && tick % BPT_TICKS_PER_FLIP == 1; i++)
        tally.wakes_wells |= feeding_has_sleepers(matter, draws[i].cloud);
    if (stars->settings.drawn_stars == 0) count = 0;

    for (uint32_t i = 0; i < count; i++) {
        draws[i].sample = sample_body(matter, draws[i].cloud, random_bits(samples, draws[i].cloud));
        body_prefetch_record(matter, draws[i].sample);
    }
    mix_metals(stars, matter, band, tick);
    for (uint32_t i = 0; i < count; i++) {
        const collapse now = collapse_of(stars, matter, draws[i], key, tick);
        make_metals(stars, &now, &tally);
        const uint32_t due = draw_on(stars, &now, tick);
        draws[tally.draws] =
            (cloud_draw){.cloud = now.cloud, .stars = due, .metal_free = now.metal_free};
        tally.draws += due > 0;
        tally.lots += min_u32(due, MOST_CLOUD_LOTS);
    }
    stars->tallies[band] = tally;
}
