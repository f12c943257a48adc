/* The public laws against their sources. */
#include "support/imf_check.h"
#include "support/testing.h"

#include <bpt/laws.h>

static void the_planck_ratio_doubles_every_three_levels(void **state)
{
    (void)state;
    assert_near(bpt_law_planck_ratio(202), 1.301e19, 1e4);
    assert_near(bpt_law_planck_ratio(205) / bpt_law_planck_ratio(202), 2, 1e-14);
    assert_near(bpt_law_true_stars(202), 1.2e22, 0.01e22);
    assert_near(bpt_law_true_stars(28) / 25000, 1.67, 0.005);
    assert_near(bpt_law_true_stars(133) / 25000, 5.7e10, 0.05e10);
}

static void stars_begin_at_level_22_16(void **state)
{
    (void)state;
    for (int level = 3; level <= 256; level++)
        assert_int_equal(bpt_law_true_stars(level) > 0, level >= 23);
    assert_true(bpt_law_true_stars(22.15) == 0);
    assert_true(bpt_law_true_stars(22.17) > 0);
}

/* The textbook form: a sphere whose diameter is the Jeans length. */
static void the_jeans_mass_fills_a_jeans_length(void **state)
{
    (void)state;
    const double sound_speed = 200;
    const double density = 4e-18;
    const double gravity = 6.674e-11;
    const double length = sound_speed * sqrt(M_PI / (gravity * density));
    const double mass = 4 * M_PI / 3 * density * pow(length / 2, 3);
    assert_near(bpt_law_jeans_mass(sound_speed, density, gravity) / mass, 1, 1e-14);
}

static void the_mass_functions_have_their_slopes_and_means(void **state)
{
    (void)state;
    for (int metal_free = 0; metal_free <= 1; metal_free++) {
        assert_near(bpt_law_imf_mean(metal_free), reference_imf_mean(metal_free), 1e-12);
        for (int step = 0; step <= 180; step++) {
            const double suns = 0.005 * pow(1.07, step);
            const double share = reference_imf_share(suns, metal_free);
            const double slope = (reference_imf_share(suns * 1.000001, metal_free) - share) * 1e6;
            assert_near(bpt_law_imf_cumulative(suns, metal_free), share, 1e-14);
            assert_near(bpt_law_imf(suns, metal_free) * suns, slope, 1e-5 * slope + 1e-9);
            if (share > 0 && share < 1)
                assert_near(bpt_law_imf_quantile(share, metal_free), suns, 1e-9 * suns);
        }
    }
    assert_near(bpt_law_imf_mean(0), 0.390, 0.0005);
    assert_near(bpt_law_imf_mean(1), 27.1, 0.05);
    assert_near(bpt_law_imf_quantile(0, 0), 0.012, 1e-15);
    assert_near(bpt_law_imf_quantile(1, 0), 150, 1e-8);
    assert_near(bpt_law_imf_quantile(1, 1), 300, 1e-8);
}

static void draws_follow_each_mass_function(void **state)
{
    (void)state;
    enum { DRAWS = 20000 };
    static double suns[DRAWS];
    for (int metal_free = 0; metal_free <= 1; metal_free++) {
        double first;
        assert_ok(bpt_law_sample_imf(7, metal_free, &first, 1));
        assert_ok(bpt_law_sample_imf(7, metal_free, suns, DRAWS));
        assert_true(suns[0] == first);
        assert_true(imf_misfit(suns, DRAWS, metal_free) < MOST_IMF_MISFIT);
        /* The same check sees masses that are a tenth too heavy. */
        for (int i = 0; i < DRAWS; i++) suns[i] *= 1.1;
        assert_true(imf_misfit(suns, DRAWS, metal_free) > MOST_IMF_MISFIT);
    }
}

static void lifetimes_fall_as_the_mass_to_the_five_halves(void **state)
{
    (void)state;
    assert_near(bpt_law_lifetime(1), 10, 1e-14);
    assert_near(bpt_law_lifetime(4), 10.0 / 32, 1e-14);
    assert_true(isfinite(bpt_law_lifetime(0.08)));
    assert_true(isinf(bpt_law_lifetime(0.079)));
}

