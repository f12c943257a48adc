/* A universe in numbers, for the scene. */
#ifndef BPT_QUERY_STATS_H
#define BPT_QUERY_STATS_H

#include "step/universe.h"

/* bpt_universe_stats() without its guard. */
bpt_stats universe_stats(const bpt_universe *universe);
/* Zero until it has returned. */
bpt_stats universe_summary(const bpt_universe *universe);

#endif
