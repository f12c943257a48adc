/* Which bodies merge, and what a merger keeps. */
#include "core/math/random.h"
#include "support/placing.h"

#include <stdio.h>

/* Too weak to move anything in a tick, but pairs at rest are bound. */
#define STILL "mergers=true gravity=1e-9 "

static size_t bodies_after_a_tick(const char *settings, const bpt_body *bodies, size_t count)
{
    bpt_universe *universe = universe_holding(settings, bodies, count);
    assert_ok(bpt_universe_step(universe, 1));
    const size_t left = stats_of(universe).bodies;
    bpt_universe_destroy(universe);
    return left;
}

static void a_merger_keeps_mass_momentum_metals_and_the_heavier_id(void **state)
{
    (void)state;
    const bpt_body pair[] = {
        {.ring = 0.5,
         .tube = 0.5,
         .v_tube = 0.004,
         .mass = 1,
         .metals = 0.04F,
         .spin = 1,
         .red = 1},
        {.ring = 0.5 + 0.1 / 32, .tube = 0.5, .v_ring = 0.002, .mass = 3, .spin = 1, .blue = 1}};
    bpt_universe *universe =
        universe_holding("model_level=3 skin=flat mergers=true gravity=1e-5", pair, 2);
    bpt_body both[2], one;
    bpt_universe_bodies(universe, both, 2);
    const uint32_t heavier = both[both[1].mass > both[0].mass].id;
    assert_ok(bpt_universe_step(universe, 1));

    assert_int_equal(bpt_universe_bodies(universe, &one, 1), 1);
    assert_int_equal(one.id, heavier);
    assert_near(one.mass, 4, 0);
    assert_near(one.gas, 4, 0);
    assert_near(one.v_ring, 0.0015, 1e-7);
    assert_near(one.v_tube, 0.001, 1e-7);
    assert_near(one.ring * 32, 16 + 0.075 + 0.0015 / 4, 1e-6);
    assert_near(one.metals, 0.01, 1e-8);
    assert_near(one.red, 0.25, 0.001);
    assert_near(one.blue, 0.75, 0.001);
    /* The reduced mass is 3/4, and the lighter passes 0.1 behind at 0.004. */
    assert_near(one.spin, 2 - 0.75 * 0.1 * 0.004, 1e-6);
    bpt_universe_destroy(universe);
}

static void only_bound_pairs_under_the_mass_limit_merge(void **state)
{
    (void)state;
    const char *settings = "model_level=3 skin=flat mergers=true gravity=1e-5";
    const double escape = sqrt(2 * 1e-5 * 2 / 0.5);
    bpt_body pair[] = {{.mass = 1}, {.ring = 0.1 / 32, .v_tube = 0.99 * escape, .mass = 1}};
    assert_int_equal(bodies_after_a_tick(settings, pair, 2), 1);
    pair[1].v_tube = 1.01 * escape;
    assert_int_equal(bodies_after_a_tick(settings, pair, 2), 2);
    pair[1].mass = 254.9;
    assert_int_equal(bodies_after_a_tick(settings, pair, 2), 1);
    pair[1].mass = 255;
    assert_int_equal(bodies_after_a_tick(settings, pair, 2), 2);
}

static void a_pair_on_the_throat_merges_across_twelve_columns(void **state)
{
    (void)state;
    /* The throat is 3.1 cells round, so these are 0.146 and 0.158 cell apart. */
    bpt_body pair[] = {{.ring = 0.99, .tube = 0.5, .mass = 1},
                       {.ring = 0.99 + 12.0 / 256 - 1, .tube = 0.5, .mass = 1}};
    assert_int_equal(bodies_after_a_tick(STILL, pair, 2), 1);
    pair[1].ring += 1.0 / 256;
    assert_int_equal(bodies_after_a_tick(STILL, pair, 2), 2);
}

/* Pairs stand 0.8 cell apart on rings 0.8 cell apart, so that many straddle a band's edge or the
 * seam, and each is a little within the radius or a little beyond it. */
static void check_scattered_pairs(const char *settings, random_key key)
{
    bpt_universe *probe = universe_with(settings);
    const bpt_scale scale = scale_of(probe);
    bpt_universe_destroy(probe);
    bpt_body *bodies = calloc((size_t)4 * scale.side * scale.side, sizeof *bodies);
    const int rings = (int)(2 * M_PI * scale.tube_radius / 0.8);
    size_t count = 0, close = 0;
    for (int ring = 0; ring < rings; ring++) {
        const double tube = (double)ring / rings;
        const int pairs = (int)(2 * M_PI * scale.ring_radius *
                                (1 + scale.eccentricity * cos(2 * M_PI * tube)) / 0.8);
        for (int pair = 0; pair < pairs; pair++, count += 2) {
            const bool merges = random_bits(key, count) & 1;
            const double apart = merges ? 0.146 : 0.154,
                         heading = 2 * M_PI * random_unit(key, count + 1);
            bodies[count] = (bpt_body){.ring = (double)pair / pairs, .tube = tube, .mass = 1};
            bodies[count + 1] =
                moved_by(&scale, bodies[count], apart * cos(heading), apart * sin(heading));
            close += merges;
        }
    }
    assert_int_equal(bodies_after_a_tick(settings, bodies, count), count - close);
    free(bodies);
}

