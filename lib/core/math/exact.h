/* Elementary functions that give the same bits on every target, as libm's do not.
 * Each is within 3 ulps, but for the power. */
#ifndef BPT_CORE_MATH_EXACT_H
#define BPT_CORE_MATH_EXACT_H

#include "core/symbols.h"

#include <float.h>
#include <stdbool.h>
#include <stdint.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__)
#error "libbpt gives the same bits everywhere only without fast-math"
#endif
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "libbpt needs float and double arithmetic without excess precision"
#endif

#define PI 3.14159265358979323846
#define TWO_PI 6.28318530717958647692

double exact_exp(double x);
double exact_exp2(double x);
double exact_log(double x);
double exact_log2(double x);
double exact_log10(double x);
/* For a base that is not negative. It is within 2 + 1.5 |power| ulps. */
double exact_pow(double base, double power);
/* The angle is in turns. */
double exact_sin(double turns);
double exact_cos(double turns);
double exact_sinh(double x);
double exact_tanh(double x);
double exact_asinh(double x);

static inline double exact_sqrt(double x)
{
    return __builtin_sqrt(x);
}

/* These stand in for fmin and fmax, which treat signed zeros differently between targets. */
static inline double min_f64(double a, double b)
{
    return b < a ? b : a;
}

static inline double max_f64(double a, double b)
{
    return b > a ? b : a;
}

static inline double clamp(double x, double low, double high)
{
    return min_f64(max_f64(x, low), high);
}

/* False for NaN. */
static inline bool is_within(double x, double low, double high)
{
    return x >= low && x <= high;
}

static inline uint32_t min_u32(uint32_t a, uint32_t b)
{
    return b < a ? b : a;
}

static inline uint32_t max_u32(uint32_t a, uint32_t b)
{
    return b > a ? b : a;
}

#endif
