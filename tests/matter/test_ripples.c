/* The ripples, the well sites on their peaks, and the bodies at birth. */
#include "matter/gravity/mesh.h"
#include "step/universe.h"
#include "support/placing.h"

/* At the Data Nova the mesh holds the contrast. */
static double contrast(const bpt_universe *universe, uint32_t row, uint32_t column)
{
    const mesh *mesh = universe->matter.mesh;
    return mesh_row(mesh, row)[column & (mesh->skin.side - 1)];
}

static void the_contrast_is_8_rms_on_the_outside_and_the_inside_alike(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_DATA_NOVA, "span=2");
    const bpt_scale scale = scale_of(universe);
    double squares[2] = {0}, areas[2] = {0};
    for (uint32_t row = 0; row < scale.side; row++) {
        const double area = 1 + scale.eccentricity * cos(2 * M_PI * (row + 0.5) / scale.side);
        for (uint32_t column = 0; column < scale.side; column++) {
            squares[area < 1] += area * pow(contrast(universe, row, column), 2);
            areas[area < 1] += area;
        }
    }
    assert_near(sqrt((squares[0] + squares[1]) / (areas[0] + areas[1])), 8, 0.001);
    assert_near(sqrt(squares[1] / areas[1]), 8, 0.4);
    bpt_universe_destroy(universe);
}

/* The mean power of the modes of one wave number along the rows of a flat skin, and its
 * expectation up to a constant: the filter squared, summed over wave numbers down the columns. */
static double power_over_filter(const bpt_universe *universe, uint32_t side, uint32_t mode)
{
    const double cutoff = 64 / (2 * M_PI);
    double power = 0, filter = 0;
    for (uint32_t row = 0; row < side; row++) {
        double real = 0, imaginary = 0;
        for (uint32_t column = 0; column < side; column++) {
            real += contrast(universe, row, column) * cos(2 * M_PI * mode * column / side);
            imaginary += contrast(universe, row, column) * sin(2 * M_PI * mode * column / side);
        }
        power += real * real + imaginary * imaginary;
        const double k2 = 4 * (pow(sin(M_PI * mode / side), 2) + pow(sin(M_PI * row / side), 2));
        filter += pow((1 - 1 / (1 + cutoff * cutoff * k2)) / (1 + k2), 4);
    }
    return power / filter;
}

static void the_spectrum_is_white_noise_smoothed_twice_and_cut_twice(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_DATA_NOVA, "skin=flat");
    const uint32_t firsts[] = {1, 30, 110};
    double power[3] = {0};
    for (size_t band = 0; band < 3; band++)
        for (uint32_t mode = firsts[band]; mode < firsts[band] + 8; mode++)
            power[band] += power_over_filter(universe, 256, mode);
    assert_near(power[0] / power[1], 1, 0.2);
    assert_near(power[2] / power[1], 1, 0.2);
    bpt_universe_destroy(universe);
}

static bool is_peak(const bpt_universe *universe, uint32_t row, uint32_t column)
{
    for (uint32_t i = 0; i < 9; i++)
        if (contrast(universe, row + i / 3 - 1, column + i % 3 - 1) >
            contrast(universe, row, column))
            return false;
    return true;
}

static void the_sites_are_the_385_highest_peaks(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_DATA_NOVA, "seed=5");
    size_t count, as_high = 0;
    bpt_well *sites = wells_of(universe, &count);
    double lowest = INFINITY;
    assert_int_equal(count, 385);
    for (size_t i = 0; i < count; i++) {
        const uint32_t row = (uint32_t)(sites[i].tube * 256),
                       column = (uint32_t)(sites[i].ring * 256);
        assert_true(is_peak(universe, row, column));
        lowest = fmin(lowest, contrast(universe, row, column));
    }
    for (uint32_t node = 0; node < 256 * 256; node++)
        as_high += contrast(universe, node / 256, node % 256) >= lowest &&
                   is_peak(universe, node / 256, node % 256);
    assert_int_equal(as_high, 385);
    free(sites);
    bpt_universe_destroy(universe);
}

static void without_ripples_equal_bodies_lie_at_rest_and_even_in_area(void **state)
{
    (void)state;
    enum { BANDS = 64, EACH = 500 };
    bpt_universe *universe = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, "ripple_rms=0 bodies=32000");
    const double eccentricity = scale_of(universe).eccentricity;
    size_t count;
    bpt_body *bodies = bodies_of(universe, &count);
    double in_band[BANDS] = {0}, in_sector[BANDS] = {0}, spin = 0;
    for (size_t i = 0; i < count; i++) {
        const double row =
            bodies[i].tube + eccentricity * sin(2 * M_PI * bodies[i].tube) / (2 * M_PI);
        in_band[(int)(row * BANDS)]++;
        in_sector[(int)(bodies[i].ring * BANDS)]++;
        spin += bodies[i].spin;
        assert_near(fabsf(bodies[i].spin), 1, 0);
        assert_near(bodies[i].mass, 65536.0 / 32000, 1e-12);
        assert_near(hypot(bodies[i].v_ring, bodies[i].v_tube), 0, 1e-9);
    }
    for (size_t i = 0; i < BANDS; i++) {
        assert_near(in_band[i], EACH, 1);
        assert_near(in_sector[i], EACH, 4);
    }
    assert_near(spin, 0, 4 * sqrt(32000));
    free(bodies);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_contrast_is_8_rms_on_the_outside_and_the_inside_alike),
        cmocka_unit_test(the_spectrum_is_white_noise_smoothed_twice_and_cut_twice),
        cmocka_unit_test(the_sites_are_the_385_highest_peaks),
        cmocka_unit_test(without_ripples_equal_bodies_lie_at_rest_and_even_in_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
