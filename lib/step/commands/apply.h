/* Carrying out the commands of a tick, which the queue has taken as due. */
#ifndef BPT_STEP_COMMANDS_APPLY_H
#define BPT_STEP_COMMANDS_APPLY_H

#include "step/universe.h"

/* Makes room for what they add, and changes no state. */
bpt_status commands_reserve(bpt_universe *universe);
/* Carries them out, before matter moves. It cannot fail. */
void commands_apply(bpt_universe *universe, events *events);

#endif
