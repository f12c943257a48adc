/* Which galaxy a body or a place is in. Both calls are thread-safe. */
#ifndef BPT_GALAXIES_MEMBERS_H
#define BPT_GALAXIES_MEMBERS_H

#include "galaxies/galaxies.h"

/* The member of the nearest woken well within GALAXY_REACH_CELLS, or NO_GALAXY. */
uint32_t galaxy_at_place(const matter *matter, place at, const workers *workers);

/* The same for each of a run of the bodies' slots; item 0 of `found` is for `slots.begin`. A
 * vacant slot is in no galaxy. */
void galaxies_of_slots(const matter *matter, slot_range slots, uint32_t *found,
                       const workers *workers);

#endif
