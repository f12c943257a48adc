/* A step in flight on another thread, and the clock that any thread may read. */
#ifndef BPT_STEP_FLIGHT_H
#define BPT_STEP_FLIGHT_H

#include "core/status.h"
#include "core/system/task.h"

typedef struct flight {
    background_task task;
    mutex lock;              /* Held to launch, to cancel and to collect. */
    atomic_bool uncollected; /* From the launch until wait or cancel takes its status. */
    atomic_bool cancelled;
    uint32_t ticks;
    bpt_status status;
    char message[MESSAGE_BYTES]; /* Messages belong to their thread, so the step's is kept here. */

    atomic_uint whole_tick, whole_epoch; /* As of the last whole tick, however it was stepped. */
} flight;

#endif
