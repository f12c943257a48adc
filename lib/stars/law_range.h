/* The ranges of the public laws' arguments. */
#ifndef BPT_STARS_LAW_RANGE_H
#define BPT_STARS_LAW_RANGE_H

#include <float.h>

#include "core/math/exact.h"

/* A law's answer to an argument outside its range. */
#define OUT_OF_RANGE __builtin_nan("")

/* False for NaN. */
static inline bool is_positive(double x)
{
    return x > 0 && x <= DBL_MAX;
}

#endif
