/* Moving through a run, and changing it. */
#include "player/history.h"

#include "core/assert.h"
#include "core/status.h"

#include <bpt/contents.h>
#include <bpt/stats.h>
#include <string.h>

/* A restore costs about this many ticks, so a universe that is nearer steps on. */
enum { RESTORE_TICKS = 2 };

bpt_status history_create(history *self, const bpt_universe *universe, const bpt_host *host,
                          const bpt_workers *memory, uint64_t keyframe_bytes)
{
    *self = (history){.host = *host, .keyframes = {.memory = memory, .budget = keyframe_bytes}};
    TRY(keyframes_keep(&self->keyframes, universe, 0));
    const keyframe *first = self->keyframes.first;
    self->reached_tick = first->tick;
    return bpt_universe_from_snapshot(first->snapshot, first->size, host, &self->universe);
}

void history_destroy(history *self)
{
    bpt_universe_destroy(self->universe);
    keyframes_clear(&self->keyframes);
    if (self->commands) bpt_workers_release(self->keyframes.memory, self->commands);
}

static bpt_status restore(history *self, const keyframe *key)
{
    TRY(bpt_universe_restore(self->universe, key->snapshot, key->size));
    self->stale = true;
    if (key->commands < self->command_count)
        TRY(bpt_universe_submit(self->universe, self->commands + key->commands,
                                self->command_count - key->commands));
    self->stale = false;
    return BPT_OK;
}

bpt_status history_approach(history *self, uint32_t tick)
{
    const keyframe *key = keyframes_before(&self->keyframes, tick);
    const uint32_t now = bpt_universe_tick(self->universe);
    ASSERT(key);
    if (!self->stale && now <= tick && now + RESTORE_TICKS >= key->tick) return BPT_OK;
    return restore(self, key);
}

bpt_status history_step(history *self)
{
    ASSERT(!self->stale);
    TRY(bpt_universe_step(self->universe, 1));
    const uint32_t tick = bpt_universe_tick(self->universe);
    if (tick > self->reached_tick) self->reached_tick = tick;
    keyframes_offer(&self->keyframes, self->universe, self->command_count);
    return BPT_OK;
}

bpt_status history_go_to(history *self, uint32_t tick)
{
    TRY(history_approach(self, tick));
    while (bpt_universe_tick(self->universe) < tick) TRY(history_step(self));
    return BPT_OK;
}

/* ---- Before the first keyframe ---- */

static bpt_status copy_commands(const history *self, bpt_universe *to)
{
    const size_t count = bpt_universe_commands(self->universe, NULL, 0);
    if (count == 0) return BPT_OK;
    void *log;
    TRY(bpt_workers_allocate(self->keyframes.memory, (uint64_t)count * sizeof(bpt_command),
                             "a run's commands", &log));
    bpt_universe_commands(self->universe, log, count);
    const bpt_status status = bpt_universe_submit(to, log, count);
    bpt_workers_release(self->keyframes.memory, log);
    return status;
}

/* The field keeps its painting to the end, in dark cells too, at one pixel a cell. */
static bpt_status copy_painting(const history *self, bpt_universe *to)
{
    enum { PIXEL_BYTES = 4, ALPHA = 3 };
    bpt_scale scale = {.size = sizeof scale};
    TRY(bpt_universe_scale(to, &scale));
    const size_t cells = (size_t)scale.side * scale.side;
    void *block;
    TRY(bpt_workers_allocate(self->keyframes.memory, (uint64_t)cells * PIXEL_BYTES,
                             "a run's painting", &block));
    uint8_t *rgba = block;
    bpt_status status = bpt_universe_field(self->universe, rgba, cells);
    for (size_t cell = 0; cell < cells; cell++) rgba[cell * PIXEL_BYTES + ALPHA] = UINT8_MAX;
    if (status == BPT_OK) status = bpt_universe_paint(to, rgba, scale.side, scale.side);
    bpt_workers_release(self->keyframes.memory, block);
    return status;
}

