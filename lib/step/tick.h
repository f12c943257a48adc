/* The order of a tick, in each epoch. */
#ifndef BPT_STEP_TICK_H
#define BPT_STEP_TICK_H

#include "step/universe.h"

/* Runs the tick that begins in `epoch`. Its memory must have been reserved, and it cannot fail. */
void tick_run(bpt_universe *universe, bpt_epoch epoch);

#endif
