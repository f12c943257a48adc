/* The slow checks of the physics. With no arguments it runs the usual cases; otherwise those
 * named. It exits 1 if a measurement is outside its band, and 2 on an unknown case. */
#include "report.h"
#include "support/gravity_checks.h"
#include "support/imf_check.h"
#include "support/lot_balance.h"
#include "support/outcomes.h"
#include "support/testing.h"

#include <bpt/laws.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static void report_error(const char *what, double error, double most)
{
    report(what, fabs(error), 0, most);
}

static void check_gravity(void)
{
    char what[64];
    report_heading("Growth: the share by which it misses theory");
    report_error("Zel'dovich pancake round the ring", pancake_error(6, false), 0.01);
    report_error("Zel'dovich pancake along the tube", pancake_error(6, true), 0.01);
    report_error("linear growth on the torus, hole 0.0061", curved_growth_error(6, 0.0061), 0.02);
    report_error("linear growth on the torus, hole 0.5", curved_growth_error(6, 0.5), 0.02);

    report_heading("Geodesics: the worst change in Clairaut's constant, over R v");
    report_error("hole 0.0061", clairaut_error(0.0061), 3e-5);
    report_error("hole 0.9", clairaut_error(0.9), 3e-5);

    report_heading("A point mass: the share by which its pull misses G m / d");
    for (int degrees = 0; degrees <= 120; degrees += 60) {
        for (int cells = 4; cells <= 8; cells *= 2) {
            snprintf(what, sizeof what, "%d degrees from the equator, %d cells off", degrees,
                     cells);
            report_error(what, point_mass_error(degrees / 360.0, cells), 0.02);
        }
    }

    report_heading("The Poisson solve on 256 x 256: rms error against double precision");
    report_error("flat", mesh_solve_error(256, 0, 0), 2e-5);
    report_error("hole 0.0061", mesh_solve_error(256, 0.0061, 0), 2e-5);
    report_error("hole 0.9", mesh_solve_error(256, 0.9, 0), 2e-5);

    report_heading("A bound clump with expansion off");
    const clump_drift drift = bound_clump_drift();
    report("crossing times", drift.crossings, 10, INFINITY);
    report_error("change in momentum, over mass times rms speed", drift.momentum, 1e-5);
    report_error("drift in energy, over the kinetic energy", drift.energy, 0.01);
}

static void check_draws(void)
{
    enum { DRAWS = 1000000 };
    static double suns[DRAWS];
    report_heading("A million draws: the Kolmogorov-Smirnov distance times 1,000");
    for (int metal_free = 0; metal_free <= 1; metal_free++) {
        assert_ok(bpt_law_sample_imf(1 + (uint64_t)metal_free, metal_free, suns, DRAWS));
        report(metal_free ? "metal-free" : "Kroupa", imf_misfit(suns, DRAWS, metal_free), 0,
               MOST_IMF_MISFIT);
    }
    /* Each is four standard errors. */
    report_heading("Mass of stars born over gas set aside");
    report("0.5 stars a cloud a tick, 260,000 draws", lot_balance(0.5, 512), 0.96, 1.04);
    report("4 stars a cloud a tick, a million draws", lot_balance(4, 256), 0.98, 1.02);
    report("200 stars a cloud a tick, a million draws", lot_balance(200, 21), 0.98, 1.02);
}

/* The defaults were tuned on seeds 1 to 20, so these are others. BPT_FIRST_SEED chooses more. */
static uint32_t first_seed(void)
{
    const char *chosen = getenv("BPT_FIRST_SEED");
    return chosen ? (uint32_t)strtoul(chosen, NULL, 10) : 101;
}

static void check_outcomes(void)
{
    for (uint32_t group = 0; group < 4; group++) {
        const uint32_t seed = first_seed() + group * OUTCOME_SEEDS;
        report_heading("The default universe, seeds %u to %u", seed, seed + OUTCOME_SEEDS - 1);
        judge_default_universe(seed, report);
    }
}

static void check_convergence(void)
{
    static const char *const EVEN[] = {"skin=flat", "skin=torus", "skin=flat bodies=50021"};
    for (uint32_t group = 0; group < 2; group++) {
        const uint32_t seed = first_seed() + group * OUTCOME_SEEDS;
        report_heading("Other lengths of tick, seeds %u to %u", seed, seed + OUTCOME_SEEDS - 1);
        judge_tick_lengths("", seed, report);
    }
    report_heading("A million drawn stars, seeds %u on", first_seed());
    judge_star_budgets("", first_seed(), report);
    for (size_t i = 0; i < COUNT_OF(EVEN); i++) {
        report_heading("An even universe, %s", EVEN[i]);
        judge_even_universe(EVEN[i], first_seed(), report);
    }
}

static void check_config(const char *settings)
{
    report_heading("%s", settings);
    judge_config(settings, 1, report);
}

static void check_range(void)
{
    static const char *const CONFIGS[] = {"level=3",
                                          "level=22",
                                          "level=23",
                                          "level=28",
                                          "level=133",
                                          "level=202",
                                          "level=256",
                                          "model_level=3",
                                          "model_level=4",
                                          "model_level=5",
                                          "hole=0.1",
                                          "hole=0.5",
                                          "hole=0.9",
                                          "skin=flat",
                                          "bodies=16000",
                                          "bodies=1048576",
                                          "star_budget=5000",
                                          "star_budget=1e6",
                                          "model_level=3 star_budget=5000",
                                          "model_level=3 star_budget=1e6",
                                          "model_level=3 span=16",
                                          "model_level=3 span=16 bodies=16000",
                                          "span=4 bodies=16000",
                                          "span=2",
                                          "span=2 star_budget=1e6",
                                          "span=4"};
    for (size_t i = 0; i < COUNT_OF(CONFIGS); i++) check_config(CONFIGS[i]);
}

static void check_span_8(void)
{
    check_config("span=8");
}

static void check_span_16(void)
{
    check_config("span=16");
}

static void check_most_bodies(void)
{
    check_config("span=8 bodies=33554432");
}

typedef struct validation {
    const char *name;
    void (*run)(void);
    bool usual; /* The others take minutes and gigabytes. */
} validation;

static const validation CASES[] = {
    {"gravity", check_gravity, true},   {"draws", check_draws, true},
    {"outcomes", check_outcomes, true}, {"convergence", check_convergence, true},
    {"range", check_range, true},       {"span8", check_span_8, true},
    {"span16", check_span_16, false},   {"most_bodies", check_most_bodies, false}};

static bool is_named(const validation *validation, const char *name)
{
    return strcmp(name, "all") == 0 || strcmp(name, validation->name) == 0;
}

static bool is_known(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        if (is_named(&CASES[i], name)) return true;
    fprintf(stderr, "There is no case \"%s\". The cases are: all", name);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) fprintf(stderr, ", %s", CASES[i].name);
    fputs(".\n", stderr);
    return false;
}

int main(int argc, char **argv)
{
    /* Outside a cmocka test, this makes a failed assertion print its message. */
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    for (int i = 1; i < argc; i++)
        if (!is_known(argv[i])) return 2;

    for (const validation *each = CASES; each < CASES + COUNT_OF(CASES); each++) {
        bool wanted = argc == 1 && each->usual;
        for (int i = 1; i < argc; i++) wanted |= is_named(each, argv[i]);
        if (wanted)
            each->run();
        else if (argc == 1)
            report_heading("Not run: CASES=%s, which takes minutes and gigabytes.", each->name);
    }
    return report_totals() ? 1 : 0;
}
