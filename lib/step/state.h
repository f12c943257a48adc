/* A universe's state, module by module: its walk, its check, and what follows a restore. */
#ifndef BPT_STEP_STATE_H
#define BPT_STEP_STATE_H

#include "step/universe.h"

/* See core/state.h. The walk covers the modules from BPT_MODULE_STEP on, which must be bound to a
 * view in their order. */
void universe_walk(bpt_universe *universe, bpt_module module, state_walk *walk);
/* Zeroes `view` but for the config and the settings. It allocates nothing. */
bpt_status universe_view(bpt_universe *view, const bpt_config *config);
bpt_status universe_check(const bpt_universe *view, const workers *workers);
/* The view must have the universe's config. */
bpt_status universe_fit(bpt_universe *universe, const bpt_universe *view);
/* These two drop the held events. The caller holds the queue's lock. */
void universe_restored(bpt_universe *universe);
/* Takes the config and the state of another universe on the same host, and destroys that one. */
void universe_take_over(bpt_universe *universe, bpt_universe *other);

#endif
