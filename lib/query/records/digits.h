/* Writing numbers quickly, for tables of millions. Each call returns the end of what it wrote,
 * adds no terminator, and may use up to NUMBER_ROOM bytes on the way. */
#ifndef BPT_QUERY_RECORDS_DIGITS_H
#define BPT_QUERY_RECORDS_DIGITS_H

#include "core/symbols.h"

#include <stdint.h>

enum { NUMBER_ROOM = 48 };

char *write_unsigned(char *out, uint64_t value);
char *write_signed(char *out, int64_t value);

/* Rounds exactly to `precision` significant digits, as printf's %g does: 9 bring back a float, and
 * 17 a double. It is one of those. Numbers far from 1 take a slower way, which gives enough digits
 * too. */
char *write_real(char *out, double value, int precision);

#endif
