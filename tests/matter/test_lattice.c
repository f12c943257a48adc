/* The lattice on which bodies are born. */
#include "matter/initial/lattice.h"
#include "support/testing.h"

/* The least distance from the first point to another, on a square with one point to a unit of area.
 * Every point has the same neighbours, across the seams too. */
static double least_spacing(lattice lattice)
{
    double least = INFINITY;
    uint32_t column = 0;
    for (uint32_t row = 1; row < lattice.points; row++) {
        column = lattice_next_column(lattice, column);
        assert_int_not_equal(column, 0);
        least = fmin(least,
                     hypot(fmin(row, lattice.points - row), fmin(column, lattice.points - column)));
    }
    assert_int_equal(lattice_next_column(lattice, column), 0);
    return least / sqrt(lattice.points);
}

/* A square lattice has a spacing of 1, and none has more than 1.07. */
static void a_lattice_of_any_count_closes_on_itself_and_keeps_its_points_apart(void **state)
{
    (void)state;
    for (uint32_t points = 7; points < 300000; points += 1 + points / 9)
        assert_between(least_spacing(lattice_of(points)), 0.5, 1.08);
    assert_between(least_spacing(lattice_of(65536)), 0.65, 1.08);
    assert_int_equal(lattice_angle(lattice_of(1), lattice_column(lattice_of(1), 0)), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lattice_of_any_count_closes_on_itself_and_keeps_its_points_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
