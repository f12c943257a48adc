/* Writing numbers quickly. printf takes most of a microsecond for a double, because it allows for
 * any exponent; near 1, a product of two 64-bit integers is exact and decides every digit. */
#include "query/records/digits.h"

#include "config/number_text.h"

#include <stdbool.h>
#include <string.h>

enum { TEN_TO_THE_8 = 100000000, MAX_POWER = 27, MANTISSA_BITS = 52, EXPONENT_BIAS = 1023 };
/* Smaller numbers are written with an exponent. */
enum { MIN_PLAIN_POWER = -4 };

/* 5^27 is the last that fits in 63 bits. */
static const uint64_t POWERS_OF_FIVE[MAX_POWER + 1] = {1,
                                                       5,
                                                       25,
                                                       125,
                                                       625,
                                                       3125,
                                                       15625,
                                                       78125,
                                                       390625,
                                                       1953125,
                                                       9765625,
                                                       48828125,
                                                       244140625,
                                                       1220703125,
                                                       6103515625,
                                                       30517578125,
                                                       152587890625,
                                                       762939453125,
                                                       3814697265625,
                                                       19073486328125,
                                                       95367431640625,
                                                       476837158203125,
                                                       2384185791015625,
                                                       11920928955078125,
                                                       59604644775390625,
                                                       298023223876953125,
                                                       1490116119384765625,
                                                       7450580596923828125};

static uint64_t power_of_ten(int power)
{
    return POWERS_OF_FIVE[power] << power;
}

/* Eight digits as the bytes of a word, the first lowest, and not yet as text. Each step divides all
 * of the word's parts at once. */
static inline uint64_t eight_digits(uint32_t value)
{
    const uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    const uint64_t hundreds = fours * 10486 >> 20 & UINT64_C(0x0000007f0000007f);
    const uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    const uint64_t tens = twos * 103 >> 10 & UINT64_C(0x000f000f000f000f);
    return tens | (twos - tens * 10) << 8;
}

static inline void store_digits(char *out, uint64_t digits)
{
    digits += UINT64_C(0x0101010101010101) * '0';
    memcpy(out, &digits, sizeof digits);
}

char *write_unsigned(char *out, uint64_t value)
{
    const uint64_t digits = eight_digits((uint32_t)(value % TEN_TO_THE_8));
    if (value >= TEN_TO_THE_8) {
        out = write_unsigned(out, value / TEN_TO_THE_8);
        store_digits(out, digits);
        return out + 8;
    }
    const int zeros = __builtin_ctzll(digits | UINT64_C(1) << 56) / 8;
    store_digits(out, digits >> 8 * zeros);
    return out + 8 - zeros;
}

char *write_signed(char *out, int64_t value)
{
    if (value < 0) *out++ = '-';
    return write_unsigned(out, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

typedef struct wide {
    uint64_t high, low;
} wide;

/* Both factors are below 2^63. */
static wide multiply(uint64_t a, uint64_t b)
{
    const uint64_t a_low = (uint32_t)a, b_low = (uint32_t)b, a_high = a >> 32, b_high = b >> 32;
    const uint64_t low = a_low * b_low, middle = a_high * b_low + a_low * b_high + (low >> 32);
    return (wide){a_high * b_high + (middle >> 32), middle << 32 | (uint32_t)low};
}

/* mantissa * 2^exponent * 10^power, rounded half to even. It must be from 1 to below 2^63. */
static inline uint64_t scaled(uint64_t mantissa, int exponent, int power)
{
    const wide product = multiply(mantissa, POWERS_OF_FIVE[power]);
    const int shift = -(exponent + power);
    if (shift <= 0) return product.low << -shift;

    /* The whole part and its first fractional bit, then whether any later bit is set. */
    const int cut = shift - 1;
    const uint64_t doubled = cut == 0   ? product.low
                             : cut < 64 ? product.high << (64 - cut) | product.low >> cut
                                        : product.high >> (cut - 64);
    const bool inexact = __builtin_ctzll(mantissa) < cut; /* A power of five is odd. */
    const uint64_t whole = doubled >> 1;
    return whole + (doubled & (inexact | whole) & 1);
}

/* Writes all `precision` digits, 9 or 17, and returns how many come before the trailing zeros. */
static inline int write_digits(char *out, uint64_t significand, int precision)
{
    int count = 0;
    for (int first = precision - 8; first > 0; first -= 8, significand /= TEN_TO_THE_8) {
        const uint64_t digits = eight_digits((uint32_t)(significand % TEN_TO_THE_8));
        store_digits(out + first, digits);
        if (!count && digits) count = first + 8 - __builtin_clzll(digits) / 8;
    }
    *out = (char)('0' + significand);
    return count ? count : 1;
}

/* The first digit stands for 10^power, and `power` is below the precision. */
static char *write_significant(char *out, uint64_t significand, int precision, int power)
{
    if (power < 0 && power >= MIN_PLAIN_POWER) {
        static const char LEADING[] = {'0', '.', '0', '0', '0'};
        memcpy(out, LEADING, sizeof LEADING);
        return out + 1 - power + write_digits(out + 1 - power, significand, precision);
    }
    const int count = write_digits(out + 1, significand, precision);
    const int before_point = power < 0 ? 1 : power + 1;
    for (int i = 0; i < before_point; i++) out[i] = out[i + 1];
    out[before_point] = '.';
    out += count > before_point ? count + 1 : before_point;
    if (power >= 0) return out;
    *out++ = 'e';
    *out++ = '-';
    *out++ = (char)('0' + -power / 10);
    *out++ = (char)('0' + -power % 10);
    return out;
}

char *write_real(char *out, double value, int precision)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const bool negative = bits >> 63;
    const int binary_power = (int)(bits << 1 >> (MANTISSA_BITS + 1)) - EXPONENT_BIAS;
    /* 1233 / 4096 is log10(2), so this is the first digit's power of ten, or one less. */
    int power = (binary_power + 4096) * 1233 / 4096 - 1233;
    if (value != 0 && (power + 1 >= precision || precision - 1 - power > MAX_POWER)) {
        const numeral slow = numeral_of(value);
        memcpy(out, slow.text, sizeof slow.text);
        return out + strlen(slow.text);
    }
    if (negative) *out++ = '-';
    if (value == 0) return write_unsigned(out, 0);

    const uint64_t implied_one = UINT64_C(1) << MANTISSA_BITS;
    const uint64_t mantissa = (bits & (implied_one - 1)) | implied_one;
    const int exponent = binary_power - MANTISSA_BITS;
    uint64_t significand = scaled(mantissa, exponent, precision - 1 - power);
    if (significand >= power_of_ten(precision))
        significand = scaled(mantissa, exponent, precision - 1 - ++power);
    return write_significant(out, significand, precision, power);
}
