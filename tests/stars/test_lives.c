/* The lives and ends of stars. */
#include "support/staged.h"

#include <math.h>

enum { HOME, NEIGHBOUR, STRANGER };
static const double GAS[] = {3000, 1000, 6000};
static const double ALL_GAS = 10000;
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
        assert_near(ledger_of(universe).gas, ALL_GAS - cells, 1e-9);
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
        assert_near(ledger_of(universe).gas, ALL_GAS, 1e-9);
        bpt_universe_destroy(universe);
    }
}

static void a_full_body_with_metals_is_a_planet_once_its_stars_are_dead(void **state)
{
    (void)state;
    bpt_universe *universe = with_stars(20, 1, false);
    assert_false(body_of_member(universe, NEIGHBOUR).flags & BPT_BODY_PLANET);
    universe->stars.totals.background_metals = 0.001;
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
        const star_light light = main_sequence_light(universe->stars.light, (float)suns);
        assert_near(light.kelvin / bpt_law_temperature(suns), 1, 0.005);
        assert_near(light.suns / bpt_law_luminosity(suns), 1, 0.02);
    }
    bpt_universe_destroy(universe);
}

/* Mestel's law, with the radius of 0.6 Suns of degenerate carbon and Stefan's law. */
static void a_white_dwarf_fades_as_its_age_to_the_minus_seven_fifths(void **state)
{
    (void)state;
    const double birth = (0.6 - 0.394) / 0.109, end = 1.1 * 10 * pow(birth, -2.5);
    for (int power = -2; power <= 3; power++) {
        const double gyr = pow(2, power);
        const star_look look = star_at_age(birth, end + gyr, false, 0.3);
        const double luminosity = 0.6 * pow(gyr / 0.0088, -1.4);
        assert_int_equal(look.kind, BPT_KIND_WHITE_DWARF);
        assert_near(look.luminosity / luminosity, 1, 0.01);
        assert_near(look.kelvin / (5772 * pow(luminosity / (0.0127 * 0.0127), 0.25)), 1, 0.01);
    }
}

static void a_giant_brightens_and_cools_from_the_main_sequence_to_the_red(void **state)
{
    (void)state;
    for (int power = 0; pow(1.5, power) < 300; power++) {
        const double suns = pow(1.5, power), lifetime = 10 * pow(suns, -2.5);
        star_look before = star_at_age(suns, 0.999 * lifetime, false, 0.3);
        for (int step = 1; step < 200; step++) {
            const star_look look = star_at_age(suns, lifetime * (1 + step / 2000.0), false, 0.3);
            assert_int_equal(look.kind, suns < 8 ? BPT_KIND_GIANT : BPT_KIND_SUPERGIANT);
            assert_true(look.luminosity > before.luminosity && look.kelvin < before.kelvin);
            before = look;
        }
        assert_between(before.kelvin, 3300, 4900);
    }
}

static void a_lot_ages_as_a_single_star_does(void **state)
{
    (void)state;
    bpt_universe *universe = with_stars(1.5F, 1, false);
    for (uint32_t tick = 1; tick < 400; tick++) {
        assert_ok(bpt_universe_step(universe, 1));
        const bpt_lot lot = only_lot(universe);
        const star_look early = star_at_age(1.5, (tick - 1.0) / TICKS_PER_GYR, false, 0.25);
        const star_look late = star_at_age(1.5, (tick + 2.0) / TICKS_PER_GYR, false, 0.25);
        assert_int_equal(lot_kind_at(&universe->stars, 0, universe->tick), lot.kind);
        if (early.kind != late.kind) continue;
        assert_int_equal(lot.kind, early.kind);
        assert_between(lot.temperature, 0.99 * late.kelvin, 1.01 * early.kelvin);
    }
    bpt_universe_destroy(universe);
}

static void supergiants_born_together_lie_all_along_their_track(void **state)
{
    (void)state;
    enum { STARS = 30 };
    bpt_universe *universe = with_stars(20, 1, false);
    for (int i = 1; i < STARS; i++) plant_stars(universe, HOME, 20, 1, false);
    assert_ok(bpt_universe_step(universe, 1));
    bpt_lot lots[STARS];
    int blue = 0, red = 0;
    assert_int_equal(bpt_universe_lots(universe, lots, STARS), STARS);
    for (int i = 0; i < STARS; i++) {
        blue += lots[i].temperature > 10000;
        red += lots[i].temperature < 4500;
    }
    assert_true(blue >= 2 && red >= 8);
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
        cmocka_unit_test(a_full_body_with_metals_is_a_planet_once_its_stars_are_dead),
        cmocka_unit_test(a_lots_light_is_the_laws),
        cmocka_unit_test(a_white_dwarf_fades_as_its_age_to_the_minus_seven_fifths),
        cmocka_unit_test(a_giant_brightens_and_cools_from_the_main_sequence_to_the_red),
        cmocka_unit_test(a_lot_ages_as_a_single_star_does),
        cmocka_unit_test(supergiants_born_together_lie_all_along_their_track),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
