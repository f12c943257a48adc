/* When a lot next changes, and the schedule of those changes. */
#ifndef BPT_STARS_LIVES_H
#define BPT_STARS_LIVES_H

#include "stars/stars.h"

#define NEVER UINT32_MAX

/* The tick at which the lot leaves its present kind, or NEVER within the life. */
uint32_t lot_change_tick(const stars_settings *settings, const lot *lot);

/* Enters the lot's next change, if it has one. An earlier entry for the lot lapses. */
void lot_schedule(stars *stars, uint32_t index);

#endif
