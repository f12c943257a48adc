/* Stepping a universe tick by tick, on the caller's thread or on one of its own. */
#include "core/math/float_mode.h"
#include "step/commands/apply.h"
#include "step/tick.h"

#include <stdio.h>

static bpt_status reserve_life(bpt_universe *u)
{
    TRY(commands_reserve(u));
    return stars_reserve(&u->stars, bodies_count(&u->matter).members, matter_total_mass(&u->matter),
                         &u->workers);
}

/* All that can fail in a tick. It changes no state. */
static bpt_status reserve_tick(bpt_universe *u, bpt_epoch epoch)
{
    TRY(commands_take_due(&u->queue, &u->commands, u->tick, &u->workers.host));
    const bpt_status status = epoch == BPT_EPOCH_EXPANDING ? reserve_life(u) : BPT_OK;
    if (status != BPT_OK) commands_reopen(&u->queue, u->tick);
    return status;
}

/* Stops between ticks once `cancelled` is set, which may be NULL. */
static bpt_status universe_step(bpt_universe *universe, uint32_t ticks,
                                const atomic_bool *cancelled)
{
    EXACT_FLOATS;
    if (universe_epoch(universe) == BPT_EPOCH_DISSIPATED)
        return FAIL(BPT_ERROR_STATE, "the universe has dissipated: only space remains");
    stopwatch *watch = &universe->watch;
    stopwatch_start(watch);
    for (; ticks > 0 && universe_epoch(universe) != BPT_EPOCH_DISSIPATED; ticks--) {
        if (cancelled && atomic_load(cancelled)) break;
        const bpt_epoch epoch = universe_epoch(universe);
        const double began = watch->lap_began;
        TRY(reserve_tick(universe, epoch));
        tick_run(universe, epoch);
        stopwatch_lap(watch, BPT_PHASE_NOVA);
        universe->epoch_seconds[epoch] += watch->lap_began - began;
        universe->ticks_timed++;
    }
    return BPT_OK;
}

bpt_status bpt_universe_step(bpt_universe *universe, uint32_t ticks)
{
    REQUIRE_IDLE(universe);
    return universe_step(universe, ticks, NULL);
}

bpt_status bpt_universe_run(bpt_universe *universe, bpt_milestone until)
{
    REQUIRE_IDLE(universe);
    if (!bpt_milestone_name(until))
        return FAIL(BPT_ERROR_ARGUMENT, "there is no milestone %d", (int)until);
    const uint32_t end = timeline_milestone(universe->settings.timeline, until);
    return universe->tick < end ? universe_step(universe, end - universe->tick, NULL) : BPT_OK;
}

/* ---- In the background */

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
