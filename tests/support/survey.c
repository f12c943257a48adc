/* Measuring a whole run. */
#include "support/survey.h"

#include "support/testing.h"
#include "support/universes.h"

#include <stdio.h>

enum { PATCH_CELLS = 4 };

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

static void follow_life(bpt_universe *universe, survey *survey)
{
    const uint32_t ticks = survey->scale.life_ticks;
    bpt_stats before = stats_of(universe);
    const double first_bodies = before.bodies;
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
        before = now;
    }
    survey->feeding_at_the_end = feeding_share(&before);
    survey->kinds_seen = (uint32_t)__builtin_popcount(kinds);
    survey->bodies_left = before.bodies / first_bodies;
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
    qsort(patches, side * side, sizeof *patches, descending);
    for (size_t i = 0; i < side * side / TENTHS; i++) survey->densest_tenth += patches[i];
    free(bodies);
    free(patches);
}

survey survey_run(const char *settings, uint32_t seed)
{
    char seeded[256];
    snprintf(seeded, sizeof seeded, "seed=%u %s", seed, settings);
    const bpt_host host = bpt_host_default();
    bpt_universe *universe = universe_on(&host, seeded);
    survey survey = {.scale = scale_of(universe)};

    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_PHYSICAL_NOVA));
    follow_life(universe, &survey);
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_RETURNED));
    survey.end = stats_of(universe);
    map_matter(universe, &survey);
    while (bpt_universe_epoch(universe) != BPT_EPOCH_DISSIPATED) step_and_audit(universe, &survey);
    bpt_universe_destroy(universe);
    return survey;
}

double born_over_drawn(const survey *survey)
{
    return (double)survey->end.stars_born / survey->scale.drawn_stars;
}
