/* A host's own bodies and wells, degenerate ones included. */
#include "support/soundness.h"
#include "support/testing.h"
#include "support/universes.h"

#include <bpt/snapshot.h>
#include <float.h>

static const char *const WORLDS[] = {"model_level=3 star_budget=5000",
                                     "model_level=3 star_budget=5000 skin=flat",
                                     "model_level=3 star_budget=5000 expansion=off gravity=1"};

static void bodies_read_back_as_given_with_new_ids_in_order(void **state)
{
    (void)state;
    const bpt_body given[] = {
        {.ring = 0.75, .tube = 0.9, .v_ring = 2, .v_tube = -3, .mass = 5, .spin = -2, .red = 1},
        {.ring = -0.75, .tube = 2.125, .mass = 0.1, .metals = 0.02F, .blue = 1},
    };
    bpt_universe *universe = universe_at(BPT_MILESTONE_SPACETIME, "model_level=3");
    assert_true(stats_of(universe).stars_shining > 0);
    assert_ok(bpt_universe_set_bodies(universe, given, 2));
    for (uint32_t i = 0; i < 2; i++) {
        bpt_body body;
        assert_ok(bpt_universe_body(universe, 1024 + i, &body));
        assert_near(body.ring, given[i].ring - floor(given[i].ring), 1e-9);
        assert_near(body.tube, given[i].tube - floor(given[i].tube), 1e-9);
        assert_near(body.v_ring, given[i].v_ring, 1e-6);
        assert_near(body.v_tube, given[i].v_tube, 1e-6);
        assert_true(body.mass == given[i].mass && body.gas == body.mass);
        assert_true(body.metals == given[i].metals && body.spin == given[i].spin);
        assert_true(body.red == given[i].red && body.blue == given[i].blue);
    }
    assert_refused(bpt_universe_body(universe, 5, &(bpt_body){0}), BPT_ERROR_NOT_FOUND, "gone");
    assert_int_equal(stats_of(universe).stars_shining, 0);
    const bpt_ledger ledger = ledger_of(universe);
    assert_near(ledger.gas, 5.1, 1e-15);
    assert_near(ledger.initial, 5.1 + ledger.wells, 1e-12);
    assert_true(ledger.stars + ledger.remnants + ledger.radiated == 0);
    bpt_universe_destroy(universe);
}

static void a_free_body_moves_by_its_velocity(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_PHYSICAL_NOVA,
                                         "level=3 skin=flat expansion=off gravity=0 wells=off");
    bpt_body body = {.ring = 0.1, .tube = 0.2, .v_ring = 2, .v_tube = -1, .mass = 1};
    assert_ok(bpt_universe_set_bodies(universe, &body, 1));
    assert_ok(bpt_universe_step(universe, 3 * BPT_TICKS_PER_FLIP));
    assert_int_equal(bpt_universe_bodies(universe, &body, 1), 1);
    assert_near(body.ring, 0.1 + 6.0 / 32, 1e-6);
    assert_near(body.tube, 0.2 - 3.0 / 32, 1e-6);
    bpt_universe_destroy(universe);
}

static void a_hosts_well_replaces_the_sites_and_feeds(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_SPACETIME, "model_level=3");
    const uint64_t shining = stats_of(universe).stars_shining;
    const bpt_well given = {
        .ring = 0.3, .tube = 0.1, .v_tube = 1, .mass = 2, .store = 8, .awake = 7};
    assert_ok(bpt_universe_set_wells(universe, &given, 1));
    bpt_well well;
    assert_int_equal(bpt_universe_wells(universe, &well, 1), 1);
    assert_int_equal(well.id, 6);
    assert_true(well.awake == 1 && well.mass == 2 && well.store == 8);
    assert_near(well.v_tube, 1, 1e-6);
    assert_near(ledger_of(universe).wells, 10, 0);
    assert_int_equal(stats_of(universe).stars_shining, shining);
    assert_ok(bpt_universe_step(universe, 1));
    assert_int_equal(stats_of(universe).wells_feeding, 1);
    assert_runs_soundly(universe);
    bpt_universe_destroy(universe);
}

static void assert_sound_in_each_world(bpt_body body, size_t count, bool as_wells)
{
    bpt_body *bodies = calloc(count + 1, sizeof *bodies);
    bpt_well *wells = calloc(count + 1, sizeof *wells);
    for (size_t i = 0; i < count; i++) {
        bodies[i] = body;
        wells[i] = (bpt_well){0,           1,         body.ring, body.tube, body.v_ring,
                              body.v_tube, body.mass, body.mass, 0};
    }
    for (size_t world = 0; world < sizeof WORLDS / sizeof *WORLDS; world++) {
        bpt_universe *universe = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, WORLDS[world]);
        assert_ok(as_wells ? bpt_universe_set_wells(universe, wells, count)
                           : bpt_universe_set_bodies(universe, bodies, count));
        assert_runs_soundly(universe);
        bpt_universe_destroy(universe);
    }
    free(bodies);
    free(wells);
}