static bpt_status check_start_known(const history *self)
{
    if (!self->start_unknown) return BPT_OK;
    return FAIL(BPT_ERROR_STATE,
                "the run cannot be played before tick %u, where the player was made: its config, "
                "painting and commands alone lead to another universe",
                history_first_tick(self));
}

/* Plays `again` from tick 0 up to this history's universe, and keeps its start if they agree. */
static bpt_status prove_start(history *self, bpt_universe *again, keyframes *start)
{
    const uint32_t tick = bpt_universe_tick(self->universe);
    TRY(copy_painting(self, again));
    TRY(copy_commands(self, again));
    TRY(keyframes_keep(start, again, self->command_count));
    TRY(bpt_universe_step(again, tick));
    self->start_unknown = bpt_universe_digest(again) != bpt_universe_digest(self->universe);
    return check_start_known(self);
}

bpt_status history_extend_back(history *self)
{
    if (history_first_tick(self) == 0) return BPT_OK;
    TRY(check_start_known(self));
    TRY(history_go_to(self, history_first_tick(self)));
    bpt_universe *again;
    keyframes start = {.memory = self->keyframes.memory};
    TRY(bpt_universe_create(bpt_universe_config(self->universe), &self->host, &again));
    const bpt_status status = prove_start(self, again, &start);
    bpt_universe_destroy(again);
    if (status == BPT_OK) keyframes_prepend(&self->keyframes, &start);
    keyframes_clear(&start);
    return status;
}

/* ---- Changes ---- */

bpt_status history_command_room(history *self, size_t count, bpt_command **room)
{
    if (count > BPT_MAX_COMMANDS - self->command_count)
        return FAIL(BPT_ERROR_LIMIT, "a run keeps at most %u commands", (unsigned)BPT_MAX_COMMANDS);
    if (self->command_count + count > self->command_room) {
        const uint32_t grown = 2 * self->command_count + (uint32_t)count;
        void *block;
        TRY(bpt_workers_allocate(self->keyframes.memory, (uint64_t)grown * sizeof(bpt_command),
                                 "a run's commands", &block));
        if (self->commands)
            memcpy(block, self->commands, self->command_count * sizeof(bpt_command));
        bpt_workers_release(self->keyframes.memory, self->commands);
        self->commands = block;
        self->command_room = grown;
    }
    *room = self->commands + self->command_count;
    return BPT_OK;
}

static void forget_after(history *self, uint32_t tick)
{
    keyframes_drop_after(&self->keyframes, tick);
    if (self->reached_tick > tick) self->reached_tick = tick;
}

/* The universe is the judge of a command, so it goes to where it can take them all. */
bpt_status history_add_commands(history *self, uint32_t count, uint32_t earliest)
{
    const uint32_t first = history_first_tick(self), tick = earliest < first ? first : earliest;
    if (self->stale || bpt_universe_tick(self->universe) > tick) TRY(history_approach(self, tick));
    TRY(bpt_universe_submit(self->universe, self->commands + self->command_count, count));
    self->command_count += count;
    forget_after(self, earliest);
    return BPT_OK;
}

bpt_status history_paint(history *self, const uint8_t *rgba, uint32_t width, uint32_t height)
{
    if (history_first_tick(self) >=
        bpt_universe_milestone_tick(self->universe, BPT_MILESTONE_DATA_NOVA))
        TRY(history_extend_back(self));
    TRY(restore(self, self->keyframes.first));
    TRY(bpt_universe_paint(self->universe, rgba, width, height));

    keyframes start = {.memory = self->keyframes.memory};
    self->stale = true;
    TRY(keyframes_keep(&start, self->universe, self->command_count));
    self->stale = false;
    keyframes_clear(&self->keyframes);
    keyframes_prepend(&self->keyframes, &start);
    self->reached_tick = history_first_tick(self);
    return BPT_OK;
}
