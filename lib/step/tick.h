/* Stepping a universe. */
#ifndef BPT_STEP_TICK_H
#define BPT_STEP_TICK_H

#include "step/universe.h"

/* bpt_universe_step() without its guard. It stops between ticks once `cancelled` is set, which may
 * be NULL. */
bpt_status universe_step(bpt_universe *universe, uint32_t ticks, const atomic_bool *cancelled);

#endif
