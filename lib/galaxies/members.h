/* Which galaxy a body or a place is in. Every call is thread-safe. */
#ifndef BPT_GALAXIES_MEMBERS_H
#define BPT_GALAXIES_MEMBERS_H

#include "galaxies/galaxies.h"

/* The member of the nearest woken well within GALAXY_REACH_CELLS, or NO_GALAXY. */
uint32_t galaxy_at_place(const matter *matter, place at, const workers *workers);

/* The same for each of a run of the bodies' slots; item 0 of `found` is for `slots.begin`. A
 * vacant slot is in no galaxy. */
void galaxies_of_slots(const matter *matter, slot_range slots, uint32_t *found,
                       const workers *workers);

/* Places in columns, which may be read MAX_LANES past `count`. */
typedef struct place_list {
    const uint32_t *ring, *tube;
    uint32_t count;
} place_list;

enum { MOST_PLACES_FOUND = 128 };

/* For places within `extent` cells of `middle`, both round the ring there and along the tube. It
 * writes `found` in whole vectors. */
DECLARE_KERNEL(void, find_galaxies,
               (const matter *matter, place_list list, place middle, double extent,
                uint32_t *found));

#endif
