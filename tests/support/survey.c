/* Measuring a whole run. */
#include "support/survey.h"

#include "support/testing.h"
#include "support/universes.h"

#include <stdio.h>

enum { PATCH_CELLS = 4 };
static const double SOLAR_METALS = 0.0134;
static const double EARLY_GYR = 1.5;

static double feeding_share(const bpt_stats *stats)
{
    return stats->wells ? (double)stats->wells_feeding / stats->wells : 0;
}

static void step_and_audit(bpt_universe *universe, survey *survey)
{
    assert_ok(bpt_universe_step(universe, 1));
    const double gap = fabs(ledger_gap(universe));
    if (gap > survey->ledger_gap || isnan(gap)) survey->ledger_gap = gap;
}

static void follow_life(bpt_universe *universe, survey *survey, galaxy_watch *watch)
{
    const uint32_t ticks = survey->scale.life_ticks;
    bpt_stats before = stats_of(universe);
    uint32_t kinds = 0;
    survey->first_star = INFINITY;

    for (uint32_t lived = 1; lived <= ticks; lived++) {
        step_and_audit(universe, survey);
        const bpt_stats now = stats_of(universe);
        const double age = (double)lived / ticks;
        survey->born_in_tenth[(lived - 1) * TENTHS / ticks] +=
            (double)(now.stars_born - before.stars_born);
        if (now.stars_born > 0) survey->first_star = fmin(survey->first_star, age);
        if (now.metal_free_stars_born > before.metal_free_stars_born)
            survey->last_metal_free_star = age;
        if (lived == ticks / 5) survey->feeding_at_a_fifth = feeding_share(&now);
        for (int kind = 0; kind < BPT_KIND_COUNT; kind++) kinds |= (now.kinds[kind] > 0U) << kind;
        if (watch && lived % BPT_TICKS_PER_FLIP == 0) galaxy_watch_flip(watch, universe);
        before = now;
    }
    survey->feeding_at_the_end = feeding_share(&before);
    survey->kinds_seen = (uint32_t)__builtin_popcount(kinds);
}

