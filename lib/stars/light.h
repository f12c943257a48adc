/* A star's class, temperature and luminosity. */
#ifndef BPT_STARS_LIGHT_H
#define BPT_STARS_LIGHT_H

#include "stars/evolution.h"

#include <string.h>

typedef struct star_light {
    float kelvin, suns;
} star_light;

/* A star at one moment. */
typedef struct star_look {
    bpt_kind kind;
    double suns; /* Its mass now: 0 if nothing is left. */
    float kelvin, luminosity;
} star_look;

/* The main sequence from 2^-7 to 2^9 Suns, at the masses whose floats end in 18 zero bits. */
enum { LIGHT_STEP_BITS = 5, LIGHT_OCTAVES = 16 };
enum { FRACTION_BITS = 23 - LIGHT_STEP_BITS };
static const uint32_t FIRST_MASS_BITS = 0x3c000000; /* 2^-7 as a float. */
typedef struct light_table {
    star_light at[(LIGHT_OCTAVES << LIGHT_STEP_BITS) + 1];
} light_table;

void light_tabulate(light_table *table);

/* A float's bits rise with its logarithm, so their top is the row and the rest the way along. */
static inline star_light main_sequence_light(const light_table *table, float suns)
{
    uint32_t bits;
    memcpy(&bits, &suns, sizeof bits);
    const star_light *row = &table->at[(bits - FIRST_MASS_BITS) >> FRACTION_BITS];
    const float along = (float)(bits & ((1U << FRACTION_BITS) - 1)) / (1U << FRACTION_BITS);
    return (star_light){row->kelvin + along * (row[1].kelvin - row->kelvin),
                        row->suns + along * (row[1].suns - row->suns)};
}

bpt_kind light_class(double suns);

/* A giant or supergiant that was `young` on the main sequence, from 0 to 1 through its stage. */
star_light light_of_giant(double birth_suns, star_light young, double progress);
/* `age_gyr` counts from the star's end. */
star_light light_of_remnant(remnant left, double age_gyr);
double luminosity_of_remnant(remnant left, double age_gyr);

/* The whole life of a single star. `well_share` is the share of it that a stellar well keeps. */
star_look star_at_age(double birth_suns, double age_gyr, bool metal_free, double well_share);

#endif
