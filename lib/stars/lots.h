/* The list of lots, each body's chain through it, and the census. */
#ifndef BPT_STARS_LOTS_H
#define BPT_STARS_LOTS_H

#include "stars/stars.h"

/* Links a lot to its body, counts it and schedules it. Its index must be the highest so far. */
void lot_enter(stars *stars, uint32_t index);
/* How many lots were born before the Tempo that holds `tick`. They come first in the list. */
uint32_t lots_before_tempo(const stars *stars, uint32_t tick);
/* Joins newborn stars to a like lot of their body's, or makes a new lot of them.
 * `too_old` is lots_before_tempo. */
void lot_add(stars *stars, lot newborn, uint32_t too_old);
void lot_become(stars *stars, lot *lot, bpt_kind kind);
void lot_remove(stars *stars, uint32_t index);

/* Moves the lots of each body that was absorbed in this tick. */
void lots_follow_mergers(stars *stars, const matter *matter, const workers *workers);

void lot_report(const lot *lot, bpt_event_kind kind, const matter *matter, events *events);

#endif
