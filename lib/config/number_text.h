/* Numbers to and from text, to the bit and in any locale. The caller holds EXACT_FLOATS. */
#ifndef BPT_CONFIG_NUMBER_TEXT_H
#define BPT_CONFIG_NUMBER_TEXT_H

#include "config/typed_text.h"

#include <bpt/config.h>

/* No double needs more digits than this to be rounded rightly. */
enum { DECIMAL_DIGITS = 768 };

/* Its value is the digits, as a whole number, times ten to the exponent. */
typedef struct decimal {
    bool negative;
    int32_t count; /* 0 for zero. The first and last digits are not 0. */
    int64_t exponent;
    char digits[DECIMAL_DIGITS + 1];
} decimal;

/* Reads such forms as "-12", ".5", "1E6" and "1_000"; false for any other text. */
bool decimal_read(word typed, decimal *number);
/* The nearest double, which may be infinite. */
double decimal_value(const decimal *number);
/* False unless it is a whole number from 0 to 2^64 - 1. */
bool decimal_whole(const decimal *number, uint64_t *whole);

typedef struct numeral {
    char text[BPT_VALUE_TEXT_SIZE];
} numeral;

/* The fewest digits that read back as `value`, in JSON's form; or "nan", "inf" or "-inf". */
numeral numeral_of(double value);

#endif
