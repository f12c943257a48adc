/* What a host may do while another thread steps: read the clock, submit commands, take events. */
#include "core/math/float_mode.h"
#include "step/universe.h"

uint32_t bpt_universe_tick(const bpt_universe *universe)
{
    return atomic_load(&universe->flight.whole_tick);
}

bpt_epoch bpt_universe_epoch(const bpt_universe *universe)
{
    return (bpt_epoch)atomic_load(&universe->flight.whole_epoch);
}

bpt_status bpt_universe_submit_sized(bpt_universe *universe, const bpt_command *commands,
                                     size_t count, size_t command_size)
{
    EXACT_FLOATS;
    REQUIRE(universe);
    if (count == 0) return BPT_OK;
    HOLD(&universe->queue.lock);
    const command_rules rules = universe_command_rules(universe);
    return commands_add(&universe->commands, &rules, universe->queue.open_tick, commands, count,
                        command_size, &universe->workers.host);
}

size_t bpt_universe_commands_sized(const bpt_universe *universe, bpt_command *commands,
                                   size_t capacity, size_t command_size)
{
    background_await(universe);
    HOLD(&universe->queue.lock);
    if (capacity > 0) universe_sort_commands(universe);
    const command_log *log = &universe->commands;
    for (size_t i = 0; i < capacity && i < log->count; i++) {
        const bpt_command command = command_for_host(&log->entries[i]);
        RECORD_PUT(commands, command_size, i, &command);
    }
    return log->count;
}

bpt_status bpt_universe_hold_events(bpt_universe *universe, size_t capacity)
{
    REQUIRE_IDLE(universe);
    return event_buffer_resize(&universe->events, capacity, &universe->workers.host);
}

bpt_status bpt_universe_choose_events(bpt_universe *universe, uint32_t kinds)
{
    REQUIRE_IDLE(universe);
    universe->events.ignored_kinds = ~kinds;
    return BPT_OK;
}

size_t bpt_universe_take_events_sized(bpt_universe *universe, bpt_event *events, size_t capacity,
                                      uint64_t *dropped, size_t event_size)
{
    return event_buffer_take(&universe->events, events, capacity, dropped, event_size);
}
