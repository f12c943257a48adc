/* The gate, and the drawing of stars in lots. */
#include "support/imf_check.h"
#include "support/lot_balance.h"
#include "support/staged.h"

#include <math.h>

enum { MOST_LOTS = 40000 };
static bpt_lot lots[MOST_LOTS];

static bpt_universe *with_one_body(const char *settings, double mass, float metals)
{
    bpt_body body = staged_body(0, 0, mass);
    body.metals = metals;
    return staged(settings, &body, 1);
}

static double *pending_of(bpt_universe *universe)
{
    return &universe->stars.pending_suns[cloud_of_member(universe, 0)];
}

/* In the young universe, before infall has warmed the gas. */
static bool collapses(bpt_universe *universe, double mass, double cold_gas)
{
    universe->stars.gate = gate_of(&universe->stars.settings, 0);
    return gate_is_passed(&universe->stars,
                          &(cloud){.mass = (float)mass, .cold_gas = (float)cold_gas});
}

/* Leaves the next tick nothing but the gas that a test has set aside. */
#define NO_INFLOW OPEN_GATE "depletion_time=1000 "

static void the_gate_is_160_sk_at_every_model_level(void **state)
{
    (void)state;
    static const char *const LEVELS[] = {"model_level=3", "model_level=4", "model_level=5", ""};
    for (int i = 0; i < 4; i++) {
        bpt_universe *universe = universe_with(LEVELS[i]);
        const double sk = ldexp(1, i - 3);
        const double mass = 1000;
        const double cold_gas = 160 * sk / sqrt(mass / (64 * sk * sk));
        assert_false(collapses(universe, mass, cold_gas * 0.999));
        assert_true(collapses(universe, mass, cold_gas * 1.001));
        bpt_universe_destroy(universe);
    }
}

/* Without this, few bodies on a wide field made more than twice the stars due. */
static void a_heavy_body_alone_keeps_three_quarters_of_its_gas(void **state)
{
    (void)state;
    bpt_universe *universe = universe_with("model_level=3 span=16 bodies=16384");
    assert_false(collapses(universe, 16, 11.9));
    assert_true(collapses(universe, 16, 12.1));
    bpt_universe_destroy(universe);
}

static void hot_gas_forms_no_stars_until_it_cools(void **state)
{
    (void)state;
    bpt_universe *universe = with_one_body(OPEN_GATE, 5000, 0.01F);
    particles *bodies = &universe->matter.bodies;
    bodies->at.hot_until[bodies->slot_of[0]] = universe->tick + 6;
    assert_ok(bpt_universe_step(universe, 5));
    assert_int_equal(stats_of(universe).stars_born, 0);
    assert_ok(bpt_universe_step(universe, 1));
    assert_true(stats_of(universe).stars_born > 0);
    bpt_universe_destroy(universe);
}

static void twenty_suns_make_51_or_52_stars_in_48_draws(void **state)
{
    (void)state;
    bpt_universe *universe = with_one_body(NO_INFLOW, 1000, 0.01F);
    *pending_of(universe) = 20;
    assert_ok(bpt_universe_hold_events(universe, 100));
    assert_ok(bpt_universe_step(universe, 1));

    bpt_event events[100];
    assert_int_equal(bpt_universe_take_events(universe, events, 100, NULL), 48);
    const uint64_t born = stats_of(universe).stars_born;
    assert_in_range(born, 51, 52);
    for (uint64_t i = 0; i < 48; i++) {
        assert_int_equal(events[i].kind, BPT_EVENT_STARS_BORN);
        assert_int_equal(events[i].count, i < born - 48 ? 2 : 1);
    }
    assert_near(*pending_of(universe), 20 - (double)born * reference_imf_mean(false), 0.01);
    bpt_universe_destroy(universe);
}

static void a_cloud_in_debt_draws_nothing(void **state)
{
    (void)state;
    bpt_universe *universe = with_one_body(NO_INFLOW, 1000, 0.01F);
    *pending_of(universe) = -1;
    assert_ok(bpt_universe_step(universe, 40));
    assert_int_equal(stats_of(universe).stars_born, 0);
    bpt_universe_destroy(universe);
}