static void degenerate_bodies_and_wells_run_to_a_finite_end(void **state)
{
    (void)state;
    static const struct {
        size_t count;
        bpt_body body;
    } CASES[] = {
        {0, {.mass = 1}},
        {1, {.mass = 1}},
        {2000, {.ring = 0.3, .tube = 0.2, .mass = 1}},
        {1, {.tube = 0.5, .v_ring = 10, .mass = 1}},
        {300, {.tube = 0.5, .v_ring = 3, .v_tube = 0.1, .mass = 1}},
        {3, {.mass = BPT_MIN_MASS}},
        {3, {.mass = BPT_MAX_MASS, .spin = 1e28F, .metals = 1}},
        {3, {.mass = 1, .spin = 1e28F}},
        {2, {.v_ring = 1000, .v_tube = -1000, .mass = 1}},
        {2, {.ring = 1e300, .tube = -1e-300, .v_ring = -DBL_MAX, .v_tube = DBL_MAX, .mass = 1}},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_sound_in_each_world(CASES[i].body, CASES[i].count, false);
        assert_sound_in_each_world(CASES[i].body, CASES[i].count, true);
    }
}

static void the_lightest_and_heaviest_bodies_can_share_a_cloud(void **state)
{
    (void)state;
    bpt_body bodies[64];
    for (int i = 0; i < 64; i++)
        bodies[i] = (bpt_body){.ring = i * 0.001, .mass = i % 2 ? BPT_MIN_MASS : BPT_MAX_MASS};
    for (size_t world = 0; world < sizeof WORLDS / sizeof *WORLDS; world++) {
        bpt_universe *universe = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, WORLDS[world]);
        assert_ok(bpt_universe_set_bodies(universe, bodies, 64));
        assert_runs_soundly(universe);
        bpt_universe_destroy(universe);
    }
}

static void a_bad_item_is_refused_by_place_and_field_and_changes_nothing(void **state)
{
    (void)state;
    static const struct {
        bpt_body body;
        const char *words;
    } CASES[] = {
        {{.mass = 0}, "body 1: mass must be from 1e-15 to 1000000000000000, not 0"},
        {{.mass = -1}, "body 1: mass"},
        {{.mass = 1e300}, "not 1e300"},
        {{.mass = NAN}, "not nan"},
        {{.mass = 1, .ring = NAN}, "body 1: ring must be finite"},
        {{.mass = 1, .tube = INFINITY}, "tube must be finite, not inf"},
        {{.mass = 1, .v_ring = -INFINITY}, "v_ring"},
        {{.mass = 1, .v_tube = NAN}, "v_tube"},
        {{.mass = 1, .metals = 2}, "metals must be from 0 to 1"},
        {{.mass = 1, .spin = INFINITY}, "spin"},
        {{.mass = 1, .green = 255}, "green must be from 0 to 1, not 255"},
    };
    bpt_universe *u = universe_at(BPT_MILESTONE_SPACETIME, "level=3");
    const uint64_t digest = bpt_universe_digest(u);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        const bpt_body pair[] = {{.mass = 1}, CASES[i].body};
        assert_refused(bpt_universe_set_bodies(u, pair, 2), BPT_ERROR_ARGUMENT, CASES[i].words);
    }
    const bpt_well well = {.mass = 1, .store = -1};
    assert_refused(bpt_universe_set_wells(u, &well, 1), BPT_ERROR_ARGUMENT, "well 0: store");
    assert_refused(bpt_universe_set_wells(u, &well, BPT_MAX_WELLS + 1), BPT_ERROR_LIMIT, "wells");
    assert_refused(bpt_universe_set_bodies(u, NULL, BPT_MAX_BODIES + 1), BPT_ERROR_LIMIT, "bodies");
    assert_refused(bpt_universe_set_bodies(u, NULL, 1), BPT_ERROR_ARGUMENT, "NULL");
    assert_int_equal(bpt_universe_digest(u), digest);
    bpt_universe_destroy(u);
}

static void supplies_are_taken_only_while_expanding(void **state)
{
    (void)state;
    const bpt_well well = {.mass = 1};
    bpt_universe *u = universe_with("level=3 wells=off");
    assert_refused(bpt_universe_set_bodies(u, NULL, 0), BPT_ERROR_STATE, "is filling");
    assert_ok(bpt_universe_run(u, BPT_MILESTONE_PHYSICAL_NOVA));
    assert_refused(bpt_universe_set_wells(u, &well, 1), BPT_ERROR_STATE, "wells is false");
    assert_ok(bpt_universe_run(u, BPT_MILESTONE_FINAL_WELL));
    assert_refused(bpt_universe_set_bodies(u, NULL, 0), BPT_ERROR_STATE, "is returning");
    bpt_universe_destroy(u);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_read_back_as_given_with_new_ids_in_order),
        cmocka_unit_test(a_free_body_moves_by_its_velocity),
        cmocka_unit_test(a_hosts_well_replaces_the_sites_and_feeds),
        cmocka_unit_test(degenerate_bodies_and_wells_run_to_a_finite_end),
        cmocka_unit_test(the_lightest_and_heaviest_bodies_can_share_a_cloud),
        cmocka_unit_test(a_bad_item_is_refused_by_place_and_field_and_changes_nothing),
        cmocka_unit_test(supplies_are_taken_only_while_expanding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