/* Pecaut & Mamajek's M8.5, M3, K5, G5, F5, A5, B8, B2, O7 and O4 dwarfs: none is a row of ours. */
static void the_main_sequence_follows_observed_dwarfs(void **state)
{
    (void)state;
    static const double DWARFS[][3] = {
        {0.080, 2420, -3.472}, {0.36, 3430, -1.788}, {0.70, 4440, -0.780}, {0.98, 5660, -0.054},
        {1.32, 6550, 0.556},   {1.86, 8100, 1.092},  {3.38, 12300, 2.188}, {7.3, 20600, 3.428},
        {28, 37900, 5.180},    {48, 42900, 5.652}};
    for (size_t i = 0; i < sizeof DWARFS / sizeof *DWARFS; i++) {
        assert_near(bpt_law_temperature(DWARFS[i][0]) / DWARFS[i][1], 1, 0.07);
        assert_near(log10(bpt_law_luminosity(DWARFS[i][0])), DWARFS[i][2], 0.2);
    }
}

static void heavier_stars_are_hotter_and_brighter_without_a_jump(void **state)
{
    (void)state;
    for (int step = 0; step <= 1226; step++) {
        const double suns = 0.005 * pow(1.01, step);
        assert_near(bpt_law_temperature(suns * 1.01) / bpt_law_temperature(suns), 1.0051, 0.005);
        assert_near(bpt_law_luminosity(suns * 1.01) / bpt_law_luminosity(suns), 1.04, 0.03);
    }
}

static void each_class_begins_at_its_mass(void **state)
{
    (void)state;
    static const double FROM[] = {18.2, 2.5, 1.61, 1.08, 0.875, 0.592, 0.08};
    for (int kind = BPT_KIND_O; kind <= BPT_KIND_M; kind++) {
        assert_int_equal(bpt_law_spectral_class(FROM[kind]), kind);
        assert_int_equal(bpt_law_spectral_class(nextafter(FROM[kind], 0)), kind + 1);
        assert_int_equal(bpt_kind_name((bpt_kind)kind)[0], "OBAFGKM"[kind]);
    }
    assert_string_equal(bpt_kind_name(BPT_KIND_STELLAR_WELL), "stellar_well");
    assert_null(bpt_kind_name(BPT_KIND_COUNT));
}

static double lobe(double nm, double peak, double below, double above)
{
    const double t = (nm - peak) * (nm < peak ? below : above);
    return exp(-t * t / 2);
}

/* Planck's law under Wyman, Sloan & Shirley's (2013) fit to the CIE 1931 observer. */
static void integrate_planck(double kelvin, double rgb[3])
{
    double x = 0;
    double y = 0;
    double z = 0;
    for (int nm = 380; nm <= 780; nm += 5) {
        const double power = pow(nm, -5) / expm1(1.4388e7 / (nm * kelvin));
        x += power *
             (1.056 * lobe(nm, 599.8, 0.0264, 0.0323) + 0.362 * lobe(nm, 442, 0.0624, 0.0374) -
              0.065 * lobe(nm, 501.1, 0.049, 0.0382));
        y += power *
             (0.821 * lobe(nm, 568.8, 0.0213, 0.0247) + 0.286 * lobe(nm, 530.9, 0.0613, 0.0322));
        z +=
            power * (1.217 * lobe(nm, 437, 0.0845, 0.0278) + 0.681 * lobe(nm, 459, 0.0385, 0.0725));
    }
    const double linear[3] = {3.2406 * x - 1.5372 * y - 0.4986 * z,
                              -0.9689 * x + 1.8758 * y + 0.0415 * z,
                              0.0557 * x - 0.2040 * y + 1.0570 * z};
    for (int c = 0; c < 3; c++)
        rgb[c] = 1.055 * pow(linear[c] / fmax(linear[0], linear[2]), 1 / 2.4) - 0.055;
}

static void a_blackbody_has_plancks_colour(void **state)
{
    (void)state;
    static const double KNOWN[][4] = {
        {3000, 0xff, 0xb9, 0x69}, {6500, 0xff, 0xf9, 0xfb}, {20000, 0xad, 0xc1, 0xff}};
    double ours[3];
    for (int i = 0; i < 3; i++) {
        bpt_law_blackbody(KNOWN[i][0], ours);
        for (int c = 0; c < 3; c++) assert_near(255 * ours[c], KNOWN[i][c + 1], 6);
    }
    for (int step = 0; step <= 56; step++) {
        const double kelvin = 2500 * pow(1.05, step);
        double planck[3];
        integrate_planck(kelvin, planck);
        bpt_law_blackbody(kelvin, ours);
        for (int c = 0; c < 3; c++) assert_near(ours[c], planck[c], 2.0 / 255);
    }
}

