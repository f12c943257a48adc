/* A star's class, temperature and luminosity. */
#ifndef BPT_STARS_LIGHT_H
#define BPT_STARS_LIGHT_H

#include "stars/stars.h"

/* The least mass that burns hydrogen. */
#define BROWN_DWARF_BELOW_SUNS 0.08

/* The main sequence from 2^-7 to 2^9 Suns, at the masses whose floats end in 18 zero bits. */
enum { LIGHT_STEP_BITS = 5, LIGHT_OCTAVES = 16 };
typedef struct light_table {
    star_light at[(LIGHT_OCTAVES << LIGHT_STEP_BITS) + 1];
} light_table;

void light_tabulate(light_table *table);

bpt_kind light_class(double suns);

#endif
