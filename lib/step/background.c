/* Stepping on a thread of its own. The thread lives for one step, so an idle universe has none. */
#include "step/background.h"

#include "core/status.h"
#include "step/universe.h"

#include <stdio.h>

/* Steps tick by tick, so that the host sees progress and a cancel lands on a whole tick. */
static bpt_status step_until_cancelled(bpt_universe *universe)
{
    background *flight = &universe->background;
    const uint32_t end = bpt_universe_milestone_tick(universe, BPT_MILESTONE_DISSIPATED);

    /* With no tick to do, the plain call knows what to say. */
    if (universe->tick == end) return universe_step(universe, flight->ticks);

    for (uint32_t done = 0; done < flight->ticks && universe->tick < end; done++) {
        if (atomic_load(&flight->cancelled)) break;
        TRY(universe_step(universe, 1));
        atomic_store(&flight->tick, universe->tick);
    }
    return BPT_OK;
}

static void *fly(void *context)
{
    bpt_universe *universe = context;
    background *flight = &universe->background;

    flight->status = step_until_cancelled(universe);
    /* Messages belong to their thread, and this one is about to end. */
    if (flight->status != BPT_OK)
        (void)snprintf(flight->message, sizeof flight->message, "%s", bpt_error_message());
    atomic_store(&flight->landed, true);
    return NULL;
}

bpt_status background_refuse(const bpt_universe *universe)
{
    if (universe->background.in_flight)
        return FAIL(BPT_ERROR_STATE, "a background step is in flight: wait for it or cancel it");
    return BPT_OK;
}

void background_await(const bpt_universe *universe)
{
    /* Joining changes nothing that a host can see. */
    background *flight = (background *)&universe->background;
    if (!flight->joinable) return;
    pthread_join(flight->thread, NULL);
    flight->joinable = false;
}

bpt_status bpt_universe_launch(bpt_universe *universe, uint32_t ticks)
{
    REQUIRE_IDLE(universe);
    background *flight = &universe->background;

    flight->in_flight = true;
    flight->ticks = ticks;
    atomic_store(&flight->tick, universe->tick);
    atomic_store(&flight->cancelled, false);
    atomic_store(&flight->landed, false);

    flight->joinable = pthread_create(&flight->thread, NULL, fly, universe) == 0;
    if (!flight->joinable) fly(universe);
    return BPT_OK;
}

bpt_flight bpt_universe_poll(const bpt_universe *universe)
{
    const background *flight = &universe->background;
    if (!flight->in_flight) return BPT_FLIGHT_NONE;
    return atomic_load(&flight->landed) ? BPT_FLIGHT_LANDED : BPT_FLIGHT_RUNNING;
}

bpt_status bpt_universe_wait(bpt_universe *universe)
{
    REQUIRE(universe);
    background *flight = &universe->background;
    if (!flight->in_flight) return BPT_OK;

    background_await(universe);
    flight->in_flight = false;
    return flight->status == BPT_OK ? BPT_OK : FAIL(flight->status, "%s", flight->message);
}

bpt_status bpt_universe_cancel(bpt_universe *universe)
{
    if (universe) atomic_store(&universe->background.cancelled, true);
    return bpt_universe_wait(universe);
}
