/* Guards against runs that finish and are wrong: no stars, too few, matter in one band, no web.
 * `make validate` holds more seeds and larger universes to the same bands. */
#include "support/outcomes.h"
#include "support/survey.h"
#include "support/testing.h"

static int faults;

static void note_fault(const char *what, double value, double low, double high)
{
    if (value >= low && value <= high) return;
    print_error("%s: %g is outside %g to %g\n", what, value, low, high);
    faults++;
}

static void the_default_universe_shows_every_outcome(void **state)
{
    (void)state;
    faults = 0;
    judge_default_universe(1, note_fault);
    assert_int_equal(faults, 0);
}

static void small_universes_make_their_stars_and_close_their_ledgers(void **state)
{
    (void)state;
    static const char *const CONFIGS[] = {"level=3",
                                          "model_level=4 level=22",
                                          "model_level=4 level=23",
                                          "model_level=4 level=256",
                                          "model_level=3",
                                          "model_level=3 span=2",
                                          "model_level=4 hole=0.9",
                                          "model_level=4 skin=flat",
                                          "model_level=4 bodies=1000",
                                          "model_level=3 bodies=16384",
                                          "model_level=4 star_budget=5000",
                                          "model_level=3 star_budget=1e6"};
    for (uint32_t i = 0; i < sizeof CONFIGS / sizeof *CONFIGS; i++) {
        faults = 0;
        judge_config(CONFIGS[i], i + 1, note_fault);
        if (faults) fail_msg("with %s", CONFIGS[i]);
    }
}

/* So the bands can tell a failed run from a sound one. */
static void a_broken_universe_falls_outside_the_bands(void **state)
{
    (void)state;
    const survey too_warm = survey_run("model_level=4 sound_speed=1", 1);
    assert_true(born_over_drawn(&too_warm) < 0.5);
    const survey smooth = survey_run("model_level=4 ripple_rms=0.1", 1);
    assert_true(smooth.densest_tenth < 0.58);
}

static void an_even_universe_forms_no_stars(void **state)
{
    (void)state;
    faults = 0;
    judge_even_universe("skin=flat", 1, note_fault);
    judge_even_universe("model_level=5", 2, note_fault);
    judge_even_universe("model_level=5 skin=flat bodies=20011", 3, note_fault);
    assert_int_equal(faults, 0);
}

/* `make validate` asks the same of the default universe. */
static void results_follow_neither_the_tick_nor_the_budget(void **state)
{
    (void)state;
    faults = 0;
    judge_tick_lengths("model_level=4", 1, note_fault);
    judge_star_budgets("model_level=3", 1, note_fault);
    assert_int_equal(faults, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_universe_shows_every_outcome),
        cmocka_unit_test(small_universes_make_their_stars_and_close_their_ledgers),
        cmocka_unit_test(a_broken_universe_falls_outside_the_bands),
        cmocka_unit_test(an_even_universe_forms_no_stars),
        cmocka_unit_test(results_follow_neither_the_tick_nor_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
