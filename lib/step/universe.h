/* The universe behind the public handle, and the guards that open its calls. */
#ifndef BPT_STEP_UNIVERSE_H
#define BPT_STEP_UNIVERSE_H

#include "config/config.h"
#include "config/settings.h"
#include "core/arguments.h"
#include "core/math/exact.h"
#include "galaxies/tracker.h"
#include "nova/decay.h"
#include "nova/field.h"
#include "step/commands/log.h"
#include "step/event_buffer.h"
#include "step/flashes.h"
#include "step/flight.h"
#include "step/history.h"

#include <bpt/background.h>
#include <bpt/snapshot.h>

/* What comes before `view` holds no pointer into itself, so a restore may move it. */
struct bpt_universe {
    bpt_config config;
    settings settings;

    /* The state. */
    uint32_t tick;
    flash_history flashes;
    history history;
    field field;
    matter matter;
    stars stars;
    galaxies galaxies;
    command_log commands;

    /* The rest decides no result. */
    infall infall;
    uint32_t oldest_physics;
    workers workers;

    /* From here on it belongs to the handle, and stays through any restore. */
    bpt_universe *view; /* Scratch for a restore. */
    flight flight;
    command_queue queue;
    event_buffer events;
    stopwatch watch;
    uint32_t ticks_timed;
    double epoch_seconds[BPT_EPOCH_COUNT];
};

static inline bpt_epoch universe_epoch(const bpt_universe *universe)
{
    return timeline_epoch(universe->settings.timeline, universe->tick);
}

static inline tracker universe_tracker(bpt_universe *universe)
{
    return (tracker){&universe->galaxies, &universe->stars, &universe->matter, universe->tick,
                     &universe->workers};
}

/* The expansion at the present tick: as at birth before the life, and as at its end after. */
static inline expansion_moment universe_moment(const bpt_universe *universe)
{
    const timeline line = universe->settings.timeline;
    return expansion_at(&universe->settings.expansion,
                        (double)timeline_lived(line, universe->tick) / line.life_ticks);
}

/* Proto wells stand from the Data Nova up to the Physical Nova. */
static inline uint32_t universe_proto_wells(const bpt_universe *universe)
{
    return universe_epoch(universe) == BPT_EPOCH_ROAMING ? proto_well_count(&universe->matter) : 0;
}

static inline command_rules universe_command_rules(const bpt_universe *universe)
{
    return (command_rules){
        .first_tick = PHYSICAL_NOVA_TICK,
        .end_tick = timeline_milestone(universe->settings.timeline, BPT_MILESTONE_FINAL_WELL),
        .wells = universe->config.values.wells != 0,
        .light_speed = universe->settings.scale.light_speed,
    };
}

/* For a reader that holds the queue's lock: sorting changes nothing that a host can see. */
static inline void universe_sort_commands(const bpt_universe *universe)
{
    commands_sort((command_log *)&universe->commands);
}

static inline void universe_publish_clock(bpt_universe *universe)
{
    atomic_store(&universe->flight.whole_epoch, universe_epoch(universe));
    atomic_store(&universe->flight.whole_tick, universe->tick);
}

/* Opens every public call that reads a universe and returns no status. */
static inline bpt_status background_await(const bpt_universe *universe)
{
    task_wait(&universe->flight.task);
    return BPT_OK;
}

static inline bpt_status background_refuse(const bpt_universe *universe)
{
    if (!atomic_load(&universe->flight.uncollected)) return BPT_OK;
    return FAIL(BPT_ERROR_STATE, "a background step is in flight: wait for it or cancel it");
}

/* Opens every other. During a background step a read waits, and a change is refused. */
/* clang-format off */
#define REQUIRE_IDLE(universe)                                                                     \
    do {                                                                                           \
        REQUIRE(universe);                                                                         \
        TRY(_Generic((universe), const bpt_universe *: background_await,                           \
                                 bpt_universe *: background_refuse)(universe));                    \
    } while (0)
/* clang-format on */

/* Fails with `rule`, followed by the tick and the epoch that break it. */
bpt_status universe_refuse_in_epoch(const bpt_universe *universe, const char *rule);

#endif
