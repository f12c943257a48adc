/* The gate, and the drawing of stars in lots.
 *
 * A tick has three passes. The first decides how many stars each cloud is due. The second draws
 * them and takes their gas, which touches each cloud alone and so runs in parallel. The third
 * enters the lots, in the order of the clouds. */
#include "stars/form.h"

#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "core/math/random.h"
#include "matter/feeding.h"
#include "matter/gas.h"
#include "stars/imf.h"
#include "stars/law_range.h"
#include "stars/light.h"
#include "stars/lots.h"

#include <math.h>

/* For one cloud in one tick. */
enum { MOST_LOTS = 48, MOST_STARS = 1 << 30 };
enum { MASS_BINS_PER_DECADE = 20 };
/* Enough work to be worth handing to another thread. */
enum { CLOUDS_PER_TASK = 24 };
enum { DRAWS_AHEAD = 3 };

/* Covers the rounding in the clouds' single-precision sums. */
static const double SUM_MARGIN = 1.01;

typedef struct forming {
    stars *stars;
    matter *matter;
    uint32_t tick;
    uint32_t draw_count;
    random_key mass_key, host_key;
} forming;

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
double form_gate(const stars_settings *settings)
{
    if (settings->gravity == 0) return __builtin_inf();
    const double jeans =
        jeans_mass(settings->sound_speed, 1 / settings->cloud_area, settings->gravity);
    return jeans * jeans;
}

static bool passes_gate(const stars *stars, double mass, double cold_gas)
{
    return cold_gas * cold_gas * mass > stars->gate;
}

double stars_formation_rate(const stars *stars, double mass, double cold_gas)
{
    const stars_settings *settings = &stars->settings;
    if (settings->drawn_stars == 0 || !passes_gate(stars, mass, cold_gas)) return 0;
    return cold_gas / (settings->depletion_gyr * settings->cells_per_sun);
}

/* The share of its cold gas that a cloud past the gate sets aside in a tick. */
static double share_set_aside(const stars_settings *settings)
{
    return settings->gyr_per_tick / settings->depletion_gyr;
}

/* What a cloud's pending gas would draw if it were enriched by then. */
static double suns_owed(double pending_suns, double mean_suns)
{
    return clamp(pending_suns, 0, MOST_LOTS * mean_suns);
}

double form_draws_owed(const stars *stars)
{
    const double mean = imf_mean(false);
    double suns = 0;
    for (uint32_t cloud = 0; cloud < stars->settings.clouds; cloud++)
        suns += suns_owed(stars->pending_suns[cloud], mean);
    return suns / mean;
}

/* Each cloud rounds up by less than one star. */
uint32_t form_most_draws(const stars_settings *settings, double draws_owed, double total_mass)
{
    if (settings->drawn_stars == 0) return 0;
    const double suns =
        SUM_MARGIN * total_mass * share_set_aside(settings) / settings->cells_per_sun;
    return (uint32_t)min_f64(settings->clouds + 1 + draws_owed + suns / imf_mean(false),
                             (double)MOST_LOTS * settings->clouds);
}

/* Rounds at random so that the expected count is exact; waiting until each star is affordable
 * would favour light ones. */
static uint32_t stars_due(double pending_suns, double mean_suns, double chance)
{
    return (uint32_t)min_f64(pending_suns / mean_suns + chance, MOST_STARS);
}

static bool is_metal_free(const forming *forming, uint32_t cloud)
{
    const stars *stars = forming->stars;
    const double room = stars->settings.metal_free_below - stars->totals.background_metals;
    return room > 0 &&
           gas_metals(forming->matter, gas_cloud_at(forming->matter, cloud, forming->tick)) < room;
}

static cloud_draw plan_draw(const forming *forming, uint32_t cloud, random_key count_key,
                            uint32_t room)
{
    cloud_draw draw = {.cloud = cloud};
    double *pending_suns = &forming->stars->pending_suns[cloud];
    if (*pending_suns <= 0 || room == 0) return draw;

    draw.metal_free = is_metal_free(forming, cloud);
    const double mean = imf_mean(draw.metal_free);
    draw.stars = stars_due(*pending_suns, mean, random_unit(count_key, cloud));
    draw.lots = min_u32(draw.stars, min_u32(MOST_LOTS, room));
    *pending_suns -= draw.stars * mean;
    return draw;
}