static int descending(const void *a, const void *b)
{
    return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

static size_t bin_of(double share, size_t bins)
{
    return (size_t)fmin(share * (double)bins, (double)bins - 1);
}

static void map_matter(const bpt_universe *universe, survey *survey)
{
    const size_t side = survey->scale.side / PATCH_CELLS;
    double *patches = calloc(side * side, sizeof *patches);
    size_t count;
    bpt_body *bodies = bodies_of(universe, &count);
    double full;
    assert_ok(bpt_config_get_number(bpt_universe_config(universe), "full", &full));

    double mass = 0;
    for (size_t i = 0; i < count; i++) mass += bodies[i].mass;
    for (const bpt_body *body = bodies; body < bodies + count; body++) {
        const double row =
            body->tube + survey->scale.eccentricity * sin(2 * M_PI * body->tube) / (2 * M_PI);
        patches[bin_of(row, side) * side + bin_of(body->ring, side)] += body->mass / mass;
        survey->bands[bin_of(row, TUBE_BANDS)] += TUBE_BANDS * body->mass / mass;
        survey->full_bodies += body->mass > full;
    }
    const double patch_count = (double)(side * side);
    for (size_t i = 0; i < side * side; i++)
        survey->contrast += pow(patches[i] * patch_count - 1, 2) / patch_count;
    survey->contrast = sqrt(survey->contrast);
    qsort(patches, side * side, sizeof *patches, descending);
    for (size_t i = 0; i < side * side / TENTHS; i++) survey->densest_tenth += patches[i];
    free(bodies);
    free(patches);
}

static void read_history(const bpt_universe *universe, survey *survey)
{
    const uint32_t ticks = survey->scale.life_ticks, tenth = (ticks + TENTHS - 1) / TENTHS;
    bpt_history_row *rows = calloc(ticks, sizeof *rows);
    bpt_universe_history(universe, rows, ticks);
    double window = 0, busiest = 0;
    for (uint32_t i = 0; i < ticks; i++) {
        window +=
            (double)rows[i].stars_born - (i >= tenth ? (double)rows[i - tenth].stars_born : 0);
        if (rows[i].age_gyr <= EARLY_GYR)
            survey->formed_early += rows[i].suns_formed / survey->end.suns_formed;
        if (i + 1 < tenth || window <= busiest) continue;
        busiest = window;
        survey->peak_gyr = rows[i].age_gyr - tenth * survey->scale.gyr_per_tick / 2;
    }
    survey->last_over_peak = window / busiest;
    free(rows);
}

static int by_metals(const void *a, const void *b)
{
    const float one = ((const bpt_lot *)a)->metals, other = ((const bpt_lot *)b)->metals;
    return (one > other) - (one < other);
}

/* A star that was torn apart has no lot, and is the heaviest kind. */
static void read_lots(const bpt_universe *universe, survey *survey)
{
    const size_t count = bpt_universe_lots(universe, NULL, 0);
    bpt_lot *lots = calloc(count + 1, sizeof *lots);
    bpt_universe_lots(universe, lots, count);
    qsort(lots, count, sizeof *lots, by_metals);
    const uint32_t halfway = bpt_universe_milestone_tick(universe, BPT_MILESTONE_FINAL_WELL) -
                             survey->scale.life_ticks / 2;
    double late = 0, torn_apart = (double)survey->end.stars_born;
    for (const bpt_lot *lot = lots; lot < lots + count; lot++) {
        torn_apart -= lot->count;
        survey->stars_a_draw += (double)lot->count * lot->count / (double)survey->end.stars_born;
        late += lot->born_tick > halfway ? lot->count : 0;
        survey->most_metals = lot->metals / SOLAR_METALS;
        for (int i = 0; i < HEAVY_CLASSES; i++)
            survey->heavy_born[i] += lot->birth_mass > HEAVY_SUNS[i] ? lot->count : 0;
    }
    double below = 0;
    for (const bpt_lot *lot = lots; lot < lots + count && below < late / 2; lot++) {
        below += lot->born_tick > halfway ? lot->count : 0;
        survey->late_metals = lot->metals / SOLAR_METALS;
    }
    survey->torn_apart = torn_apart;
    const double metal_free = (double)survey->end.metal_free_stars_born;
    for (int i = 0; i < HEAVY_CLASSES; i++) {
        survey->heavy_born[i] += torn_apart;
        survey->heavy_due[i] = metal_free * (1 - bpt_law_imf_cumulative(HEAVY_SUNS[i], true)) +
                               ((double)survey->end.stars_born - metal_free) *
                                   (1 - bpt_law_imf_cumulative(HEAVY_SUNS[i], false));
    }
    free(lots);
}

static survey survey_with(const char *settings, uint32_t seed, bool every_tick)
{
    char seeded[256];
    snprintf(seeded, sizeof seeded, "seed=%u %s", seed, settings);
    const bpt_host host = bpt_host_default();
    bpt_universe *universe = universe_on(&host, seeded);
    survey survey = {.scale = scale_of(universe)};
    galaxy_watch watch = {0};

    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_PHYSICAL_NOVA));
    const double first_bodies = stats_of(universe).bodies;
    if (every_tick) follow_life(universe, &survey, *settings ? NULL : &watch);
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_RETURNED));
    survey.end = stats_of(universe);
    survey.bodies_left = survey.end.bodies / first_bodies;
    map_matter(universe, &survey);
    read_history(universe, &survey);
    read_lots(universe, &survey);
    survey.galaxies = galaxy_survey_of(&watch, universe);
    do step_and_audit(universe, &survey);
    while (every_tick && bpt_universe_epoch(universe) != BPT_EPOCH_DISSIPATED);
    bpt_universe_destroy(universe);
    return survey;
}

survey survey_run(const char *settings, uint32_t seed)
{
    return survey_with(settings, seed, true);
}

survey survey_quickly(const char *settings, uint32_t seed)
{
    return survey_with(settings, seed, false);
}

double born_over_drawn(const survey *survey)
{
    return (double)survey->end.stars_born / survey->scale.drawn_stars;
}
