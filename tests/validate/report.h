/* Printing each measurement beside its band. */
#ifndef BPT_TESTS_VALIDATE_REPORT_H
#define BPT_TESTS_VALIDATE_REPORT_H

#include <stdint.h>

void report_heading(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The ends of the band are included, and either may be infinite. */
void report(const char *what, double value, double low, double high);
/* Prints the totals, and returns how many measurements were outside their bands. */
uint32_t report_totals(void);

#endif
