/* The exact elementary functions against libm's long double ones. */
#include "core/math/exact.h"
#include "core/math/random.h"
#include "support/testing.h"

#include <math.h>

enum { DRAWS = 40000 };
static const long double LONG_TWO_PI = 6.283185307179586476925286766559L;

static double ulps_apart(double ours, long double truth)
{
    const double size = fabs((double)truth);
    return (double)(fabsl(ours - truth) / (nextafter(size, INFINITY) - size));
}

static double draw_between(double low, double high, uint64_t counter)
{
    return low + (high - low) * random_unit((random_key){1}, counter);
}

/* Even in the argument, and even in its logarithm, by turns. */
static double draw_argument(double low, double high, uint64_t counter)
{
    const double even = draw_between(low, high, counter);
    if (counter % 2) return even;
    return low > 0 ? exp(draw_between(log(low), log(high), counter))
                   : even * exp2(draw_between(-60, 0, ~counter));
}

/* Folded to within a quarter turn of a zero first, so that the truth is exact near each. */
static long double sine_of_turns(long double turns)
{
    const long double halves = roundl(2 * turns);
    return sinl(LONG_TWO_PI * (turns - halves / 2)) * (fmodl(halves, 2) == 0 ? 1 : -1);
}

static long double cosine_of_turns(long double turns)
{
    return fabsl(turns) < 0.125L ? cosl(LONG_TWO_PI * turns) : sine_of_turns(turns + 0.25L);
}

static const struct {
    const char *name;
    double (*ours)(double);
    long double (*truth)(long double);
    double low, high, most_ulps;
} FUNCTIONS[] = {
    {"exp", exact_exp, expl, -745, 709, 1.5},
    {"exp2", exact_exp2, exp2l, -1074, 1023, 1.5},
    {"log", exact_log, logl, 1e-320, 1e308, 1.5},
    {"log near 1", exact_log, logl, 0.4, 2.5, 1.5},
    {"log2", exact_log2, log2l, 1e-320, 1e308, 2},
    {"log2 near 1", exact_log2, log2l, 0.4, 2.5, 2},
    {"log10", exact_log10, log10l, 1e-320, 1e308, 3},
    {"log10 near 1", exact_log10, log10l, 0.4, 2.5, 3},
    {"sin", exact_sin, sine_of_turns, -3, 3, 2},
    {"cos", exact_cos, cosine_of_turns, -3, 3, 2},
    {"sin of many turns", exact_sin, sine_of_turns, 1, 1e17, 2},
    {"sinh", exact_sinh, sinhl, -709, 709, 2},
    {"sinh near 0", exact_sinh, sinhl, -3, 3, 3},
    {"tanh", exact_tanh, tanhl, -20, 20, 3},
    {"asinh", exact_asinh, asinhl, 1e-300, 1e300, 2},
    {"asinh near 0", exact_asinh, asinhl, -5, 5, 3},
};

static void each_function_is_within_its_ulps(void **state)
{
    (void)state;
    for (size_t f = 0; f < sizeof FUNCTIONS / sizeof *FUNCTIONS; f++) {
        for (uint64_t i = 0; i < DRAWS; i++) {
            const double x = draw_argument(FUNCTIONS[f].low, FUNCTIONS[f].high, i);
            const double ulps = ulps_apart(FUNCTIONS[f].ours(x), FUNCTIONS[f].truth(x));
            if (!(ulps <= FUNCTIONS[f].most_ulps))
                fail_msg("%s of %a is %g ulps out", FUNCTIONS[f].name, x, ulps);
        }
    }
}

static void the_error_of_pow_grows_with_the_power_alone(void **state)
{
    (void)state;
    for (uint64_t i = 0; i < DRAWS; i++) {
        const double power = draw_argument(-30, 30, i + DRAWS);
        const double base = exp(draw_between(-700, 700, i) / fmax(1, fabs(power)));
        const double ulps = ulps_apart(exact_pow(base, power), powl(base, power));
        if (!(ulps <= 2 + 1.5 * fabs(power))) fail_msg("%a^%a is %g ulps out", base, power, ulps);
    }
}

static void powers_of_two_are_exact(void **state)
{
    (void)state;
    for (int exponent = -1074; exponent <= 1023; exponent++) {
        const double power = ldexp(1, exponent);
        assert_true(exact_exp2(exponent) == power);
        assert_true(exact_pow(2, exponent) == power);
        assert_true(exact_log2(power) == exponent);
    }
}

static void quarter_turns_are_exact(void **state)
{
    (void)state;
    static const double SINES[] = {0, 1, 0, -1};
    for (int quarter = -8; quarter <= 8; quarter++) {
        assert_true(exact_sin(quarter / 4.0) == SINES[quarter & 3]);
        assert_true(exact_cos(quarter / 4.0) == SINES[(quarter + 1) & 3]);
    }
}

static void assert_alike(double ours, double libm)
{
    if (libm == 0 || isinf(libm) || fabs(libm) == 1) assert_true(ours == libm);
    assert_int_equal(!isnan(ours), !isnan(libm));
    assert_int_equal(!isinf(ours), !isinf(libm));
}

static void the_ends_of_each_domain_follow_libm(void **state)
{
    (void)state;
    static const double ENDS[] = {0,    DBL_TRUE_MIN, 0.5,     1,        -1,        2,  5000,
                                  -5e3, -DBL_MAX,     DBL_MAX, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < sizeof ENDS / sizeof *ENDS; i++) {
        for (size_t f = 0; f < sizeof FUNCTIONS / sizeof *FUNCTIONS; f++) {
            if (FUNCTIONS[f].ours == exact_cos && fabs(ENDS[i]) == DBL_MAX) continue;
            assert_alike(FUNCTIONS[f].ours(ENDS[i]), (double)FUNCTIONS[f].truth(ENDS[i]));
        }
        for (size_t k = 0; k < sizeof ENDS / sizeof *ENDS && !(ENDS[i] < 0); k++)
            assert_alike(exact_pow(ENDS[i], ENDS[k]), pow(ENDS[i], ENDS[k]));
    }
    assert_true(exact_cos(DBL_MAX) == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_function_is_within_its_ulps),
        cmocka_unit_test(the_error_of_pow_grows_with_the_power_alone),
        cmocka_unit_test(powers_of_two_are_exact),
        cmocka_unit_test(quarter_turns_are_exact),
        cmocka_unit_test(the_ends_of_each_domain_follow_libm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