static void any_temperature_has_a_colour(void **state)
{
    (void)state;
    for (int step = -300; step <= 300; step++) {
        const double kelvin = 3 * pow(10, step);
        double rgb[3];
        bpt_law_blackbody(kelvin, rgb);
        assert_true(fmax(rgb[0], fmax(rgb[1], rgb[2])) == 1);
        assert_true(rgb[0] >= 0 && rgb[1] >= 0 && rgb[2] >= 0);
    }
}

static void a_supernova_pushes_less_in_denser_gas(void **state)
{
    (void)state;
    assert_near(bpt_law_supernova_momentum(1), 2.8e5, 1e-9);
    assert_near(bpt_law_supernova_momentum(131072), 2.8e5 / 4, 1e-9);
}

static void a_law_by_name_is_the_same_law(void **state)
{
    (void)state;
    const double in[] = {0.5, 0.25, 30, 1, 2, 3};
    double out[6];
    double rgb[3];
    assert_ok(bpt_law_apply("luminosity", in, out, 6));
    for (int i = 0; i < 6; i++) assert_true(out[i] == bpt_law_luminosity(in[i]));
    assert_ok(bpt_law_apply("jeans_mass", in, out, 2));
    assert_true(out[1] == bpt_law_jeans_mass(1, 2, 3));
    assert_ok(bpt_law_apply("imf_cumulative", in, out, 2));
    assert_true(out[1] == bpt_law_imf_cumulative(30, 1));
    assert_ok(bpt_law_apply("growth", in, out, 1));
    assert_true(out[0] == bpt_law_growth(0.5, 0.25));
    assert_ok(bpt_law_apply("spectral_class", in, out, 3));
    assert_true(out[2] == BPT_KIND_O);
    assert_ok(bpt_law_apply("blackbody", (const double[]){3000, 9000}, out, 2));
    bpt_law_blackbody(9000, rgb);
    assert_memory_equal(out + 3, rgb, sizeof rgb);
    assert_ok(bpt_law_apply("lifetime", NULL, NULL, 0));
}

static void every_law_refuses_what_is_out_of_range(void **state)
{
    (void)state;
    static const char *const LAWS[] = {
        "planck_ratio", "true_stars",         "jeans_mass", "imf",         "imf_cumulative",
        "imf_quantile", "lifetime",           "luminosity", "temperature", "spectral_class",
        "blackbody",    "supernova_momentum", "expansion",  "growth"};
    const double wrong[] = {-1, NAN, INFINITY};
    double out[3];
    for (size_t law = 0; law < sizeof LAWS / sizeof *LAWS; law++) {
        for (int i = 0; i < 3; i++) {
            const double in[] = {wrong[i], 0.5, 0.5};
            assert_int_equal(bpt_law_apply(LAWS[law], in, out, 1), BPT_ERROR_ARGUMENT);
            assert_non_null(strstr(bpt_error_message(), LAWS[law]));
        }
    }
    assert_int_equal(bpt_law_apply("lifetime", (const double[]){1, -2}, out, 2),
                     BPT_ERROR_ARGUMENT);
    assert_non_null(strstr(bpt_error_message(), "item 1 is -2"));
    assert_int_equal(bpt_law_apply("hubble", wrong, out, 1), BPT_ERROR_ARGUMENT);
    assert_non_null(strstr(bpt_error_message(), "hubble"));
    assert_int_equal(bpt_law_apply("lifetime", NULL, out, 1), BPT_ERROR_ARGUMENT);
    assert_int_equal(bpt_law_sample_imf(1, 0, NULL, 1), BPT_ERROR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_planck_ratio_doubles_every_three_levels),
        cmocka_unit_test(stars_begin_at_level_22_16),
        cmocka_unit_test(the_jeans_mass_fills_a_jeans_length),
        cmocka_unit_test(the_mass_functions_have_their_slopes_and_means),
        cmocka_unit_test(draws_follow_each_mass_function),
        cmocka_unit_test(lifetimes_fall_as_the_mass_to_the_five_halves),
        cmocka_unit_test(the_main_sequence_follows_observed_dwarfs),
        cmocka_unit_test(heavier_stars_are_hotter_and_brighter_without_a_jump),
        cmocka_unit_test(each_class_begins_at_its_mass),
        cmocka_unit_test(a_blackbody_has_plancks_colour),
        cmocka_unit_test(any_temperature_has_a_colour),
        cmocka_unit_test(a_supernova_pushes_less_in_denser_gas),
        cmocka_unit_test(a_law_by_name_is_the_same_law),
        cmocka_unit_test(every_law_refuses_what_is_out_of_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