static void plan_draws(forming *forming, events *events)
{
    stars *stars = forming->stars;
    const stars_settings *settings = &stars->settings;
    const double suns_per_cold_cell = share_set_aside(settings) / settings->cells_per_sun;
    const random_key count_key =
        random_key_of(random_key_for(settings->seed, RANDOM_STAR_COUNT), forming->tick);
    uint32_t next_lot = stars->totals.lots;
    /* Holding to the bound keeps it firm even if the clouds' sums and the ledger disagree. */
    const matter_totals *ledger = &forming->matter->totals;
    const uint32_t end_lot =
        next_lot + form_most_draws(settings, stars->draws_owed, ledger->initial + ledger->added);
    double field_gas = 0;

    for (uint32_t i = 0; i < settings->clouds; i++) {
        const cloud *sums = cloud_sums(forming->matter, i);
        field_gas += sums->gas;
        if (!passes_gate(stars, sums->mass, sums->cold_gas)) continue;
        feeding_wake(forming->matter, i, events);

        if (settings->drawn_stars == 0) {
            /* The clouds take turns, each once a flip. */
            if ((i + forming->tick) % BPT_TICKS_PER_FLIP == 0)
                stars->draws[forming->draw_count++] = (cloud_draw){.cloud = i};
            continue;
        }
        stars->pending_suns[i] += sums->cold_gas * suns_per_cold_cell;
        cloud_draw draw = plan_draw(forming, i, count_key, end_lot - next_lot);
        if (draw.stars == 0) continue;
        draw.first_lot = next_lot;
        next_lot += draw.lots;
        stars->draws[forming->draw_count++] = draw;
    }
    stars->field_gas = field_gas;
}

static uint32_t pick_host(const forming *forming, uint32_t cloud, gas_cloud gas, uint32_t lot)
{
    const double share = random_unit(random_key_of(forming->host_key, cloud), lot);
    return gas_pick(forming->matter, gas, share);
}

/* Without stars, a well still gets its share of the gas that would have made them in a flip. */
static void feed_starless_well(const forming *forming, uint32_t cloud)
{
    matter *matter = forming->matter;
    const stars_settings *settings = &forming->stars->settings;
    const gas_cloud gas = gas_cloud_at(matter, cloud, forming->tick);
    const uint32_t well = feeding_central_well(matter, cloud);
    if (well == VACANT || !gas_line_up(matter, gas)) return;

    const double cells = settings->well_share * BPT_TICKS_PER_FLIP * share_set_aside(settings) *
                         cloud_sums(matter, cloud)->cold_gas;
    const uint32_t host = pick_host(forming, cloud, gas, 0);
    if (gas_gather(matter, gas, host, cells)) gas_store(matter, host, cells, well);
}

/* Turns gas that the host has gathered into stars. */
static lot bear_lot(const forming *forming, uint32_t host, uint32_t count, float suns,
                    bool metal_free)
{
    const stars *stars = forming->stars;
    matter *matter = forming->matter;
    const uint32_t member = body_member(matter, host);
    const double metals = body_record_of(matter, member)->metals + stars->totals.background_metals;
    return (lot){.cells = gas_lock(matter, host, stars->settings.cells_per_sun * suns * count),
                 .birth_suns = suns,
                 .metals = (float)min_f64(metals, 1),
                 .count = count,
                 .member = member,
                 .born_tick = forming->tick,
                 .kind = (uint8_t)light_class(suns),
                 .metal_free = metal_free,
                 .mass_bin = (int16_t)floor(MASS_BINS_PER_DECADE * exact_log10(suns) + 0.5)};
}

