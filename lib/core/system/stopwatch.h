/* Wall-clock time by phase, for reports alone. */
#ifndef BPT_CORE_SYSTEM_STOPWATCH_H
#define BPT_CORE_SYSTEM_STOPWATCH_H

#include "core/system/threads.h"

#include <bpt/stats.h>

typedef struct stopwatch {
    double lap_began;
    double phase_seconds[BPT_PHASE_COUNT];
} stopwatch;

static inline void stopwatch_start(stopwatch *watch)
{
    watch->lap_began = wall_seconds();
}

/* Charges the time since the last lap to `phase`. */
static inline void stopwatch_lap(stopwatch *watch, bpt_phase phase)
{
    const double now = wall_seconds();
    watch->phase_seconds[phase] += now - watch->lap_began;
    watch->lap_began = now;
}

#endif
