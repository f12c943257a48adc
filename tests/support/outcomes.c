/* The outcomes and their bands. Each stands against a way in which a run can fail in silence. */
#include "support/outcomes.h"

#include "support/survey.h"

#include <math.h>
#include <stdio.h>

static const double MOST_LEDGER_GAP = 1e-6;

/* Each is taken over `runs`, with `run` standing for one of them. */
#define OVER_RUNS(start, combine)                                                                  \
    __extension__({                                                                                \
        double so_far = (start);                                                                   \
        for (const survey *run = runs; run < runs + OUTCOME_SEEDS; run++) so_far = (combine);      \
        so_far;                                                                                    \
    })
#define MEAN(value) OVER_RUNS(0, so_far + (double)(value) / OUTCOME_SEEDS)
#define LEAST(value) OVER_RUNS(INFINITY, fmin(so_far, (double)(value)))
#define MOST(value) OVER_RUNS(-INFINITY, (value) <= so_far || isnan(so_far) ? so_far : (value))

static int peak_tenth(const survey *run)
{
    int peak = 0;
    for (int tenth = 1; tenth < TENTHS; tenth++)
        if (run->born_in_tenth[tenth] > run->born_in_tenth[peak]) peak = tenth;
    return peak;
}

static double stars_born(const survey *runs)
{
    return MEAN(run->end.stars_born);
}

static void judge_star_formation(const survey *runs, const survey *without_feedback, verdict *judge)
{
    judge("stars born over drawn stars", MEAN(born_over_drawn(run)), 0.85, 1.15);
    judge("first star, share of the life", MEAN(run->first_star), 0, 0.1);
    judge("peak of star formation, share of the life", MEAN((peak_tenth(run) + 0.5) / TENTHS), 0.1,
          0.45);
    judge("last tenth's star formation over the busiest's", MEAN(run->last_over_peak), 0, 0.35);
    judge("middle of the busiest tenth by stars born, Gyr", MEAN(run->peak_gyr), 3, 4.2);
    judge("share of the mass formed by 1.5 Gyr", MEAN(run->formed_early), 0, 0.06);
    judge("stars born with feedback off, over on", stars_born(without_feedback) / stars_born(runs),
          1.1, INFINITY);
}

static void judge_web(const survey *runs, verdict *judge)
{
    double unevenness = 0;
    for (int band = 0; band < TUBE_BANDS; band++)
        unevenness = fmax(unevenness, fabs(MEAN(run->bands[band]) - 1));
    judge("mass in the densest tenth of patches", MEAN(run->densest_tenth), 0.58, 1);
    judge("worst band round the tube, off even by", unevenness, 0, 0.2);
    judge("share of bodies left", MEAN(run->bodies_left), 0.35, 0.75);
    judge("bodies above full", MEAN(run->full_bodies), 10, INFINITY);
}

static void judge_wells(const survey *runs, verdict *judge)
{
    const double early = MEAN(run->feeding_at_a_fifth);
    judge("share of wells feeding at a fifth of the life", early, 0.01, 0.2);
    judge("share of wells feeding at the end", MEAN(run->feeding_at_the_end), 0,
          nextafter(early, 0));
}

static void judge_populations(const survey *runs, verdict *judge)
{
    judge("metal-free stars", MEAN(run->end.metal_free_stars_born), 1, INFINITY);
    judge("their share of the mass formed",
          MEAN(run->end.metal_free_suns_formed / run->end.suns_formed), 0, 0.15);
    judge("the last of them in any seed, share of the life", MOST(run->last_metal_free_star), 0,
          0.5);
    judge("kinds of star and remnant seen, fewest in a seed", LEAST(run->kinds_seen),
          BPT_KIND_COUNT, BPT_KIND_COUNT);
    judge("mergers, fewest in a seed", LEAST(run->end.mergers), 1, INFINITY);
    judge("supernovae, fewest in a seed", LEAST(run->end.supernovae), 1, INFINITY);
    judge("planetary nebulae, fewest in a seed", LEAST(run->end.planetary_nebulae), 1, INFINITY);
}

/* A tenth, and three standard errors of the count. */
static void judge_heavy_stars(const survey *runs, verdict *judge)
{
    for (int i = 0; i < HEAVY_CLASSES; i++) {
        char what[64];
        const double due = MEAN(run->heavy_due[i]),
                     slack = 0.1 + 3 * sqrt(MEAN(run->stars_a_draw) / (OUTCOME_SEEDS * due));
        snprintf(what, sizeof what, "stars born above %g Suns, over those due", HEAVY_SUNS[i]);
        judge(what, MEAN(run->heavy_born[i]) / due, 1 - slack, 1 + slack);
    }
}

static void judge_metals(const survey *runs, verdict *judge)
{
    judge("median metals of the second half's stars, solar", MEAN(run->late_metals), 0.3, 2);
    judge("most metals of any star in any seed, solar", MOST(run->most_metals), 0, 6);
}

