/* Writing numbers quickly. printf takes most of a microsecond for a double, because it allows for
 * any exponent; near 1, a product of two 64-bit integers is exact and decides every digit. */
#include "query/records/digits.h"

#include "config/number_text.h"

#include <stdbool.h>
#include <string.h>

enum { MAX_DIGITS = 24, MAX_POWER = 27, MANTISSA_BITS = 52, EXPONENT_BIAS = 1023 };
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

static const char DIGIT_PAIRS[] = "00010203040506070809101112131415161718192021222324"
                                  "25262728293031323334353637383940414243444546474849"
                                  "50515253545556575859606162636465666768697071727374"
                                  "75767778798081828384858687888990919293949596979899";

static uint64_t power_of_ten(int power)
{
    return POWERS_OF_FIVE[power] << power;
}

static void write_four(char *out, uint32_t value)
{
    memcpy(out, &DIGIT_PAIRS[(size_t)(value / 100) * 2], 2);
    memcpy(out + 2, &DIGIT_PAIRS[(size_t)(value % 100) * 2], 2);
}

/* Fills backward from `end`, eight digits at a time, and returns the first that is not a zero. */
static inline char *digits_before(char *end, uint64_t value)
{
    const uint32_t eight_digits = 100000000, four_digits = 10000;
    char *first = end;
    do {
        const uint32_t low = (uint32_t)(value % eight_digits);
        first -= 8;
        write_four(first, low / four_digits);
        write_four(first + 4, low % four_digits);
        value /= eight_digits;
    } while (value);
    while (*first == '0' && first + 1 < end) first++;
    return first;
}

/* A copy of constant length is a few instructions; what it adds past `count` is overwritten. */
static char *copy_digits(char *out, const char *digits, int count)
{
    memcpy(out, digits, MAX_DIGITS);
    return out + count;
}

char *write_unsigned(char *out, uint64_t value)
{
    char room[2 * MAX_DIGITS] = {0};
    const char *first = digits_before(room + MAX_DIGITS, value);
    return copy_digits(out, first, (int)(room + MAX_DIGITS - first));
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

/* The first digit stands for 10^power, and `power` is below the number of digits. */
static char *write_significant(char *out, uint64_t significand, int power)
{
    char room[2 * MAX_DIGITS] = {0};
    const char *digits = digits_before(room + MAX_DIGITS, significand);
    int count = (int)(room + MAX_DIGITS - digits);
    while (digits[count - 1] == '0') count--;

    if (power < 0 && power >= MIN_PLAIN_POWER) {
        static const char LEADING[] = {'0', '.', '0', '0', '0'};
        memcpy(out, LEADING, sizeof LEADING);
        return copy_digits(out + 1 - power, digits, count);
    }
    const int before_point = power < 0 ? 1 : power + 1;
    out = copy_digits(out, digits, before_point);
    if (count > before_point) {
        *out++ = '.';
        out = copy_digits(out, digits + before_point, count - before_point);
    }
    if (power >= 0) return out;
    *out++ = 'e';
    *out++ = '-';
    memcpy(out, &DIGIT_PAIRS[(size_t)-power * 2], 2);
    return out + 2;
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
    return write_significant(out, significand, power);
}
