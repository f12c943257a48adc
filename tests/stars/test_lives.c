/* The lives and ends of stars, and the metals that they leave. */
#include "support/staged.h"

#include <math.h>

enum { HOME, NEIGHBOUR, STRANGER };
static const double GAS[] = {3000, 1000, 6000};
static const double TICKS_PER_GYR = 512 / 11.0;

static bpt_universe *with_stars(float suns, uint32_t count, bool metal_free)
{
    const bpt_body bodies[] = {staged_body(0, 0, GAS[HOME]), staged_body(1, 0, GAS[NEIGHBOUR]),
                               staged_body(40, 0, GAS[STRANGER])};
    bpt_universe *universe = staged("stellar_well_share=0.25", bodies, 3);
    plant_stars(universe, HOME, suns, count, metal_free);
    return universe;
}

static bpt_lot only_lot(const bpt_universe *universe)
{
    bpt_lot lot;
    assert_int_equal(bpt_universe_lots(universe, &lot, 1), 1);
    return lot;
}

static uint32_t ticks_spent_as(bpt_universe *universe, bpt_kind kind)
{
    uint32_t ticks = 0;
    for (; stats_of(universe).kinds[kind] > 0 && ticks < 512; ticks++)
        assert_ok(bpt_universe_step(universe, 1));
    return ticks;
}

static void a_star_is_a_giant_for_a_tenth_of_its_lifetime(void **state)
{
    (void)state;
    bpt_universe *universe = with_stars(2, 3, false);
    const double lifetime = 10 * pow(2, -2.5) * TICKS_PER_GYR;
    const bpt_lot young = only_lot(universe);
    assert_int_equal(ticks_spent_as(universe, BPT_KIND_A), lround(lifetime));
    const bpt_lot giant = only_lot(universe);
    assert_true(giant.temperature < young.temperature && giant.luminosity > young.luminosity);
    assert_int_equal(ticks_spent_as(universe, BPT_KIND_GIANT), lround(lifetime / 10));
    assert_int_equal(stats_of(universe).kinds[BPT_KIND_WHITE_DWARF], 3);
    assert_int_equal(stats_of(universe).planetary_nebulae, 3);
    assert_int_equal(stats_of(universe).supernovae, 0);
    bpt_universe_destroy(universe);
}

static void the_briefest_star_is_seen_in_each_stage(void **state)
{
    (void)state;
    bpt_universe *universe = with_stars(100, 1, false);
    assert_int_equal(ticks_spent_as(universe, BPT_KIND_O), 1);
    assert_int_equal(ticks_spent_as(universe, BPT_KIND_SUPERGIANT), 1);
    bpt_universe_destroy(universe);
}

static void light_stars_and_brown_dwarfs_outlast_the_life(void **state)
{
    (void)state;
    bpt_universe *universe = with_stars(0.05F, 1, false);
    plant_stars(universe, HOME, 0.95F, 1, false);
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_RETURNED));
    assert_int_equal(stats_of(universe).kinds[BPT_KIND_BROWN_DWARF], 1);
    assert_int_equal(stats_of(universe).kinds[BPT_KIND_G], 1);
    bpt_universe_destroy(universe);
}

static void each_mass_leaves_its_remnant_and_returns_the_rest(void **state)
{
    (void)state;
    static const struct {
        float suns;
        bool metal_free;
        bpt_kind kind;
        double remnant;
    } ENDS[] = {{7.5F, false, BPT_KIND_WHITE_DWARF, 0.109 * 7.5 + 0.394},
                {8, false, BPT_KIND_NEUTRON_STAR, 1.4},
                {25, false, BPT_KIND_NEUTRON_STAR, 1.4},
                {27, false, BPT_KIND_STELLAR_WELL, 6.75},
                {150, false, BPT_KIND_STELLAR_WELL, 37.5},
                {138, true, BPT_KIND_STELLAR_WELL, 34.5},
                {261, true, BPT_KIND_STELLAR_WELL, 65.25}};
    for (size_t i = 0; i < sizeof ENDS / sizeof *ENDS; i++) {
        bpt_universe *universe = with_stars(ENDS[i].suns, 2, ENDS[i].metal_free);
        assert_ok(bpt_universe_step(universe, 6));
        const double cells = 2 * ENDS[i].remnant * universe->settings.scale.cells_per_sun;
        assert_int_equal(only_lot(universe).kind, ENDS[i].kind);
        assert_near(only_lot(universe).mass, ENDS[i].remnant, 1e-12);
        assert_near(body_of_member(universe, HOME).gas, GAS[HOME] - cells, 1e-9);
        assert_near(ledger_of(universe).remnants, cells, 1e-9);
        assert_int_equal(stats_of(universe).supernovae, ENDS[i].suns >= 8 ? 2 : 0);
        bpt_universe_destroy(universe);
    }
}

