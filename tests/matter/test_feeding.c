/* Wells waking, setting gas aside, and eating it. */
#include "support/staged.h"

#include <math.h>

/* 45 million years of 11 Gyr, in a life of 512 ticks. */
static const double SALPETER_TICKS = 0.045 / 11 * 512;

static bpt_well well_of_member(const bpt_universe *universe, uint32_t member)
{
    bpt_well wells[4];
    const size_t count = bpt_universe_wells(universe, wells, 4);
    for (size_t i = 0; i < count; i++)
        if (wells[i].id == universe->matter.wells.count.first_id + member) return wells[i];
    fail_msg("no well %u", member);
    return wells[0];
}

static bpt_universe *with_one_well(double mass, double store)
{
    const bpt_body far_off = staged_body(40, 0, 1);
    bpt_universe *universe = staged("", &far_off, 1);
    bpt_well well = staged_well(0, 0, mass);
    well.store = store;
    well.awake = 1;
    assert_ok(bpt_universe_set_wells(universe, &well, 1));
    return universe;
}

static void a_store_under_half_the_mass_is_not_eaten(void **state)
{
    (void)state;
    bpt_universe *universe = with_one_well(2, 0.99);
    assert_ok(bpt_universe_step(universe, 4));
    const bpt_well well = well_of_member(universe, 0);
    assert_true(well.mass == 2 && well.store == 0.99 && well.eddington == 0);
    bpt_universe_destroy(universe);
}

static void an_episode_drains_the_store_over_a_salpeter_time(void **state)
{
    (void)state;
    bpt_universe *universe = with_one_well(2, 1);
    double mass = 2;
    for (int tick = 1; tick <= 8; tick++) {
        assert_ok(bpt_universe_step(universe, 1));
        const bpt_well well = well_of_member(universe, 0);
        const double store = exp(-tick / SALPETER_TICKS);
        const double food = exp(-(tick - 1) / SALPETER_TICKS) - store;
        assert_near(well.store, store, 1e-12);
        assert_near(well.eddington, food * SALPETER_TICKS / mass, 1e-12);
        mass += 0.9 * food;
        assert_near(well.mass, mass, 1e-12);
        assert_near(ledger_of(universe).radiated, 0.1 * (1 - store), 1e-12);
    }
    assert_ok(bpt_universe_step(universe, 16));
    assert_true(well_of_member(universe, 0).eddington == 0);
    bpt_universe_destroy(universe);
}

static void a_well_eats_no_faster_than_its_eddington_rate(void **state)
{
    (void)state;
    bpt_universe *universe = with_one_well(1, 1000);
    assert_ok(bpt_universe_step(universe, 1));
    const bpt_well well = well_of_member(universe, 0);
    assert_true(well.eddington == 1);
    assert_near(well.mass, 1 + 0.9 / SALPETER_TICKS, 1e-12);
    bpt_universe_destroy(universe);
}

enum { FURTHER, CENTRAL, IN_THE_VOID };

static bpt_universe *with_three_sites(const char *settings)
{
    bpt_body gas = staged_body(0, 0, 5000);
    gas.metals = 0.01F;
    bpt_universe *universe = staged(settings, &gas, 1);
    const bpt_well sites[] = {staged_well(-3, 0, 1e5), staged_well(2, 0, 2e5),
                              staged_well(40, 0, 30)};
    assert_ok(bpt_universe_set_wells(universe, sites, 3));
    return universe;
}

static void sites_wake_only_where_the_gate_is_passed(void **state)
{
    (void)state;
    for (uint32_t open = 0; open <= 1; open++) {
        bpt_universe *universe = with_three_sites(open ? OPEN_GATE : "");
        assert_ok(bpt_universe_step(universe, 1));
        assert_int_equal(well_of_member(universe, FURTHER).awake, open);
        assert_int_equal(well_of_member(universe, CENTRAL).awake, open);
        assert_false(well_of_member(universe, IN_THE_VOID).awake);
        bpt_universe_destroy(universe);
    }
}

static void wells_are_fed_where_no_star_can_form(void **state)
{
    (void)state;
    bpt_universe *universe = with_three_sites(OPEN_GATE "level=22 well_friction=0");
    assert_ok(bpt_universe_step(universe, 24));
    const double would_be_stars = 5000 * 24 * (1 - exp(-11.0 / 512 / 2));
    assert_near(well_of_member(universe, CENTRAL).store / (0.002 * would_be_stars), 1, 1e-3);
    assert_int_equal(stats_of(universe).stars_born, 0);
    bpt_universe_destroy(universe);
}

static void a_well_stores_its_share_of_the_stars_formed_in_its_galaxy(void **state)
{
    (void)state;
    bpt_universe *universe = with_three_sites(OPEN_GATE);
    assert_ok(bpt_universe_step(universe, 24));
    const double cells = (double)stats_of(universe).stars_born * 0.565 * 65536 / 25000;
    assert_true(cells > 100);
    assert_near(well_of_member(universe, CENTRAL).store / (0.002 * cells), 1, 1e-5);
    assert_true(well_of_member(universe, FURTHER).store == 0);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_store_under_half_the_mass_is_not_eaten),
        cmocka_unit_test(an_episode_drains_the_store_over_a_salpeter_time),
        cmocka_unit_test(a_well_eats_no_faster_than_its_eddington_rate),
        cmocka_unit_test(sites_wake_only_where_the_gate_is_passed),
        cmocka_unit_test(wells_are_fed_where_no_star_can_form),
        cmocka_unit_test(a_well_stores_its_share_of_the_stars_formed_in_its_galaxy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
