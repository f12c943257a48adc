/* The table that the validation prints. */
#include "report.h"

#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

static uint32_t measurements;
static uint32_t faults;

void report_heading(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    putchar('\n');
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
    fflush(stdout);
}

void report(const char *what, double value, double low, double high)
{
    char band[48];
    if (low == high)
        snprintf(band, sizeof band, "%.3g", low);
    else if (isinf(high))
        snprintf(band, sizeof band, "%.3g or more", low);
    else
        snprintf(band, sizeof band, "%.3g to %.3g", low, high);

    const bool holds = value >= low && value <= high;
    measurements++;
    faults += !holds;
    printf("  %-52s %11.4g   %-18s %s\n", what, value, band, holds ? "ok" : "FAILED");
    fflush(stdout);
}

uint32_t report_totals(void)
{
    printf("\n%u of %u measurements are within their bands.\n", measurements - faults,
           measurements);
    return faults;
}
