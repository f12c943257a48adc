/* Following galaxies from tick to tick. */
#ifndef BPT_GALAXIES_TRACKER_H
#define BPT_GALAXIES_TRACKER_H

#include "galaxies/galaxies.h"

/* The modules that the tracker works on, at the tick that the universe has reached. */
typedef struct tracker {
    galaxies *galaxies;
    const stars *stars;
    matter *matter;
    uint32_t tick;
    const workers *workers;
} tracker;

/* One tick of the life. When a survey is due, wells that have met merge, and each galaxy surveys
 * its members and fills its well's store. */
void galaxies_advance(tracker tracker, events *events);
/* Follows the wells' feeding: notes its rate at a survey, and founds a galaxy for each well that
 * has just woken, given how many are awake in all. */
void galaxies_found(tracker tracker, uint32_t awake);

/* Catches up with wells and bodies that were changed outside a tick of the life, and counts the
 * members afresh. With no galaxies on record, it finds their histories from the lots. There must be
 * room for the wells' members. */
void galaxies_reconcile(tracker tracker);

/* For when the wells are replaced, and for when the bodies are: the galaxies then keep their ids
 * and mergers, and lose their stars. Reconcile after either. */
void galaxies_forget(galaxies *galaxies);
void galaxies_forget_stars(galaxies *galaxies);

#endif
