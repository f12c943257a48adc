/* Bringing the universe to a tick, and capturing it. */
#include "player/runner.h"

#include "core/status.h"

#include <bpt/scene_skin.h>
#include <stdio.h>

enum { TEXEL_BYTES = 4 };

bpt_status runner_create(runner *self, const bpt_universe *universe, const bpt_host *host,
                         const bpt_workers *memory, const bpt_player_options *options)
{
    TRY(history_create(&self->history, universe, host, memory, options->keyframe_bytes));
    TRY(listener_create(&self->listener, self->history.universe, memory));
    if (!options->background) return BPT_OK;
    TRY(bpt_task_create(host, &self->task));
    if (bpt_task_is_threaded(self->task)) return BPT_OK;
    bpt_task_destroy(self->task);
    self->task = NULL;
    return BPT_OK;
}

void runner_destroy(runner *self)
{
    runner_lose_patience(self, 0);
    bpt_task_destroy(self->task);
    if (self->texels) bpt_workers_release(self->history.keyframes.memory, self->texels);
    listener_destroy(&self->listener);
    history_destroy(&self->history);
}

/* A scene keeps what it has painted, so the host's own call then only copies. */
static bpt_status paint_ahead(runner *self)
{
    const size_t side = bpt_scene_skin_side(self->job.scene);
    if (!self->texels)
        TRY(bpt_workers_allocate(self->history.keyframes.memory,
                                 (uint64_t)side * side * TEXEL_BYTES, "a player's skin",
                                 &self->texels));
    return bpt_scene_paint_skin(self->job.scene, self->texels, side * side);
}

static bpt_status work(runner *self)
{
    const job job = self->job;
    history *history = &self->history;
    bpt_universe *universe = history->universe;
    TRY(history_approach(history, job.heard_tick));
    for (uint32_t steps = 0, tick; (tick = bpt_universe_tick(universe)) < job.tick; steps++) {
        if (steps == job.most_steps || job.tick - tick > atomic_load(&self->patience))
            return BPT_OK;
        if (tick == job.heard_tick) listener_begin(universe);
        TRY(history_step(history));
        if (tick >= job.heard_tick) TRY(listener_hear(&self->listener, universe, &self->cues));
    }
    TRY(bpt_scene_capture(job.scene, universe));
    if (self->task) TRY(paint_ahead(self));
    self->captured = true;
    return BPT_OK;
}

static void run(void *context, uint32_t index)
{
    runner *self = context;
    (void)index;
    self->status = work(self);
    /* The message belongs to this thread. */
    if (self->status != BPT_OK) snprintf(self->message, MESSAGE_SIZE, "%s", bpt_error_message());
}

void runner_start(runner *self, job job)
{
    self->job = job;
    self->captured = false;
    self->cues.count = 0;
    atomic_store(&self->patience, UINT32_MAX);
    if (self->task)
        bpt_task_start(self->task, run, self);
    else
        run(self, 0);
}

bool runner_is_done(const runner *self)
{
    return !self->task || bpt_task_done(self->task);
}

void runner_lose_patience(runner *self, uint32_t steps)
{
    atomic_store(&self->patience, steps);
}

bpt_status runner_finish(runner *self)
{
    if (self->task) bpt_task_wait(self->task);
    return self->status == BPT_OK ? BPT_OK : bpt_fail(self->status, self->message);
}
