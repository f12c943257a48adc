/* Gravity alone against theory. */
#include "support/gravity_checks.h"
#include "support/testing.h"

static void a_pancake_follows_zeldovich_in_both_directions(void **state)
{
    (void)state;
    assert_near(pancake_error(6, false), 0, 0.01);
    assert_near(pancake_error(6, true), 0, 0.01);
}

static void a_weak_wave_grows_linearly_on_the_torus(void **state)
{
    (void)state;
    assert_near(curved_growth_error(5, 0.0061), 0, 0.02);
    assert_near(curved_growth_error(5, 0.5), 0, 0.02);
}

static void free_bodies_keep_clairauts_constant(void **state)
{
    (void)state;
    assert_near(clairaut_error(0.0061), 0, 3e-5);
    assert_near(clairaut_error(0.9), 0, 3e-5);
}

static void a_point_mass_pulls_as_one_over_distance(void **state)
{
    (void)state;
    const double tubes[] = {0, 0.17, 0.33};
    for (size_t i = 0; i < 3; i++) {
        assert_near(point_mass_error(tubes[i], 4), 0, 0.02);
        assert_near(point_mass_error(tubes[i], 8), 0, 0.02);
    }
}

static void the_solve_matches_a_plain_one_at_odd_and_even_powers_of_two(void **state)
{
    (void)state;
    const double holes[] = {0, 0.0061, 0.9};
    for (uint32_t side = 32; side <= 128; side *= 2)
        for (size_t i = 0; i < 3; i++) {
            assert_near(mesh_solve_error(side, holes[i], 0), 0, 2e-5);
            assert_near(mesh_solve_error(side, holes[i], 2.5), 0, 2e-5);
        }
}

static void a_bound_clump_keeps_its_momentum_and_energy(void **state)
{
    (void)state;
    const clump_drift drift = bound_clump_drift();
    assert_near(drift.momentum, 0, 1e-5);
    assert_near(drift.energy, 0, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pancake_follows_zeldovich_in_both_directions),
        cmocka_unit_test(a_weak_wave_grows_linearly_on_the_torus),
        cmocka_unit_test(free_bodies_keep_clairauts_constant),
        cmocka_unit_test(a_point_mass_pulls_as_one_over_distance),
        cmocka_unit_test(the_solve_matches_a_plain_one_at_odd_and_even_powers_of_two),
        cmocka_unit_test(a_bound_clump_keeps_its_momentum_and_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
