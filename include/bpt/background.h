/* Stepping on a thread of its own, while the host draws the scene's last capture.
 *
 * A step is in flight from its launch until wait or cancel collects it. Meanwhile reads wait and
 * changes are refused:
 *   - a call that takes a const universe waits for the step to end, unless the config alone gives
 *     its answer;
 *   - a call that would change the universe returns BPT_ERROR_STATE;
 *   - bpt_universe_destroy() cancels the step.
 * The exceptions never wait for a step to end, and any thread may call them beside any other call
 * but bpt_universe_destroy(): bpt_universe_tick(), _epoch(), _poll(), _submit(), _take_events()
 * and _cancel(). bpt_universe_wait() is as thread-safe as they are.
 *
 * The host's allocator and parallel-for are called from the step's thread, so a host that submits
 * during a step needs a thread-safe allocator. */
#ifndef BPT_BACKGROUND_H
#define BPT_BACKGROUND_H

#include "universe.h"

BPT_BEGIN

typedef enum bpt_flight {
    BPT_FLIGHT_NONE,    /**< No step is in flight. */
    BPT_FLIGHT_RUNNING, /**< Waiting would block. */
    BPT_FLIGHT_LANDED   /**< The step has ended, and bpt_universe_wait() collects it at once. */
} bpt_flight;

/** Starts bpt_universe_step() on another thread, with the same result. Where no thread can be
 *  started, it steps before it returns, and the step is collected in the same way.
 *  @return BPT_ERROR_STATE if a step is in flight already. */
BPT_API bpt_status bpt_universe_launch(bpt_universe *universe, uint32_t ticks);

/** Never blocks. */
BPT_API bpt_flight bpt_universe_poll(const bpt_universe *universe);

/** Blocks until the step has ended, and collects it.
 *  @return The step's own status and message; BPT_OK if none was in flight. */
BPT_API bpt_status bpt_universe_wait(bpt_universe *universe);

/** Stops the step at the end of the tick that it is in, then does as bpt_universe_wait().
 *  The ticks already done are kept. */
BPT_API bpt_status bpt_universe_cancel(bpt_universe *universe);

BPT_END

#endif
