/* Elementary functions from the four operations and the square root, which IEEE 754 fixes to the
 * bit. Each reduces its argument exactly and sums a Taylor series, in pairs of terms so that the
 * products overlap in the pipeline. */
#include "core/math/exact.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

static const double LN_2 = 0.69314718055994530942;
/* The high part has 32 bits, so its product with an exponent is exact. */
static const double LN_2_HIGH = 0x1.62e42feep-1;
static const double LN_2_LOW = 0x1.a39ef35793c76p-33;
static const double LOG2_E = 1.44269504088896340736;
static const double LOG10_E = 0.43429448190325182765;
static const double LOG10_2 = 0.30102999566398119521;
static const double SQRT_HALF = 0.70710678118654752440;

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023, STEP_BITS = 5, STEPS = 1 << STEP_BITS };

/* Two to a power beyond this is zero or infinite. */
static const double MOST_OCTAVES = 1100;

/* 2^(i / STEPS), correctly rounded. */
static const double TWO_TO_STEP[STEPS] = {
    0x1.0000000000000p+0, 0x1.059b0d3158574p+0, 0x1.0b5586cf9890fp+0, 0x1.11301d0125b51p+0,
    0x1.172b83c7d517bp+0, 0x1.1d4873168b9aap+0, 0x1.2387a6e756238p+0, 0x1.29e9df51fdee1p+0,
    0x1.306fe0a31b715p+0, 0x1.371a7373aa9cbp+0, 0x1.3dea64c123422p+0, 0x1.44e086061892dp+0,
    0x1.4bfdad5362a27p+0, 0x1.5342b569d4f82p+0, 0x1.5ab07dd485429p+0, 0x1.6247eb03a5585p+0,
    0x1.6a09e667f3bcdp+0, 0x1.71f75e8ec5f74p+0, 0x1.7a11473eb0187p+0, 0x1.82589994cce13p+0,
    0x1.8ace5422aa0dbp+0, 0x1.93737b0cdc5e5p+0, 0x1.9c49182a3f090p+0, 0x1.a5503b23e255dp+0,
    0x1.ae89f995ad3adp+0, 0x1.b7f76f2fb5e47p+0, 0x1.c199bdd85529cp+0, 0x1.cb720dcef9069p+0,
    0x1.d5818dcfba487p+0, 0x1.dfc97337b9b5fp+0, 0x1.ea4afa2a490dap+0, 0x1.f50765b6e4540p+0};