static void judge_galaxies(const survey *runs, verdict *judge)
{
    const double mostly_bulge = MEAN(run->galaxies.mostly_bulge);
    judge("galaxies with stars", MEAN(run->galaxies.with_stars), 80, 300);
    judge("their share of the stars' mass", MEAN(run->galaxies.star_share), 0.75, 1);
    judge("well to its stars' centroid, median, cells", MEAN(run->galaxies.well_offset), 0, 0.5);
    judge("radius of half the stars, median, cells", MEAN(run->galaxies.radius), 0.3, 2);
    judge("mergers of galaxies", MEAN(run->galaxies.mergers), 1, INFINITY);
    judge("major ones", MEAN(run->galaxies.major_mergers), 1, INFINITY);
    judge("bodies kept from flip to flip, 1st percentile", MEAN(run->galaxies.bodies_kept), 0.9, 1);
    judge("share that are mostly bulge", mostly_bulge, 0.04, 0.4);
    judge("the same among the heaviest quarter", MEAN(run->galaxies.heavy_mostly_bulge),
          mostly_bulge, 1);
    for (bpt_morphology shape = 0; shape < BPT_MORPHOLOGY_COUNT; shape++) {
        char what[64];
        snprintf(what, sizeof what, "share that are %s", bpt_morphology_name(shape));
        judge(what, MEAN(run->galaxies.morphologies[shape]), 0.04, 0.5);
    }
    judge("share that read as forming no stars", MEAN(run->galaxies.idle_share), 0, 0.4);
    judge("share of the Tempos that end with a quasar", MEAN(run->galaxies.quasar_tempos), 0.5, 1);
}

static void judge_ledger(const survey *runs, verdict *judge)
{
    judge("gap in the ledger, worst tick of any seed", MOST(run->ledger_gap), 0, MOST_LEDGER_GAP);
}

void judge_default_universe(uint32_t first_seed, verdict *judge)
{
    survey runs[OUTCOME_SEEDS];
    survey without_feedback[OUTCOME_SEEDS];
    for (uint32_t i = 0; i < OUTCOME_SEEDS; i++) {
        runs[i] = survey_run("", first_seed + i);
        without_feedback[i] = survey_quickly("feedback=false", first_seed + i);
    }
    judge_star_formation(runs, without_feedback, judge);
    judge_web(runs, judge);
    judge_wells(runs, judge);
    judge_populations(runs, judge);
    judge_heavy_stars(runs, judge);
    judge_metals(runs, judge);
    judge_galaxies(runs, judge);
    judge_ledger(runs, judge);
}

static void survey_seeds(survey *runs, const char *settings, const char *more, uint32_t first_seed)
{
    char all[256];
    snprintf(all, sizeof all, "%s %s", settings, more);
    for (uint32_t i = 0; i < OUTCOME_SEEDS; i++) runs[i] = survey_quickly(all, first_seed + i);
}

void judge_tick_lengths(const char *settings, uint32_t first_seed, verdict *judge)
{
    static const char *const LIVES[] = {"life=64", "life=512"};
    survey runs[OUTCOME_SEEDS];
    survey_seeds(runs, settings, "life=128", first_seed);
    const double contrast = MEAN(run->contrast), born = stars_born(runs);
    for (int i = 0; i < 2; i++) {
        char what[64];
        survey_seeds(runs, settings, LIVES[i], first_seed);
        snprintf(what, sizeof what, "density contrast at %s, over life=128's", LIVES[i]);
        judge(what, MEAN(run->contrast) / contrast, 0.92, 1.08);
        snprintf(what, sizeof what, "stars born at %s, over life=128's", LIVES[i]);
        judge(what, stars_born(runs) / born, 0.92, 1.08);
    }
}

void judge_star_budgets(const char *settings, uint32_t first_seed, verdict *judge)
{
    survey runs[OUTCOME_SEEDS];
    survey_seeds(runs, settings, "star_budget=25000", first_seed);
    const double metals = MEAN(run->late_metals);
    survey_seeds(runs, settings, "star_budget=1e6", first_seed);
    judge("median metals at a million, over 25,000's", MEAN(run->late_metals) / metals, 1 / 1.6,
          1.6);
    judge("stars torn apart by pair instability, in all", OUTCOME_SEEDS * MEAN(run->torn_apart), 1,
          INFINITY);
    judge_metals(runs, judge);
    judge_heavy_stars(runs, judge);
}

void judge_even_universe(const char *settings, uint32_t seed, verdict *judge)
{
    char all[256];
    snprintf(all, sizeof all, "ripple_rms=0 %s", settings);
    judge("stars born without ripples", (double)survey_quickly(all, seed).end.stars_born, 0, 0);
}

void judge_config(const char *settings, uint32_t seed, verdict *judge)
{
    const survey run = survey_run(settings, seed);
    if (run.scale.drawn_stars > 0) {
        judge("stars born over drawn stars", born_over_drawn(&run), 0.5, 2);
    } else {
        judge("stars born", (double)run.end.stars_born, 0, 0);
        judge("bodies", run.end.bodies, 1, INFINITY);
        judge("woken wells", run.end.wells, 1, INFINITY);
    }
    judge("gap in the ledger, worst tick", run.ledger_gap, 0, MOST_LEDGER_GAP);
}