static void unaffordable_stars_are_not_counted_as_born(void **state)
{
    (void)state;
    bpt_universe *universe = with_one_body(NO_INFLOW, 40, 0.01F);
    *pending_of(universe) = 27 * reference_imf_mean(false);
    assert_ok(bpt_universe_step(universe, 1));

    const size_t count = bpt_universe_lots(universe, lots, MOST_LOTS);
    uint64_t made = 0;
    for (size_t i = 0; i < count; i++) made += lots[i].count;
    assert_in_range(made, 1, 26);
    assert_int_equal(stats_of(universe).stars_born, made);
    assert_near(*pending_of(universe), (double)(27 - made) * reference_imf_mean(false), 1e-3);
    bpt_universe_destroy(universe);
}

static void stars_of_a_universe_follow_the_mass_function(void **state)
{
    (void)state;
    static bpt_event events[MOST_LOTS];
    static double suns[MOST_LOTS];
    bpt_universe *universe = with_one_body(OPEN_GATE, 1e7, 0.01F);
    assert_ok(bpt_universe_hold_events(universe, MOST_LOTS));
    assert_ok(bpt_universe_step(universe, 200));

    const size_t count = bpt_universe_take_events(universe, events, MOST_LOTS, NULL);
    size_t draws = 0;
    for (size_t i = 0; i < count; i++)
        if (events[i].kind == BPT_EVENT_STARS_BORN) suns[draws++] = events[i].mass;
    assert_int_equal(draws, 200 * 48);
    assert_true(imf_misfit(suns, draws, false) < MOST_IMF_MISFIT);
    bpt_universe_destroy(universe);
}

/* Each is 60,000 draws or more, so the bound is four standard errors. */
static void lots_conserve_mass_on_average(void **state)
{
    (void)state;
    assert_near(lot_balance(0.6, 100), 1, 0.08);
    assert_near(lot_balance(100, 2), 1, 0.08);
}

static void gas_without_metals_makes_giant_stars(void **state)
{
    (void)state;
    const double threshold = pow(10, -3.5) * 0.0134;
    for (int enriched = 0; enriched <= 1; enriched++) {
        const float metals = (float)(threshold * (enriched ? 1.01 : 0.99));
        bpt_universe *universe = with_one_body(OPEN_GATE, 1e6, metals);
        assert_ok(bpt_universe_step(universe, 1));
        const size_t count = bpt_universe_lots(universe, lots, MOST_LOTS);
        assert_true(count > 3);
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(lots[i].metal_free, !enriched);
            assert_true(enriched || lots[i].birth_mass >= 10);
            assert_true(enriched ? lots[i].metals > metals : lots[i].metals == metals);
        }
        bpt_universe_destroy(universe);
    }
}

static void absurd_masses_leave_a_closed_ledger(void **state)
{
    (void)state;
    const bpt_body bodies[] = {staged_body(0, 0, 1e15), staged_body(0, 0, 1),
                               staged_body(0, 0, 1e-15), staged_body(20, 0, 1e-3),
                               staged_body(40, 0, 1e-15)};
    bpt_universe *universe = staged(OPEN_GATE "feedback=true depletion_time=0.01", bodies, 5);
    assert_ok(bpt_universe_step(universe, 64));
    assert_true(stats_of(universe).supernovae > 0);
    assert_true(fabs(ledger_gap(universe)) < 1e-12);
    for (uint32_t member = 0; member < 5; member++)
        assert_true(isfinite(body_of_member(universe, member).v_ring));
    bpt_universe_destroy(universe);
}

/* Were the bound ever reached, stars would be lumped into fewer lots than the model asks. */
static void the_bound_on_draws_is_never_reached(void **state)
{
    (void)state;
    bpt_universe *universe =
        universe_at(BPT_MILESTONE_PHYSICAL_NOVA, "model_level=4 star_budget=200000");
    const stars *stars = &universe->stars;
    while (bpt_universe_epoch(universe) == BPT_EPOCH_EXPANDING) {
        const uint32_t bound = gate_most_lots(&stars->settings, universe->matter.totals.initial);
        const uint64_t before = stars->totals.born;
        assert_ok(bpt_universe_step(universe, 1));
        assert_true(stars->totals.born - before < bound);
    }
    assert_true(stars->totals.born > 100000);
    bpt_universe_destroy(universe);
}