static uint64_t bits_of(double x)
{
    uint64_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static double from_bits(uint64_t bits)
{
    double x = 0;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* To the nearest whole number, below 2^51. */
static double nearest(double x)
{
    return (x + 0x1.8p52) - 0x1.8p52;
}

static double two_to(int32_t exponent)
{
    return from_bits((uint64_t)(exponent + EXPONENT_BIAS) << FRACTION_BITS);
}

/* 2^(steps / STEPS) e^rest, for whole steps and a rest within half a step. */
static inline double exp_of_parts(double steps, double rest)
{
    const double square = rest * rest;
    const double growth =
        rest + square * ((1.0 / 2 + rest * (1.0 / 6)) +
                         square * ((1.0 / 24 + rest * (1.0 / 120)) + square * (1.0 / 720)));
    const int32_t whole = (int32_t)steps;
    const double base = TWO_TO_STEP[whole & (STEPS - 1)];
    /* Two factors reach the subnormals and infinity, where one would leave its exponent field. */
    const int32_t octaves = whole >> STEP_BITS;
    return (base + base * growth) * two_to(octaves / 2) * two_to(octaves - octaves / 2);
}

static double exp_out_of_range(double x)
{
    if (isnan(x)) return NAN;
    return x > 0 ? INFINITY : 0;
}

/* 2^(high + low), where the sum itself would lose bits. */
static inline double exp2_of_sum(double high, double low)
{
    if (!(fabs(high + low) < MOST_OCTAVES)) return exp_out_of_range(high + low);
    const double steps = nearest((high + low) * STEPS);
    return exp_of_parts(steps, ((high - steps / STEPS) + low) * LN_2);
}

double exact_exp2(double x)
{
    return exp2_of_sum(x, 0);
}

double exact_exp(double x)
{
    if (!(fabs(x) < MOST_OCTAVES * LN_2)) return exp_out_of_range(x);
    const double steps = nearest(x * (STEPS * LOG2_E));
    return exp_of_parts(steps, (x - steps * (LN_2_HIGH / STEPS)) - steps * (LN_2_LOW / STEPS));
}

/* The natural logarithm is octaves ln 2 + rest. */
typedef struct log_parts {
    double octaves, rest;
} log_parts;

/* ln(1 + f) = 2 atanh(s) with s = f / (2 + f), arranged so that the exact f leads. */
static inline double log_near_one(double f)
{
    const double s = f / (2 + f);
    const double z = s * s;
    const double z2 = z * z;
    const double z4 = z2 * z2;
    const double series = ((2.0 / 3 + z * (2.0 / 5)) + z2 * (2.0 / 7 + z * (2.0 / 9))) +
                          z4 * ((2.0 / 11 + z * (2.0 / 13)) + z2 * (2.0 / 15 + z * (2.0 / 17))) +
                          (z4 * z4) * (2.0 / 19 + z * (2.0 / 21));
    return f - s * (f - z * series);
}

static inline log_parts log_parts_of(double x)
{
    if (!(x > 0)) return (log_parts){0, x == 0 ? -INFINITY : NAN};
    if (x > DBL_MAX) return (log_parts){0, INFINITY};

    const bool subnormal = x < DBL_MIN;
    const uint64_t bits = bits_of(subnormal ? x * two_to(FRACTION_BITS) : x);
    /* Counting octaves from the root of a half leaves a factor on either side of 1. */
    const int64_t octaves = (int64_t)(bits - bits_of(SQRT_HALF)) >> FRACTION_BITS;
    const double factor = from_bits(bits - ((uint64_t)octaves << FRACTION_BITS));
    return (log_parts){(double)(octaves - (subnormal ? FRACTION_BITS : 0)),
                       log_near_one(factor - 1)};
}

double exact_log(double x)
{
    const log_parts parts = log_parts_of(x);
    return parts.octaves * LN_2_HIGH + (parts.rest + parts.octaves * LN_2_LOW);
}

double exact_log2(double x)
{
    const log_parts parts = log_parts_of(x);
    return parts.octaves + parts.rest * LOG2_E;
}

double exact_log10(double x)
{
    const log_parts parts = log_parts_of(x);
    return parts.octaves * LOG10_2 + parts.rest * LOG10_E;
}

double exact_pow(double base, double power)
{
    if (power == 0 || base == 1) return 1;
    const log_parts parts = log_parts_of(base);
    const double low = power * (parts.rest * LOG2_E);
    if (!(fabs(power) < 2 * MOST_OCTAVES))
        return exact_exp2(power * (parts.octaves + parts.rest * LOG2_E));

    /* A float's 24 bits times an exponent is exact, so large results keep their precision. */
    const double short_power = (float)power;
    return exp2_of_sum(short_power * parts.octaves, (power - short_power) * parts.octaves + low);
}

/* sinh(x) when z is x^2, and sin(x) when z is -x^2; for x up to 1. */
static inline double odd_series(double x, double z)
{
    const double z2 = z * z;
    const double early = (1.0 / 6 + z * (1.0 / 120)) + z2 * (1.0 / 5040 + z * (1.0 / 362880));
    const double late = (1.0 / 39916800 + z * (1.0 / 6227020800)) +
                        z2 * (1.0 / 1307674368000 + z * (1.0 / 355687428096000));
    return x + (x * z) * (early + (z2 * z2) * late);
}

/* cos(x) when z is -x^2; for x up to an eighth of a turn. */
static inline double even_series(double z)
{
    const double z2 = z * z;
    const double early = (1.0 / 2 + z * (1.0 / 24)) + z2 * (1.0 / 720 + z * (1.0 / 40320));
    const double late = (1.0 / 3628800 + z * (1.0 / 479001600)) +
                        z2 * (1.0 / 87178291200 + z * (1.0 / 20922789888000));
    return 1 + z * (early + (z2 * z2) * late);
}

static inline double sine_ahead(double turns, int32_t quarters_ahead)
{
    if (!(fabs(turns) < 0x1p48)) {
        if (!isfinite(turns)) return NAN;
        turns -= floor(turns);
    }
    const double quarters = nearest(4 * turns);
    const double x = TWO_PI * (turns - quarters / 4);
    const int64_t quadrant = (int64_t)quarters + quarters_ahead;
    const double value = quadrant & 1 ? even_series(-x * x) : odd_series(x, -x * x);
    return quadrant & 2 ? 0 - value : value;
}

double exact_sin(double turns)
{
    return sine_ahead(turns, 0);
}

double exact_cos(double turns)
{
    return sine_ahead(turns, 1);
}

double exact_sinh(double x)
{
    if (fabs(x) < 1) return odd_series(x, x * x);
    const double half = exact_exp(fabs(x)) / 2;
    return copysign(half - 0.25 / half, x);
}

double exact_tanh(double x)
{
    if (!(fabs(x) < 1)) return copysign(1 - 2 / (exact_exp(2 * fabs(x)) + 1), x);
    const double sine = exact_sinh(x);
    return sine / exact_sqrt(1 + sine * sine);
}

double exact_asinh(double x)
{
    const double size = fabs(x);
    if (!(size < 0x1p28)) return copysign(exact_log(size) + LN_2, x);

    /* ln(1 + excess), with back what the sum rounded away. */
    const double excess = size + x * x / (1 + exact_sqrt(1 + x * x));
    const double sum = 1 + excess;
    return copysign(exact_log(sum) + (excess - (sum - 1)) / sum, x);
}
