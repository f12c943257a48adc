/* The drawing of stars in lots. */
#ifndef BPT_STARS_POPULATION_FORM_H
#define BPT_STARS_POPULATION_FORM_H

#include "stars/population/types.h"

/* Carries lots through this tick's mergers. Then each cloud past the gate makes its metals and
 * draws its stars and, as a flip begins, wakes its wells. Needed if either stars or wells are on.
 */
void stars_form(stars *stars, matter *matter, uint32_t tick, const workers *workers,
                events *events);

#endif
