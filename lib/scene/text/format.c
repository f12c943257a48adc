/* Numbers as short text. Only integers reach printf, so the locale cannot. */
#include "scene/text/format.h"

#include "core/math/exact.h"

#include <math.h>
#include <stdio.h>

enum { NUMBER_SIZE = 32 };

text_buffer text_begin(char *text)
{
    text[0] = '\0';
    return (text_buffer){text, 0};
}

void text_append(text_buffer *out, const char *words)
{
    while (*words && out->length < BPT_TEXT_SIZE - 1) out->text[out->length++] = *words++;
    out->text[out->length] = '\0';
}

static void text_append_all(text_buffer *out, const char *before, const char *number,
                            const char *after)
{
    text_append(out, before);
    text_append(out, number);
    text_append(out, after);
}

/* What is negative or not a number reads as 0. */
static double printable(double value)
{
    return value > 0 ? min_f64(value, DBL_MAX / 10) : 0;
}

static void write_scientific(char number[NUMBER_SIZE], double value)
{
    /* From 9.95 up, the digits round to the next power of ten. */
    const int exponent = (int)floor(exact_log10(value / 0.995));
    const int tenths = (int)clamp(value / exact_pow(10, exponent - 1) + 0.5, 10, 99);
    snprintf(number, NUMBER_SIZE, "%d.%de%d", tenths / 10, tenths % 10, exponent);
}

void text_append_count(text_buffer *out, const char *before, double count, const char *after)
{
    char number[NUMBER_SIZE];
    const double whole = floor(printable(count) + 0.5);
    if (whole >= 1e6)
        write_scientific(number, whole);
    else if (whole >= 1000)
        snprintf(number, sizeof number, "%d,%03d", (int)whole / 1000, (int)whole % 1000);
    else
        snprintf(number, sizeof number, "%d", (int)whole);
    text_append_all(out, before, number, after);
}

void text_append_amount(text_buffer *out, const char *before, double amount, const char *after)
{
    const double tenths = floor(10 * printable(amount) + 0.5);
    if (tenths >= 1000) {
        text_append_count(out, before, amount, after);
        return;
    }
    char number[NUMBER_SIZE];
    snprintf(number, sizeof number, "%d.%d", (int)tenths / 10, (int)tenths % 10);
    text_append_all(out, before, number, after);
}

void text_append_ratio(text_buffer *out, const char *before, double ratio, const char *after)
{
    char number[NUMBER_SIZE] = "0";
    if (ratio > 0) write_scientific(number, printable(ratio));
    text_append_all(out, before, number, after);
}

void text_append_percent(text_buffer *out, const char *before, double share, const char *after)
{
    text_append_count(out, before, 100 * share, "%");
    text_append(out, after);
}
