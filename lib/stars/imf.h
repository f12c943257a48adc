/* The two mass functions. Masses are in Suns. */
#ifndef BPT_STARS_IMF_H
#define BPT_STARS_IMF_H

#include "core/symbols.h"

#include <stdbool.h>

#define LIGHTEST_STAR_SUNS 0.012
#define HEAVIEST_STAR_SUNS 300.0

double imf_mean(bool metal_free);
/* The mass below which lies `share` of the stars, from 0 to 1. */
double imf_quantile(double share, bool metal_free);
/* The share of the mass of stars with metals that is born in those above `suns`. */
double imf_mass_share_above(double suns);

#endif