/* Leaves in `draw->lots` the number that the cloud could afford. */
static void draw_lots(const forming *forming, cloud_draw *draw)
{
    stars *stars = forming->stars;
    matter *matter = forming->matter;
    const gas_cloud gas = gas_cloud_at(matter, draw->cloud, forming->tick);
    const bool has_gas = gas_line_up(matter, gas);
    const uint32_t well = feeding_central_well(matter, draw->cloud);
    const double well_share = well == VACANT ? 0 : stars->settings.well_share;
    const random_key mass_key = random_key_of(forming->mass_key, draw->cloud);
    uint32_t afforded = 0;

    for (uint32_t i = 0; i < draw->lots; i++) {
        const uint32_t count = draw->stars / draw->lots + (i < draw->stars % draw->lots);
        const float suns = (float)imf_quantile(random_unit(mass_key, i), draw->metal_free);
        const double cells = stars->settings.cells_per_sun * suns * count;
        const uint32_t host = has_gas ? pick_host(forming, draw->cloud, gas, i) : VACANT;
        if (host == VACANT || !gas_gather(matter, gas, host, cells * (1 + well_share))) {
            stars->pending_suns[draw->cloud] += count * imf_mean(draw->metal_free);
            continue;
        }
        if (well != VACANT) gas_store(matter, host, cells * well_share, well);
        stars->lots[draw->first_lot + afforded++] =
            bear_lot(forming, host, count, suns, draw->metal_free);
    }
    draw->lots = afforded;
}

static void draw_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const forming *forming = context;
    const uint32_t end = min_u32((task + 1) * CLOUDS_PER_TASK, forming->draw_count);
    for (uint32_t i = task * CLOUDS_PER_TASK; i < end; i++) {
        cloud_draw *draw = &forming->stars->draws[i];
        if (draw->stars > 0)
            draw_lots(forming, draw);
        else
            feed_starless_well(forming, draw->cloud);
    }
}

static void count_birth(stars *stars, const lot *newborn)
{
    stars_totals *totals = &stars->totals;
    const double suns = newborn->cells / stars->settings.cells_per_sun;
    if (totals->born == 0) totals->first_star_tick = newborn->born_tick;
    totals->born += newborn->count;
    totals->suns_formed += suns;
    if (newborn->metal_free) {
        totals->metal_free_born += newborn->count;
        totals->metal_free_suns_formed += suns;
    }
}

/* Hosts lie scattered among the members. */
static void fetch_hosts(const forming *forming, const cloud_draw *draw)
{
    for (uint32_t k = 0; k < draw->lots; k++) {
        const uint32_t member = forming->stars->lots[draw->first_lot + k].member;
        __builtin_prefetch(&forming->stars->first_lot[member]);
        body_prefetch_slot(forming->matter, member);
    }
}

/* The list grows no faster than the drawn lots are read, so none is overwritten before its turn. */
static void enter_births(const forming *forming, events *events)
{
    stars *stars = forming->stars;
    const uint32_t too_old = lots_before_tempo(stars, forming->tick);
    for (uint32_t i = 0; i < forming->draw_count; i++) {
        const cloud_draw *draw = &stars->draws[i];
        if (i + DRAWS_AHEAD < forming->draw_count) fetch_hosts(forming, draw + DRAWS_AHEAD);
        for (uint32_t k = 0; k < draw->lots; k++) {
            const lot newborn = stars->lots[draw->first_lot + k];
            count_birth(stars, &newborn);
            lot_report(&newborn, BPT_EVENT_STARS_BORN, forming->matter, events);
            lot_add(stars, newborn, too_old);
        }
    }
}

void stars_form(stars *stars, matter *matter, const expansion_step *step, const workers *workers,
                events *events)
{
    const uint64_t seed = stars->settings.seed;
    forming forming = {
        .stars = stars,
        .matter = matter,
        .tick = step->tick,
        .mass_key = random_key_of(random_key_for(seed, RANDOM_STAR_MASS), step->tick),
        .host_key = random_key_of(random_key_for(seed, RANDOM_STAR_HOST), step->tick)};

    lots_follow_mergers(stars, matter, workers);
    plan_draws(&forming, events);
    workers_run(workers, (forming.draw_count + CLOUDS_PER_TASK - 1) / CLOUDS_PER_TASK, draw_task,
                &forming);
    enter_births(&forming, events);
    stars->draws_owed = form_draws_owed(stars);
}
