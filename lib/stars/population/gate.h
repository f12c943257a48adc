/* Which clouds collapse, the gas that they set aside, and the metals that it makes. */
#ifndef BPT_STARS_POPULATION_GATE_H
#define BPT_STARS_POPULATION_GATE_H

#include "stars/population/types.h"

/* The most masses that one cloud draws in one tick. */
enum { MOST_CLOUD_LOTS = 48 };

/* The value of stars.gate at a scale factor. */
double gate_of(const stars_settings *settings, double scale);

static inline bool gate_is_passed(const stars *stars, const cloud *sums)
{
    return (double)sums->cold_gas * sums->cold_gas * sums->mass > stars->gate;
}

/* Lists the draws that a band's clouds are due, and starts its tally. */
void gate_plan_band(stars *stars, matter *matter, uint32_t band, uint32_t tick);

/* The most lots that the next tick can draw. */
uint32_t gate_most_lots(const stars_settings *settings, double total_mass);

#endif