/* 20 by 20 clouds of 100 cells each, of which a star of 25 Suns needs one whole. */
static void stars_too_heavy_for_one_cloud_are_born_as_often_as_they_are_due(void **state)
{
    (void)state;
    static bpt_body bodies[400 * 4];
    for (int row = 0; row < 40; row++)
        for (int column = 0; column < 40; column++)
            bodies[40 * row + column] = staged_body(4 * column - 2, 4 * row - 2, 25);
    bpt_universe *universe = staged(OPEN_GATE "metal_yield=0 depletion_time=0.15", bodies, 400 * 4);
    assert_ok(bpt_universe_step(universe, 100));

    const size_t count = bpt_universe_lots(universe, lots, MOST_LOTS);
    double heavy = 0;
    for (size_t i = 0; i < count; i++) heavy += lots[i].birth_mass > 25;
    const double due = (double)count * (1 - reference_imf_share(25, true));
    assert_true(due > 80);
    assert_near(heavy, due, 3 * sqrt(due));
    assert_near(ledger_gap(universe), 0, 1e-12);
    bpt_universe_destroy(universe);
}

/* Kroupa's stars above 8 Suns hold 0.2165 of the mass. */
static void gas_set_aside_makes_the_metals_of_a_whole_population(void **state)
{
    (void)state;
    bpt_body bodies[] = {staged_body(0, 0, 1e6), staged_body(40, 0, 1e-6)};
    bodies[0].metals = 0.001F;
    bpt_universe *universe =
        staged("sound_speed=1e-6 depletion_time=100 background_share=0.25", bodies, 2);
    assert_ok(bpt_universe_step(universe, 64));
    const double made = 0.05 * 0.2165 * (64 * 11.0 / 512 / 100);
    const double unmixed = universe->stars.pending_metals[cloud_of_member(universe, 0)];
    assert_near(body_of_member(universe, 1).metals / (0.25 * made), 1, 0.002);
    assert_near((body_of_member(universe, 0).metals + unmixed - 0.001) / made, 1, 0.01);
    assert_true(unmixed <= made / 2);
    bpt_universe_destroy(universe);
}

static void infall_raises_the_gate_as_the_universe_grows(void **state)
{
    (void)state;
    bpt_universe *universe = universe_with("infall_heating=3");
    const stars_settings *settings = &universe->stars.settings;
    /* The gate is the Jeans mass squared, and so the sound speed to the sixth. */
    assert_near(gate_of(settings, 1) / gate_of(settings, 0), 64, 1e-9);
    assert_near(gate_of(settings, 0.5) / gate_of(settings, 0), pow(1.75, 3), 1e-9);
    bpt_universe_destroy(universe);
}

static void gas_poor_in_metals_forms_stars_more_slowly(void **state)
{
    (void)state;
    static const double SOLAR[] = {0, 0.001, 0.25, 0.5, 3}, SHARES[] = {0.08, 0.02196, 0.51, 1, 1};
    for (int i = 0; i < 5; i++) {
        const double cells = 1e9;
        bpt_universe *universe =
            with_one_body(OPEN_GATE "shielding_metals=0.5", cells, (float)(SOLAR[i] * 0.0134));
        assert_ok(bpt_universe_step(universe, 1));
        const double suns = (double)stats_of(universe).stars_born * reference_imf_mean(i == 0);
        const double full =
            cells * (1 - exp(-11.0 / 512 / 2)) / universe->settings.scale.cells_per_sun;
        assert_near(suns / full, SHARES[i], 1e-4);
        bpt_universe_destroy(universe);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gate_is_160_sk_at_every_model_level),
        cmocka_unit_test(a_heavy_body_alone_keeps_three_quarters_of_its_gas),
        cmocka_unit_test(hot_gas_forms_no_stars_until_it_cools),
        cmocka_unit_test(twenty_suns_make_51_or_52_stars_in_48_draws),
        cmocka_unit_test(a_cloud_in_debt_draws_nothing),
        cmocka_unit_test(unaffordable_stars_are_not_counted_as_born),
        cmocka_unit_test(stars_of_a_universe_follow_the_mass_function),
        cmocka_unit_test(lots_conserve_mass_on_average),
        cmocka_unit_test(gas_without_metals_makes_giant_stars),
        cmocka_unit_test(absurd_masses_leave_a_closed_ledger),
        cmocka_unit_test(the_bound_on_draws_is_never_reached),
        cmocka_unit_test(stars_too_heavy_for_one_cloud_are_born_as_often_as_they_are_due),
        cmocka_unit_test(gas_set_aside_makes_the_metals_of_a_whole_population),
        cmocka_unit_test(infall_raises_the_gate_as_the_universe_grows),
        cmocka_unit_test(gas_poor_in_metals_forms_stars_more_slowly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
