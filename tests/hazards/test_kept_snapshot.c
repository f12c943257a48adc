/* Every later release must open a snapshot of format 1. With --write, this writes it afresh. */
#include "hazards/trial.h"

static const char PATH[] = "tests/hazards/format-1.bpt";
enum { BODIES = 60, KEPT_TICK = BIRTH + 30 };

static void write_the_snapshot(void **state)
{
    (void)state;
    bpt_universe *universe =
        steered_universe(TINY " depletion_time=40 bodies=60 seed=9007199254740993", NULL);
    step_to(universe, KEPT_TICK);
    assert_ok(bpt_universe_save(universe, PATH));
    bpt_universe_destroy(universe);
}

/* It asks for nothing that a later physics may change. */
static void a_snapshot_of_format_1_opens_and_lives_to_the_end(void **state)
{
    (void)state;
    bpt_universe *universe;
    char seed[BPT_VALUE_TEXT_SIZE];
    assert_ok(bpt_universe_load(PATH, NULL, &universe));
    assert_ok(bpt_config_get(bpt_universe_config(universe), "seed", seed));
    const bpt_stats stats = stats_of(universe);

    assert_string_equal(seed, "9007199254740993");
    assert_int_equal(bpt_universe_oldest_physics(universe), 1);
    assert_int_equal(stats.tick, KEPT_TICK);
    assert_in_range(stats.bodies, BODIES / 2, 2 * BODIES);
    assert_true(stats.lots > 0 && stats.wells > 0 && bpt_universe_commands(universe, NULL, 0) > 0);

    for (uint32_t tick = KEPT_TICK; tick <= last_tick(universe); tick++) {
        step_to(universe, tick);
        assert_true(fabs(ledger_gap(universe)) <= 1e-6);
        looks_of(universe, NULL);
    }
    bpt_universe_destroy(universe);
}

int main(int count, char **arguments)
{
    const struct CMUnitTest writing[] = {cmocka_unit_test(write_the_snapshot)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapshot_of_format_1_opens_and_lives_to_the_end),
    };
    if (count == 2 && strcmp(arguments[1], "--write") == 0)
        return cmocka_run_group_tests(writing, NULL, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
