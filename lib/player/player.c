/* A player's life, its clock, and seeking. */
#include "player/player.h"

#include "core/arguments.h"
#include "core/assert.h"
#include "core/math/float_mode.h"
#include "core/sized.h"

#include <math.h>

/* While the next capture is awaited, the picture holds here. */
static const double LAST_GLIDE = 0.999999;
/* The next frame is expected as long after this one as this was after the last, up to a limit. */
static const double LONGEST_FRAME_SECONDS = 0.1;
/* A capture that the clock would need longer than this to reach is made again, nearer. */
static const double LONGEST_HOLD_SECONDS = 0.3;

static const bpt_player_options DEFAULT_OPTIONS = {
    .size = sizeof(bpt_player_options),
    .background = 1,
    .max_ticks = 8,
    .max_seek_ticks = 32,
    .keyframe_bytes = sizeof(void *) < 8 ? UINT64_C(256) << 20 : UINT64_C(3) << 30};

void bpt_player_options_default_sized(bpt_player_options *options, size_t options_size)
{
    struct_write_default(options, options_size, &DEFAULT_OPTIONS, sizeof DEFAULT_OPTIONS);
}

static double at_most(double value, double limit)
{
    return value < limit ? value : limit;
}

static uint32_t min_tick(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* ---- The clock ---- */

/* As bpt_pacer_seek() takes it. */
static double rounded(const bpt_player *self, double time)
{
    bpt_pacer clock = self->clock;
    bpt_view view = bpt_view_default();
    bpt_pacer_seek(&clock, time, &view);
    return clock.tick + clock.glide;
}

static void set_clock(bpt_player *self, double time)
{
    bpt_view view = bpt_view_default();
    bpt_pacer_seek(&self->clock, time, &view);
    self->time = self->clock.tick + self->clock.glide;
}

/* It runs on while a capture is late, but not far. */
static bpt_status advance(const bpt_player *self, bpt_pacer *clock, double seconds)
{
    bpt_view view = bpt_view_default();
    uint32_t ticks;
    const uint32_t lead = self->options.max_ticks + 1;
    clock->last_tick = min_tick(self->last_tick, self->front_tick + lead);
    return bpt_pacer_advance(clock, seconds, &view, &ticks);
}

/* The tick to capture for a frame that is `seconds` away. */
static uint32_t tick_wanted_in(const bpt_player *self, double seconds)
{
    bpt_pacer clock = self->clock;
    if (!self->paused) advance(self, &clock, seconds);
    const uint32_t tick = min_tick(clock.tick, self->front_tick + self->options.max_ticks);
    return tick > self->front_tick ? tick : self->front_tick + 1;
}

/* ---- Filling the back scene, and showing it ---- */

void player_note_history(bpt_player *self)
{
    const history *history = &self->runner.history;
    self->first_tick = history_first_tick(history);
    self->reached_tick = history->reached_tick;
    self->keyframes = history->keyframes.count;
    self->keyframe_bytes = history->keyframes.bytes;
}

static bpt_status collect(bpt_player *self)
{
    if (self->back_state != BACK_FILLING) return BPT_OK;
    const bpt_status status = runner_finish(&self->runner);
    self->back_state = self->runner.captured ? BACK_READY : BACK_EMPTY;
    player_note_history(self);
    return status;
}

static void start(bpt_player *self, uint32_t tick, uint32_t heard_tick, uint32_t most_steps)
{
    ASSERT(self->back_state == BACK_EMPTY);
    self->back_state = BACK_FILLING;
    runner_start(&self->runner, (job){self->back, tick, heard_tick, most_steps});
}

static void start_seek(bpt_player *self, uint32_t most_steps)
{
    start(self, (uint32_t)self->goal, (uint32_t)self->goal, most_steps);
}

static void start_ahead(bpt_player *self, double seconds)
{
    if (self->back_state != BACK_EMPTY) return;
    if (self->seeking)
        start_seek(self, UINT32_MAX);
    else if (self->front_tick < self->last_tick)
        start(self, tick_wanted_in(self, at_most(seconds, LONGEST_FRAME_SECONDS)), self->front_tick,
              UINT32_MAX);
}

static void start_now(bpt_player *self)
{
    const uint32_t tick = min_tick(self->clock.tick, self->front_tick + self->options.max_ticks);
    if (self->seeking)
        start_seek(self, self->options.max_seek_ticks);
    else if (tick > self->front_tick)
        start(self, tick, self->front_tick, UINT32_MAX);
}

static void swap_scenes(bpt_player *self)
{
    bpt_scene *shown = self->back;
    self->back = self->front;
    self->front = shown;
    self->front_tick = self->runner.job.tick;
    self->front_stale = false;
    self->back_state = BACK_EMPTY;
}

/* A seek that has been overtaken by another is shown on the way, so that scrubbing is seen. */
static void show_sought(bpt_player *self)
{
    const job job = self->runner.job;
    const bool arrived = job.tick == (uint32_t)self->goal;
    if (!arrived && job.heard_tick != job.tick) {
        self->back_state = BACK_EMPTY;
        return;
    }
    swap_scenes(self);
    set_clock(self, arrived ? self->goal : job.tick);
    self->seeking = !arrived;
}

static void show_played(bpt_player *self)
{
    const job job = self->runner.job;
    const bool follows = job.heard_tick == self->front_tick && job.tick > self->front_tick;
    if (follows && job.tick <= self->clock.tick) {
        swap_scenes(self);
        for (bpt_cue cue; cue_queue_pop(&self->runner.cues, &cue);)
            cue_queue_push(&self->cues, &cue);
    } else if (!follows ||
               (!self->paused && job.tick > tick_wanted_in(self, LONGEST_HOLD_SECONDS))) {
        self->back_state = BACK_EMPTY;
    }
}

static void show(bpt_player *self)
{
    if (self->back_state == BACK_READY) (self->seeking ? show_sought : show_played)(self);
    if (self->seeking) return;
    ASSERT(self->clock.tick >= self->front_tick && !self->front_stale);
    const double glide = self->clock.tick > self->front_tick ? LAST_GLIDE : self->clock.glide;
    self->time = rounded(self, self->front_tick + at_most(glide, LAST_GLIDE));
}

bpt_status player_settle(bpt_player *self)
{
    runner_lose_patience(&self->runner, self->seeking ? 0 : self->options.max_ticks);
    return collect(self);
}

static void ask_for(bpt_player *self, double time)
{
    self->cues.count = 0;
    self->goal = rounded(self, time);
    self->seeking = self->front_stale || (uint32_t)self->goal != self->front_tick;
    if (!self->seeking) set_clock(self, self->goal);
    if (self->back_state == BACK_FILLING && self->runner.job.tick != (uint32_t)self->goal)
        runner_lose_patience(&self->runner, self->options.max_seek_ticks);
}

void player_note_change(bpt_player *self, uint32_t tick)
{
    ASSERT(self->back_state != BACK_FILLING);
    player_note_history(self);
    if (self->runner.job.tick >= tick) self->back_state = BACK_EMPTY;
    if (self->front_tick < tick) return;
    self->front_stale = true;
    ask_for(self, self->seeking ? self->goal : self->time);
}

/* ---- The public calls ---- */

static bpt_status set_up(bpt_player *self, const bpt_universe *universe, const bpt_host *host)
{
    TRY(runner_create(&self->runner, universe, host, self->memory, &self->options));
    TRY(bpt_scene_create(host, &self->front));
    self->back = self->front;
    if (self->runner.task) {
        TRY(bpt_scene_create(host, &self->back));
        /* Each scene allocates at its first capture, and the seek below fills only the back. */
        TRY(bpt_scene_capture(self->front, universe));
    }

    self->clock.size = sizeof self->clock;
    TRY(bpt_pacer_start(&self->clock, self->runner.history.universe));
    self->clock.max_ticks = self->options.max_ticks;
    self->last_tick = self->clock.last_tick;
    self->front_stale = true;
    ask_for(self, self->clock.tick);
    return bpt_player_wait(self);
}

static bpt_status read_options(const bpt_player_options *options, bpt_player_options *own)
{
    enum { MOST_TICKS = 1 << 30 };
    *own = DEFAULT_OPTIONS;
    if (options) TRY(STRUCT_READ(own, options));
    if (own->max_ticks == 0 || own->max_seek_ticks == 0)
        return FAIL(BPT_ERROR_ARGUMENT, "options.max_ticks and max_seek_ticks must be at least 1");
    own->max_ticks = min_tick(own->max_ticks, MOST_TICKS);
    return BPT_OK;
}

bpt_status bpt_player_create(const bpt_universe *universe, const bpt_host *host,
                             const bpt_player_options *options, bpt_player **player)
{
    EXACT_FLOATS;
    REQUIRE(universe);
    REQUIRE(player);
    bpt_player_options own;
    bpt_host own_host = bpt_host_default(), alone;
    TRY(read_options(options, &own));
    if (host) TRY(STRUCT_READ(&own_host, host));
    alone = own_host;
    alone.threads = 1;

    bpt_workers *memory;
    void *block;
    TRY(bpt_workers_create(&alone, &memory));
    bpt_status status = bpt_workers_allocate(memory, sizeof **player, "a player", &block);
    if (status != BPT_OK) {
        bpt_workers_destroy(memory);
        return status;
    }
    bpt_player *self = block;
    self->memory = memory;
    self->options = own;
    status = set_up(self, universe, &own_host);
    if (status == BPT_OK)
        *player = self;
    else
        bpt_player_destroy(self);
    return status;
}

void bpt_player_destroy(bpt_player *player)
{
    if (!player) return;
    bpt_workers *memory = player->memory;
    runner_destroy(&player->runner);
    if (player->back != player->front) bpt_scene_destroy(player->back);
    bpt_scene_destroy(player->front);
    bpt_workers_release(memory, player);
    bpt_workers_destroy(memory);
}

bpt_status bpt_player_update(bpt_player *player, double seconds, bpt_view *view)
{
    EXACT_FLOATS;
    REQUIRE(player);
    bpt_pacer clock = player->clock;
    TRY(STRUCT_CHECK(view));
    TRY(advance(player, &clock, seconds));
    if (!player->paused && !player->seeking) player->clock = clock;

    if (!player->runner.task) start_now(player);
    const bpt_status status = runner_is_done(&player->runner) ? collect(player) : BPT_OK;
    show(player);
    if (player->runner.task && status == BPT_OK) start_ahead(player, seconds);
    TRY(bpt_pacer_seek(&clock, player->time, view));
    return status;
}

bpt_scene *bpt_player_scene(bpt_player *player)
{
    return player ? player->front : NULL;
}

static double flips_per_second(const bpt_player *self)
{
    const bpt_pacer *clock = &self->clock;
    if (clock->pace != BPT_PACE_PACED)
        return clock->pace == BPT_PACE_FIXED ? clock->flips_per_second : 0;
    const double tick_seconds = bpt_pacer_seconds_to(clock, self->front_tick + 1) -
                                bpt_pacer_seconds_to(clock, self->front_tick);
    return 1 / (BPT_TICKS_PER_FLIP * tick_seconds);
}

bpt_status bpt_player_playback(const bpt_player *player, bpt_playback *playback)
{
    EXACT_FLOATS;
    REQUIRE(player);
    bpt_playback own = {.paused = player->paused,
                        .seeking = player->seeking,
                        .ended = !player->seeking && player->front_tick >= player->last_tick,
                        .time = player->time,
                        .goal = player->seeking ? player->goal : player->time,
                        .flips_per_second = flips_per_second(player),
                        .pace = player->clock.pace,
                        .last_tick = player->last_tick,
                        .reached_tick = player->reached_tick,
                        .keyframes = player->keyframes,
                        .keyframe_bytes = player->keyframe_bytes};
    memcpy(own.milestone_ticks, player->clock.milestone_ticks, sizeof own.milestone_ticks);
    return STRUCT_WRITE(playback, &own);
}

/* What the clock has run ahead of the picture is let go, here and at any change of pace. */
bpt_status bpt_player_pause(bpt_player *player, uint32_t paused)
{
    EXACT_FLOATS;
    REQUIRE(player);
    if (paused) set_clock(player, player->time);
    player->paused = paused != 0;
    return BPT_OK;
}

bpt_status bpt_player_set_pace(bpt_player *player, bpt_pace pace, double flips_per_second)
{
    EXACT_FLOATS;
    REQUIRE(player);
    bpt_pacer clock = player->clock;
    clock.pace = pace;
    if (pace == BPT_PACE_FIXED) clock.flips_per_second = flips_per_second;
    TRY(advance(player, &clock, 0));
    if (clock.pace == player->clock.pace &&
        clock.flips_per_second == player->clock.flips_per_second)
        return BPT_OK;
    player->clock = clock;
    set_clock(player, player->time);
    return BPT_OK;
}

bpt_status bpt_player_set_last_tick(bpt_player *player, uint32_t last_tick)
{
    EXACT_FLOATS;
    REQUIRE(player);
    player->last_tick =
        min_tick(last_tick, player->clock.milestone_ticks[BPT_MILESTONE_DISSIPATED]);
    if (player->clock.tick >= player->last_tick) set_clock(player, player->time);
    return BPT_OK;
}

bpt_status bpt_player_seek(bpt_player *player, double time)
{
    EXACT_FLOATS;
    REQUIRE(player);
    if (!(time >= 0)) return FAIL(BPT_ERROR_ARGUMENT, "time is %g, and must be 0 or more", time);
    if (rounded(player, time) < player->first_tick) {
        TRY(player_settle(player));
        TRY(history_extend_back(&player->runner.history));
        player_note_history(player);
    }
    ask_for(player, time);
    return BPT_OK;
}

bpt_status bpt_player_wait(bpt_player *player)
{
    EXACT_FLOATS;
    REQUIRE(player);
    while (player->seeking) {
        if (player->back_state == BACK_EMPTY) start_seek(player, UINT32_MAX);
        TRY(collect(player));
        show(player);
    }
    return BPT_OK;
}
