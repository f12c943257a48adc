/* The mass functions worked out afresh from their slopes and breaks, to hold the library's to. */
#ifndef BPT_TESTS_SUPPORT_IMF_CHECK_H
#define BPT_TESTS_SUPPORT_IMF_CHECK_H

#include <stdbool.h>
#include <stddef.h>

/* The share of stars lighter than `suns`. */
double reference_imf_share(double suns, bool metal_free);
double reference_imf_mean(bool metal_free);

/* Kolmogorov and Smirnov's distance times the root of the count. It sorts the masses. */
double imf_misfit(double *suns, size_t count, bool metal_free);
/* A true sample exceeds this once in a thousand. */
#define MOST_IMF_MISFIT 1.95

#endif
