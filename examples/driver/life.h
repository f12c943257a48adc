/* The run that every command makes: from a config or a snapshot to the tick where it stops. */
#ifndef DRIVER_LIFE_H
#define DRIVER_LIFE_H

#include "options.h"

/* Makes or loads the universe, and paints it. */
bpt_universe *life_begin(const options *options);

/* The ticks of --from and --until. Neither lies before the universe's own. */
uint32_t life_first_tick(const bpt_universe *universe, const options *options);
uint32_t life_last_tick(const bpt_universe *universe, const options *options);

/* Steps up to `tick`, showing progress toward `goal`. */
void life_advance(bpt_universe *universe, uint32_t tick, uint32_t goal);

#endif
