/* Our floating-point mode holds inside a call, and the host's is back after it. */
#include "core/math/float_mode.h"
#include "support/testing.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

static volatile double one = 1, tiny = 0x1p-60, least_normal = DBL_MIN, zero = 0;

static bool rounds_to_nearest(void)
{
    return one + tiny == 1 && one - tiny == 1;
}

static bool keeps_subnormals(void)
{
    const volatile double subnormal = least_normal / 4;
    return subnormal * 4 == DBL_MIN;
}

static void flush_subnormals(void)
{
#ifdef __x86_64__
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#else
    uint64_t control = 0;
    __asm__ volatile("mrs %0, fpcr; orr %0, %0, 1 << 24; msr fpcr, %0" : "=r"(control));
#endif
}

static void assert_exact_inside(void)
{
    EXACT_FLOATS;
    assert_true(rounds_to_nearest());
    assert_true(keeps_subnormals());
    assert_true(isinf(one / zero));
    char text[16];
    snprintf(text, sizeof text, "%.1f %.1f", 0.11, 0.19);
    assert_string_equal(text, "0.1 0.2");
}

static void any_rounding_mode_is_set_aside_and_restored(void **state)
{
    (void)state;
    static const int MODES[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t i = 0; i < sizeof MODES / sizeof *MODES; i++) {
        fesetround(MODES[i]);
        assert_exact_inside();
        assert_int_equal(fegetround(), MODES[i]);
        assert_false(rounds_to_nearest());
    }
}

static void flush_to_zero_is_set_aside_and_restored(void **state)
{
    (void)state;
    flush_subnormals();
    assert_exact_inside();
    assert_false(keeps_subnormals());
}

static void traps_are_set_aside_and_restored(void **state)
{
    (void)state;
    if (feenableexcept(FE_DIVBYZERO) == -1) skip();
    assert_exact_inside();
    assert_int_equal(fegetexcept(), FE_DIVBYZERO);
}

static int reset(void **state)
{
    (void)state;
    return fesetenv(FE_DFL_ENV);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(any_rounding_mode_is_set_aside_and_restored, reset),
        cmocka_unit_test_teardown(flush_to_zero_is_set_aside_and_restored, reset),
        cmocka_unit_test_teardown(traps_are_set_aside_and_restored, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
