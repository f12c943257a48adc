/* Every seed survives a snapshot, and no two streams of random numbers are related. */
#include "core/math/random.h"
#include "hazards/trial.h"

#include <stdio.h>

static void seeds_at_the_edges_survive_snapshots_and_differ_from_their_neighbours(void **state)
{
    (void)state;
    static const char *const SEEDS[] = {"0",
                                        "1",
                                        "9007199254740992",
                                        "9007199254740993",
                                        "18446744073709551614",
                                        "18446744073709551615"};
    uint64_t matter[COUNT_OF(SEEDS)];
    bpt_universe *restored = universe_with(TINY);
    for (size_t i = 0; i < COUNT_OF(SEEDS); i++) {
        char settings[128], text[BPT_VALUE_TEXT_SIZE];
        (void)snprintf(settings, sizeof settings, TINY " seed=%s", SEEDS[i]);
        bpt_universe *universe = universe_with(settings);
        const forgery snapshot = snapshot_of(universe);
        assert_ok(bpt_universe_restore(restored, snapshot.bytes, snapshot.size));
        free(snapshot.bytes);
        assert_ok(bpt_config_get(bpt_universe_config(restored), "seed", text));
        assert_string_equal(text, SEEDS[i]);

        step_to(universe, BIRTH + 5);
        step_to(restored, BIRTH + 5);
        assert_int_equal(bpt_universe_digest(restored), bpt_universe_digest(universe));
        matter[i] = bpt_universe_module_digest(universe, BPT_MODULE_MATTER);
        for (size_t other = 0; other < i; other++) assert_int_not_equal(matter[other], matter[i]);
        bpt_universe_destroy(universe);
    }
    bpt_universe_destroy(restored);
}

/* Pearson's test on an 8 by 8 table of pairs, with one stream up to two draws ahead. Its 63
 * degrees of freedom give a mean of 63, and exceed 150 about once in 2e8 tries. */
static void assert_independent(random_key a, random_key b)
{
    enum { SIDE = 8, DRAWS = 6400 };
    for (int lead = -2; lead <= 2; lead++) {
        int table[SIDE * SIDE] = {0};
        for (int draw = 2; draw < DRAWS + 2; draw++)
            table[(int)(random_unit(a, (uint64_t)draw) * SIDE) * SIDE +
                  (int)(random_unit(b, (uint64_t)draw + lead) * SIDE)]++;

        const double expected = (double)DRAWS / (SIDE * SIDE);
        double chi_squared = 0;
        for (int i = 0; i < SIDE * SIDE; i++) chi_squared += pow(table[i] - expected, 2) / expected;
        assert_true(chi_squared < 150);
    }
}

static void neighbouring_seeds_purposes_and_objects_draw_independently(void **state)
{
    (void)state;
    static const uint64_t SEEDS[] = {0, 7, UINT64_C(1) << 53, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(SEEDS); i++) {
        for (random_purpose purpose = 0; purpose < RANDOM_PULSECORE; purpose++) {
            const random_key key = random_key_for(SEEDS[i], purpose);
            assert_independent(key, random_key_for(SEEDS[i] + 1, purpose));
            assert_independent(key, random_key_for(SEEDS[i], purpose + 1));
            assert_independent(random_key_for(SEEDS[i] + 1, purpose),
                               random_key_for(SEEDS[i], purpose + 1));
            assert_independent(random_key_of(key, 0), random_key_of(key, 1));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeds_at_the_edges_survive_snapshots_and_differ_from_their_neighbours),
        cmocka_unit_test(neighbouring_seeds_purposes_and_objects_draw_independently),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
