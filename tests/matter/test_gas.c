/* Gas moving between bodies. */
#include "matter/gas.h"
#include "support/staged.h"

enum { HOST, LIGHT, HEAVY, HOT, OUTSIDER, BODIES };

typedef struct stage {
    bpt_universe *universe;
    matter *matter;
    gas_cloud cloud;
    const uint32_t *slot;
} stage;

static stage set_stage(void)
{
    bpt_body bodies[BODIES] = {staged_body(0, 0, 1), staged_body(1, 0, 2), staged_body(-1, 0, 6),
                               staged_body(0, 1, 50), staged_body(9, 0, 50)};
    bodies[HOST].red = 1;
    bodies[LIGHT].green = bodies[HEAVY].blue = 1;
    bodies[LIGHT].v_ring = 0.5;
    bodies[HEAVY].v_tube = -1;
    bodies[HEAVY].metals = 0.02F;
    bpt_universe *universe = staged("", bodies, BODIES);
    matter *matter = &universe->matter;
    matter->bodies.at.hot_until[matter->bodies.slot_of[HOT]] = universe->tick + 1;
    return (stage){universe, matter,
                   gas_cloud_at(matter, cloud_of_member(universe, HOST), universe->tick),
                   matter->bodies.slot_of};
}

static void a_host_with_enough_gas_borrows_none(void **state)
{
    (void)state;
    const stage stage = set_stage();
    const uint64_t before = bpt_universe_digest(stage.universe);
    assert_true(gas_gather(stage.matter, stage.cloud, stage.slot[HOST], 1));
    assert_int_equal(bpt_universe_digest(stage.universe), before);
    bpt_universe_destroy(stage.universe);
}

static void neighbours_give_in_proportion_to_their_cold_gas(void **state)
{
    (void)state;
    const stage stage = set_stage();
    assert_true(gas_gather(stage.matter, stage.cloud, stage.slot[HOST], 5));
    const double left[BODIES] = {5, 1, 3, 50, 50};
    for (uint32_t member = 0; member < BODIES; member++)
        assert_near(body_of_member(stage.universe, member).gas, left[member], 1e-14);
    bpt_universe_destroy(stage.universe);
}

static void borrowed_gas_brings_its_momentum_metals_and_colour(void **state)
{
    (void)state;
    const stage stage = set_stage();
    assert_true(gas_gather(stage.matter, stage.cloud, stage.slot[HOST], 5));
    const bpt_body host = body_of_member(stage.universe, HOST);
    assert_near(host.v_ring, 0.5 * 1 / 5, 1e-7);
    assert_near(host.v_tube, -1.0 * 3 / 5, 1e-7);
    assert_near(host.metals, 0.02 * 3 / 5, 1e-8);
    assert_near(host.red, 0.2, 1e-3);
    assert_near(host.green, 0.2, 1e-3);
    assert_near(host.blue, 0.6, 1e-3);
    assert_near(body_of_member(stage.universe, HEAVY).v_tube, -1, 1e-7);
    bpt_universe_destroy(stage.universe);
}

static void a_cloud_with_too_little_cold_gas_gives_nothing(void **state)
{
    (void)state;
    const stage stage = set_stage();
    const uint64_t before = bpt_universe_digest(stage.universe);
    assert_false(gas_gather(stage.matter, stage.cloud, stage.slot[HOST], 5.001));
    assert_int_equal(bpt_universe_digest(stage.universe), before);
    assert_true(gas_gather(stage.matter, stage.cloud, stage.slot[HOST], 5));
    bpt_universe_destroy(stage.universe);
}

static void hosts_are_picked_by_their_cold_gas(void **state)
{
    (void)state;
    const stage stage = set_stage();
    uint32_t picked[BODIES] = {0};
    assert_near(gas_line_up(stage.matter, stage.cloud), 9, 0);
    for (int i = 0; i < 900; i++)
        picked[stage.matter->bodies.at
                   .member[gas_pick(stage.matter, stage.cloud, (i + 0.5) / 900)]]++;
    assert_memory_equal(picked, ((uint32_t[BODIES]){100, 200, 600, 0, 0}), sizeof picked);
    assert_int_not_equal(gas_pick(stage.matter, stage.cloud, 0), stage.slot[HOT]);
    assert_int_not_equal(gas_pick(stage.matter, stage.cloud, 1 - 0x1p-53), stage.slot[HOT]);
    bpt_universe_destroy(stage.universe);
}

static void metals_spread_evenly_through_one_cloud(void **state)
{
    (void)state;
    const stage stage = set_stage();
    assert_true(gas_holds_metals(stage.matter, stage.cloud, 0.1199));
    assert_false(gas_holds_metals(stage.matter, stage.cloud, 0.1201));
    gas_enrich(stage.matter, stage.cloud.slots, 0.01F);
    const double metals[BODIES] = {0.01, 0.01, 0.03, 0.01, 0};
    for (uint32_t member = 0; member < BODIES; member++)
        assert_near(body_of_member(stage.universe, member).metals, metals[member], 1e-8);
    bpt_universe_destroy(stage.universe);
}

static void a_wide_gather_takes_cold_gas_from_other_clouds_and_a_scatter_returns_it(void **state)
{
    (void)state;
    const stage stage = set_stage();
    const uint32_t tick = stage.universe->tick;
    const workers *workers = &stage.universe->workers;
    assert_false(gas_gather_widely(stage.matter, stage.slot[HOST], 1 + 29.001, tick, workers));
    assert_true(gas_gather_widely(stage.matter, stage.slot[HOST], 1 + 14.5, tick, workers));
    const double left[BODIES] = {15.5, 1.5, 4.5, 50, 37.5};
    for (uint32_t member = 0; member < BODIES; member++)
        assert_near(body_of_member(stage.universe, member).gas, left[member], 1e-13);

    gas_scatter(stage.matter, stage.slot[HOST], 14.5, workers);
    double gas = 0, momentum = 0;
    for (uint32_t member = 0; member < BODIES; member++) {
        const bpt_body body = body_of_member(stage.universe, member);
        gas += body.gas;
        momentum += body.mass * body.v_tube;
    }
    assert_near(body_of_member(stage.universe, HOST).gas, 1, 1e-13);
    assert_near(gas, 109, 1e-12);
    assert_near(momentum, -6, 1e-5);
    bpt_universe_destroy(stage.universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_with_enough_gas_borrows_none),
        cmocka_unit_test(neighbours_give_in_proportion_to_their_cold_gas),
        cmocka_unit_test(borrowed_gas_brings_its_momentum_metals_and_colour),
        cmocka_unit_test(a_cloud_with_too_little_cold_gas_gives_nothing),
        cmocka_unit_test(hosts_are_picked_by_their_cold_gas),
        cmocka_unit_test(metals_spread_evenly_through_one_cloud),
        cmocka_unit_test(a_wide_gather_takes_cold_gas_from_other_clouds_and_a_scatter_returns_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
