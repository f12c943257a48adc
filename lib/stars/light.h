/* A star's class, temperature and luminosity. */
#ifndef BPT_STARS_LIGHT_H
#define BPT_STARS_LIGHT_H

#include "stars/stars.h"

#include <string.h>

/* The least mass that burns hydrogen. */
#define BROWN_DWARF_BELOW_SUNS 0.08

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

/* stars_light()'s luminosity, for a loop over many lots. */
static inline float light_of_lot(const stars *stars, const lot *lot)
{
    return lot->kind < BPT_KIND_GIANT ? main_sequence_light(stars->light, lot->birth_suns).suns
                                      : stars_light(stars, lot).suns;
}

bpt_kind light_class(double suns);

#endif
