/* The outcomes and their bands. Each stands against a way in which a run can fail in silence. */
#include "support/outcomes.h"

#include "support/survey.h"

#include <math.h>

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
    judge("stars born over drawn stars", MEAN(born_over_drawn(run)), 0.7, 1.4);
    judge("first star, share of the life", MEAN(run->first_star), 0, 0.1);
    judge("peak of star formation, share of the life", MEAN((peak_tenth(run) + 0.5) / TENTHS), 0.1,
          0.45);
    judge("last tenth's star formation over the peak's",
          MEAN(run->born_in_tenth[TENTHS - 1] / run->born_in_tenth[peak_tenth(run)]), 0, 0.7);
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
        without_feedback[i] = survey_run("feedback=false", first_seed + i);
    }
    judge_star_formation(runs, without_feedback, judge);
    judge_web(runs, judge);
    judge_wells(runs, judge);
    judge_populations(runs, judge);
    judge_ledger(runs, judge);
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
