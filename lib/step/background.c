/* Stepping on a thread of its own. */
#include "step/tick.h"

#include <bpt/background.h>
#include <stdio.h>

static void step_in_flight(void *context, uint32_t index)
{
    (void)index;
    bpt_universe *universe = context;
    flight *step = &universe->flight;
    step->status = universe_step(universe, step->ticks, &step->cancelled);
    if (step->status != BPT_OK)
        (void)snprintf(step->message, sizeof step->message, "%s", bpt_error_message());
}

bpt_status bpt_universe_launch(bpt_universe *universe, uint32_t ticks)
{
    REQUIRE_IDLE(universe);
    flight *step = &universe->flight;
    HOLD(&step->lock);
    step->ticks = ticks;
    atomic_store(&step->cancelled, false);
    task_start(&step->task, step_in_flight, universe);
    atomic_store(&step->uncollected, true);
    return BPT_OK;
}

bpt_flight bpt_universe_poll(const bpt_universe *universe)
{
    const flight *step = &universe->flight;
    if (!atomic_load(&step->uncollected)) return BPT_FLIGHT_NONE;
    return task_is_running(&step->task) ? BPT_FLIGHT_RUNNING : BPT_FLIGHT_LANDED;
}

bpt_status bpt_universe_wait(bpt_universe *universe)
{
    REQUIRE(universe);
    flight *step = &universe->flight;
    task_wait(&step->task);

    /* Another thread may have collected it meanwhile, and even launched the next. */
    HOLD(&step->lock);
    if (task_is_running(&step->task) || !atomic_exchange(&step->uncollected, false)) return BPT_OK;
    return step->status == BPT_OK ? BPT_OK : FAIL(step->status, "%s", step->message);
}

bpt_status bpt_universe_cancel(bpt_universe *universe)
{
    REQUIRE(universe);
    flight *step = &universe->flight;
    mutex_lock(&step->lock);
    const bool in_flight = atomic_load(&step->uncollected);
    atomic_store(&step->cancelled, true);
    mutex_unlock(&step->lock);
    return in_flight ? bpt_universe_wait(universe) : BPT_OK;
}