static void pair_instability_leaves_nothing(void **state)
{
    (void)state;
    for (int suns = 140; suns <= 260; suns += 120) {
        bpt_universe *universe = with_stars((float)suns, 1, true);
        assert_ok(bpt_universe_step(universe, 2));
        assert_int_equal(stats_of(universe).supernovae, 1);
        assert_int_equal(stats_of(universe).lots, 0);
        assert_int_equal(bpt_universe_lots(universe, NULL, 0), 0);
        assert_near(body_of_member(universe, HOME).gas, GAS[HOME], 1e-9);
        bpt_universe_destroy(universe);
    }
}

static void a_supernova_enriches_its_cloud_and_all_gas_a_little(void **state)
{
    (void)state;
    bpt_universe *universe = with_stars(20, 1, false);
    assert_ok(bpt_universe_step(universe, 2));
    const double cells_per_sun = universe->settings.scale.cells_per_sun;
    const double yield = 0.14 * 20 * cells_per_sun;
    const double background = 0.01 * yield / (10000 - 20 * cells_per_sun);
    const double local = 0.99 * yield / (4000 - 1.4 * cells_per_sun);
    assert_near(body_of_member(universe, STRANGER).metals / background, 1, 1e-5);
    assert_near(body_of_member(universe, NEIGHBOUR).metals / (local + background), 1, 1e-5);
    assert_near(body_of_member(universe, HOME).metals / (local + background), 1, 1e-5);
    bpt_universe_destroy(universe);
}

static void a_full_body_with_metals_is_a_planet_once_its_stars_are_dead(void **state)
{
    (void)state;
    bpt_universe *universe = with_stars(20, 1, false);
    assert_false(body_of_member(universe, NEIGHBOUR).flags & BPT_BODY_PLANET);
    plant_stars(universe, NEIGHBOUR, 0.5F, 1, false);
    assert_ok(bpt_universe_step(universe, 2));
    assert_true(body_of_member(universe, HOME).flags & BPT_BODY_PLANET);
    assert_false(body_of_member(universe, NEIGHBOUR).flags & BPT_BODY_PLANET);
    bpt_universe_destroy(universe);
}

static void a_lots_light_is_the_laws(void **state)
{
    (void)state;
    bpt_universe *universe = with_stars(1, 1, false);
    for (int step = 0; step <= 3380; step++) {
        const double suns = 0.012 * pow(1.003, step);
        const star_light light = stars_light(&universe->stars, &(lot){.birth_suns = (float)suns});
        assert_near(light.kelvin / bpt_law_temperature(suns), 1, 0.005);
        assert_near(light.suns / bpt_law_luminosity(suns), 1, 0.02);
    }
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_star_is_a_giant_for_a_tenth_of_its_lifetime),
        cmocka_unit_test(the_briefest_star_is_seen_in_each_stage),
        cmocka_unit_test(light_stars_and_brown_dwarfs_outlast_the_life),
        cmocka_unit_test(each_mass_leaves_its_remnant_and_returns_the_rest),
        cmocka_unit_test(pair_instability_leaves_nothing),
        cmocka_unit_test(a_supernova_enriches_its_cloud_and_all_gas_a_little),
        cmocka_unit_test(a_full_body_with_metals_is_a_planet_once_its_stars_are_dead),
        cmocka_unit_test(a_lots_light_is_the_laws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
