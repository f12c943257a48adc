/* Numbers as short text. Only integers reach printf, so the locale cannot. */
#include "scene/text/format.h"

#include "core/math/exact.h"

#include <math.h>
#include <stdio.h>

enum { NUMBER_SIZE = 32 };

page page_begin(char *text)
{
    text[0] = '\0';
    return (page){text, 0};
}

void say(page *page, const char *words)
{
    while (*words && page->length < BPT_TEXT_SIZE - 1) page->text[page->length++] = *words++;
    page->text[page->length] = '\0';
}

static void say_all(page *page, const char *before, const char *number, const char *after)
{
    say(page, before);
    say(page, number);
    say(page, after);
}

/* What is negative or not a number reads as 0. */
static double sayable(double value)
{
    return value > 0 ? lesser(value, DBL_MAX / 10) : 0;
}

static void write_scientific(char number[NUMBER_SIZE], double value)
{
    /* From 9.95 up, the digits round to the next power of ten. */
    const int exponent = (int)floor(exact_log10(value / 0.995));
    const int tenths = (int)clamp(value / exact_pow(10, exponent - 1) + 0.5, 10, 99);
    snprintf(number, NUMBER_SIZE, "%d.%de%d", tenths / 10, tenths % 10, exponent);
}

void say_count(page *page, const char *before, double count, const char *after)
{
    char number[NUMBER_SIZE];
    const double whole = floor(sayable(count) + 0.5);
    if (whole >= 1e6)
        write_scientific(number, whole);
    else if (whole >= 1000)
        snprintf(number, sizeof number, "%d,%03d", (int)whole / 1000, (int)whole % 1000);
    else
        snprintf(number, sizeof number, "%d", (int)whole);
    say_all(page, before, number, after);
}

void say_amount(page *page, const char *before, double amount, const char *after)
{
    const double tenths = floor(10 * sayable(amount) + 0.5);
    if (tenths >= 1000) {
        say_count(page, before, amount, after);
        return;
    }
    char number[NUMBER_SIZE];
    snprintf(number, sizeof number, "%d.%d", (int)tenths / 10, (int)tenths % 10);
    say_all(page, before, number, after);
}

void say_percent(page *page, const char *before, double share, const char *after)
{
    say_count(page, before, 100 * share, "%");
    say(page, after);
}
