/* One run, as its keyframes and the commands added to it, with a universe that can be brought to
 * any of its ticks. Where that universe stands is only a cache. */
#ifndef BPT_PLAYER_HISTORY_H
#define BPT_PLAYER_HISTORY_H

#include "player/keyframes.h"

#include <bpt/commands.h>
#include <stdbool.h>

typedef struct history {
    bpt_host host;
    bpt_universe *universe;
    bool stale;         /* The universe is no longer of this run, and must be restored. */
    bool start_unknown; /* Its config has been played again, and led elsewhere. */
    keyframes keyframes;
    uint32_t reached_tick;

    /* In the order in which they came. */
    bpt_command *commands;
    uint32_t command_count, command_room;
} history;

/* It begins with a copy of `universe`. Destroy it even if this fails. */
bpt_status history_create(history *self, const bpt_universe *universe, const bpt_host *host,
                          const bpt_workers *memory, uint64_t keyframe_bytes);
void history_destroy(history *self);

static inline uint32_t history_first_tick(const history *self)
{
    return self->keyframes.first->tick;
}

/* Puts the universe as near as it quickly can to `tick`, and not past it. */
bpt_status history_approach(history *self, uint32_t tick);
/* Steps the universe by one tick. */
bpt_status history_step(history *self);
bpt_status history_go_to(history *self, uint32_t tick);

/* Makes the history begin at tick 0, if playing its config again leads to its first keyframe. */
bpt_status history_extend_back(history *self);

/* Room for more commands, which the caller fills before history_add_commands(). */
bpt_status history_command_room(history *self, size_t count, bpt_command **room);
/* `earliest` is the least of their ticks. */
bpt_status history_add_commands(history *self, uint32_t count, uint32_t earliest);

/* Paints the first keyframe, and forgets the rest. */
bpt_status history_paint(history *self, const uint8_t *rgba, uint32_t width, uint32_t height);

#endif
