/* Numbers to and from text. The C library does the rounding, but is only ever given or asked for
 * digits and an exponent: the decimal point is all that a locale changes. */
#include "config/number_text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Any exponent beyond this gives zero or infinity, whatever the digits. */
enum { WIDEST_EXPONENT = 99999 };

/* Numbers from 1e-5 to below 1e16 are written without an exponent. */
enum { LEAST_PLAIN_POWER = -5, MOST_PLAIN_POWER = 15 };

typedef struct reader {
    const char *at, *end;
} reader;

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static bool at_digit(const reader *text)
{
    return text->at < text->end && is_digit(*text->at);
}

static bool skip(reader *text, char letter)
{
    const bool found = text->at < text->end && *text->at == letter;
    text->at += found;
    return found;
}

static bool read_minus(reader *text)
{
    return !skip(text, '+') && skip(text, '-');
}

/* Past DECIMAL_DIGITS, all that matters is whether any further digit is not 0. */
static void append_digit(decimal *number, char digit)
{
    if (number->count == 0 && digit == '0') return;
    if (number->count <= DECIMAL_DIGITS) {
        number->digits[number->count++] = digit;
        return;
    }
    number->exponent++;
    if (digit != '0') number->digits[DECIMAL_DIGITS] = '1';
}

/* Returns how many it read. An underscore may stand between two. */
static int64_t read_digits(reader *text, decimal *number)
{
    int64_t count = 0;
    for (; at_digit(text); count++) {
        append_digit(number, *text->at++);
        reader ahead = *text;
        if (skip(&ahead, '_') && at_digit(&ahead)) *text = ahead;
    }
    return count;
}

static bool read_exponent(reader *text, decimal *number)
{
    const bool negative = read_minus(text);
    if (!at_digit(text)) return false;
    int64_t power = 0;
    for (; at_digit(text); text->at++)
        if (power < INT64_MAX / 100) power = power * 10 + (*text->at - '0');
    number->exponent += negative ? -power : power;
    return true;
}

static void drop_trailing_zeros(decimal *number)
{
    for (; number->count > 0 && number->digits[number->count - 1] == '0'; number->count--)
        number->exponent++;
    if (number->count == 0) number->exponent = 0;
}

bool decimal_read(word typed, decimal *number)
{
    reader text = {typed.text, typed.text + typed.length};
    *number = (decimal){.negative = read_minus(&text)};
    const int64_t before_point = read_digits(&text, number);
    const int64_t after_point = skip(&text, '.') ? read_digits(&text, number) : 0;
    if (before_point + after_point == 0) return false;
    number->exponent -= after_point;
    if ((skip(&text, 'e') || skip(&text, 'E')) && !read_exponent(&text, number)) return false;
    drop_trailing_zeros(number);
    return text.at == text.end;
}

double decimal_value(const decimal *number)
{
    int64_t exponent = number->exponent;
    if (exponent > WIDEST_EXPONENT) exponent = WIDEST_EXPONENT;
    if (exponent < -WIDEST_EXPONENT) exponent = -WIDEST_EXPONENT;
    char text[sizeof number->digits + sizeof "-0e-99999"];
    (void)snprintf(text, sizeof text, "%s0%.*se%d", number->negative ? "-" : "", (int)number->count,
                   number->digits, (int)exponent);
    return strtod(text, NULL);
}

bool decimal_whole(const decimal *number, uint64_t *whole)
{
    *whole = 0;
    if (number->exponent < 0 || (number->negative && number->count > 0)) return false;
    for (int64_t place = 0; place < number->count + number->exponent; place++) {
        const uint64_t digit = place < number->count ? (uint64_t)(number->digits[place] - '0') : 0;
        if (*whole > (UINT64_MAX - digit) / 10) return false;
        *whole = *whole * 10 + digit;
    }
    return true;
}

static decimal rounded(double value, int digits)
{
    char text[2 * BPT_VALUE_TEXT_SIZE];
    (void)snprintf(text, sizeof text, "%.*e", digits - 1, value);
    decimal number = {.negative = text[0] == '-'};
    const char *letter = text;
    for (; *letter != 'e'; letter++)
        if (is_digit(*letter)) append_digit(&number, *letter);
    number.exponent = strtol(letter + 1, NULL, 10) - (digits - 1);
    drop_trailing_zeros(&number);
    return number;
}

/* Any decimal of up to DBL_DIG digits survives a normal double, so fewer need not be tried. */
static decimal shortest(double value)
{
    for (int digits = isnormal(value) ? DBL_DIG : 1;; digits++) {
        const decimal number = rounded(value, digits);
        if (digits == DBL_DECIMAL_DIG || decimal_value(&number) == value) return number;
    }
}

/* `point` digits come before the decimal point; zeros fill any gap. Returns the end. */
static char *write_digits(char *out, const decimal *number, int point)
{
    for (int place = point > 0 ? 0 : point - 1; place < point || place < number->count; place++) {
        if (place == point) *out++ = '.';
        *out = '0';
        if (place >= 0 && place < number->count) *out = number->digits[place];
        out++;
    }
    return out;
}

numeral numeral_of(double value)
{
    if (isnan(value)) return (numeral){"nan"};
    if (isinf(value)) return value > 0 ? (numeral){"inf"} : (numeral){"-inf"};
    const decimal number = shortest(value);
    const int power = (int)(number.count + number.exponent) - 1;
    numeral written = {{0}};
    char *out = written.text;
    if (number.negative) *out++ = '-';
    if (power >= LEAST_PLAIN_POWER && power <= MOST_PLAIN_POWER) {
        write_digits(out, &number, power + 1);
    } else {
        out = write_digits(out, &number, 1);
        (void)snprintf(out, (size_t)(written.text + sizeof written.text - out), "e%d", power);
    }
    return written;
}