static void every_close_pair_merges_wherever_it_lies_and_no_other(void **state)
{
    (void)state;
    const char *const skins[] = {"skin=flat", "hole=0.0061", "hole=0.9"};
    for (int level = 3; level <= 6; level++)
        for (size_t skin = 0; skin < 3; skin++) {
            char settings[80];
            snprintf(settings, sizeof settings, STILL "model_level=%d %s", level, skins[skin]);
            check_scattered_pairs(settings, (random_key){level + 10 * skin});
        }
}

/* Every pair shares a spot with a crowd that is too fast for it, and is itself a little within the
 * escape speed or a little beyond, at any mass and in any wind. */
static void every_bound_pair_in_a_crowd_merges_and_no_other(void **state)
{
    (void)state;
    enum { PAIRS = 1500, CROWD = 25 };
    static bpt_body bodies[2 * PAIRS];
    for (uint64_t seed = 0; seed < 4; seed++) {
        const random_key key = {seed};
        size_t bound = 0;
        for (uint32_t pair = 0; pair < PAIRS; pair++) {
            const uint32_t crowd = pair / CROWD, row = crowd / 8;
            const double masses[2] = {pow(120, 2 * random_unit(key, 4 * pair) - 1),
                                      pow(120, 2 * random_unit(key, 4 * pair + 1) - 1)};
            const double heading = 2 * M_PI * random_unit(key, 4 * pair + 2);
            const bool merges = random_bits(key, 4 * pair + 3) & 1;
            const double speed =
                (merges ? 0.97 : 1.03) * sqrt(2 * 1e-5 * (masses[0] + masses[1]) / 0.5);
            const bpt_body one = {.ring = crowd % 8 / 8.0,
                                  .tube = row / 8.0,
                                  .v_ring = 0.3 * (pair % CROWD) - 3,
                                  .v_tube = (double)seed,
                                  .mass = masses[0]};
            bpt_body *two = &bodies[PAIRS + pair];
            bodies[pair] = *two = one;
            two->ring += 0.1 * sin(heading) / 64;
            two->tube += 0.1 * cos(heading) / 64;
            two->v_ring += speed * cos(heading);
            two->v_tube += speed * sin(heading);
            two->mass = masses[1];
            bound += merges;
        }
        assert_int_equal(bodies_after_a_tick("model_level=4 skin=flat mergers=true gravity=1e-5",
                                             bodies, 2 * PAIRS),
                         2 * PAIRS - bound);
    }
}

static void a_long_life_merges_once_a_tempo(void **state)
{
    (void)state;
    const bpt_body heap[4] = {{.mass = 1}, {.mass = 1}, {.mass = 1}, {.mass = 1}};
    bpt_universe *universe = universe_holding(STILL "model_level=3 life=128", heap, 4);
    assert_ok(bpt_universe_step(universe, 2 * BPT_TICKS_PER_FLIP));
    assert_int_equal(stats_of(universe).bodies, 2);
    assert_ok(bpt_universe_step(universe, 1));
    assert_int_equal(stats_of(universe).bodies, 1);
    bpt_universe_destroy(universe);
}

static void a_heap_in_one_spot_halves_at_each_flip(void **state)
{
    (void)state;
    bpt_body heap[64];
    for (size_t i = 0; i < 64; i++) heap[i] = (bpt_body){.ring = 0.3, .tube = 0.2, .mass = 1};
    bpt_universe *universe = universe_holding(STILL "model_level=3", heap, 64);
    for (uint32_t left = 32; left > 0; left /= 2) {
        assert_ok(bpt_universe_step(universe, BPT_TICKS_PER_FLIP));
        assert_int_equal(stats_of(universe).bodies, left);
    }
    assert_near(ledger_of(universe).gas, 64, 0);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_merger_keeps_mass_momentum_metals_and_the_heavier_id),
        cmocka_unit_test(only_bound_pairs_under_the_mass_limit_merge),
        cmocka_unit_test(a_pair_on_the_throat_merges_across_twelve_columns),
        cmocka_unit_test(every_close_pair_merges_wherever_it_lies_and_no_other),
        cmocka_unit_test(every_bound_pair_in_a_crowd_merges_and_no_other),
        cmocka_unit_test(a_long_life_merges_once_a_tempo),
        cmocka_unit_test(a_heap_in_one_spot_halves_at_each_flip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
