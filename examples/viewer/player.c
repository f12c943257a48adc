/* Playing a run in real time, with the universe stepping on its own thread. */
#include "player.h"

#include "../driver/fail.h"
#include "../driver/life.h"

#include <bpt/background.h>
#include <bpt/snapshot.h>
#include <math.h>

static const double SLOWEST_FLIPS_PER_SECOND = 1.0 / 16, FASTEST_FLIPS_PER_SECOND = 128;
enum { SKIP_TICKS = 32 };

static void capture(player *self)
{
    self->tick = bpt_universe_tick(self->universe);
    stage_capture(self->stage, self->universe);
    self->picked.unread = self->picked.active;
}

static void show_paced_times(player *self)
{
    self->view.glide = self->paced.glide;
    self->view.nova_seconds = self->paced.nova_seconds;
}

/* Starts the pacer at the universe's tick, with the user's settings as they were. */
static void restart_pacer(player *self)
{
    const bpt_pacer before = self->pacer;
    require(bpt_pacer_start(&self->pacer, self->universe), NULL);
    self->pacer.pace = before.pace;
    self->pacer.flips_per_second = before.flips_per_second;
    self->pacer.last_tick = before.last_tick;
    self->paced.glide = self->pacer.glide;
    self->paced.nova_seconds = self->pacer.nova_seconds;
    show_paced_times(self);
}

static void keep_beginning(player *self)
{
    free(self->beginning);
    self->beginning_size = bpt_universe_snapshot_size(self->universe);
    self->beginning = allocate(self->beginning_size, 1);
    require(bpt_universe_snapshot(self->universe, self->beginning, self->beginning_size), NULL);
}

static void start_playing(player *self)
{
    self->pacer.last_tick = life_last_tick(self->universe, self->options);
    self->skipping_to = 0;
    self->paused = false;
    self->picked = (picked){.active = false};
    capture(self);
    restart_pacer(self);
    stage_emit(self->stage, &self->view);
}

player player_begin(options *options)
{
    bpt_universe *universe = life_begin(options);
    life_fit_points(universe, options);
    player self = {
        .options = options,
        .universe = universe,
        .pacer = {.size = sizeof self.pacer,
                  .pace = options->flips_per_second > 0 ? BPT_PACE_FIXED : BPT_PACE_PACED,
                  .flips_per_second = options->flips_per_second},
        .view = options->view,
        .paced = options->view};
    const uint32_t first = life_first_tick(self.universe, options);
    if (options->until.kind != UNSAID && life_last_tick(self.universe, options) < first)
        refuse("--until comes before --from, which is tick %u", first);

    keep_beginning(&self);
    life_advance(self.universe, first, first);
    self.stage = stage_create(self.universe, &options->host);
    start_playing(&self);
    self.paused = options->paused;
    return self;
}

void player_halt(player *player)
{
    require(bpt_universe_cancel(player->universe), NULL);
}

void player_end(player *player)
{
    stage_destroy(player->stage);
    bpt_universe_destroy(player->universe);
    free(player->beginning);
}

static void collect(player *self)
{
    require(bpt_universe_wait(self->universe), NULL);
    if (bpt_universe_tick(self->universe) != self->tick) capture(self);
    if (self->tick != self->pacer.tick) restart_pacer(self);
    show_paced_times(self);
    if (self->picked.unread) picked_read(&self->picked, self->universe);
}

static uint32_t ticks_due(player *self, double seconds)
{
    uint32_t ticks = 0;
    if (self->skipping_to > self->tick)
        ticks = (uint32_t)fmin(self->skipping_to - self->tick, SKIP_TICKS);
    else if (!self->paused)
        require(bpt_pacer_advance(&self->pacer, seconds, &self->paced, &ticks), NULL);
    return ticks;
}

void player_update(player *player, double seconds)
{
    if (!player->paused) player->view.seconds += seconds;
    if (bpt_universe_poll(player->universe) != BPT_FLIGHT_RUNNING) {
        collect(player);
        const uint32_t ticks = ticks_due(player, seconds);
        if (ticks) require(bpt_universe_launch(player->universe, ticks), NULL);
    }
    stage_emit(player->stage, &player->view);
}

bool player_moving(const player *player)
{
    return !player->paused || bpt_universe_poll(player->universe) != BPT_FLIGHT_NONE;
}

bool player_arrived(const player *player)
{
    return player->tick >= player->pacer.last_tick;
}

void player_scale_pace(player *player, double factor)
{
    bpt_pacer *pacer = &player->pacer;
    if (pacer->pace != BPT_PACE_FIXED) {
        pacer->pace = BPT_PACE_PACED;
        pacer->flips_per_second =
            1 / (bpt_pacer_seconds_to(pacer, pacer->tick + BPT_TICKS_PER_FLIP) -
                 bpt_pacer_seconds_to(pacer, pacer->tick));
    }
    pacer->pace = BPT_PACE_FIXED;
    pacer->flips_per_second = fmin(fmax(pacer->flips_per_second * factor, SLOWEST_FLIPS_PER_SECOND),
                                   FASTEST_FLIPS_PER_SECOND);
}

/* The latest tick that has been asked for. */
static uint32_t goal(const player *self)
{
    return self->skipping_to > self->pacer.tick ? self->skipping_to : self->pacer.tick;
}

static void skip_to(player *self, uint32_t tick)
{
    if (tick > self->pacer.milestone_ticks[BPT_MILESTONE_DISSIPATED]) return;
    if (tick > self->pacer.last_tick) self->pacer.last_tick = tick;
    self->skipping_to = tick;
}

void player_step_once(player *player)
{
    player->paused = true;
    skip_to(player, goal(player) + 1);
}

void player_skip_to_milestone(player *player)
{
    for (int i = 0; i < BPT_MILESTONE_COUNT; i++)
        if (player->pacer.milestone_ticks[i] > goal(player)) {
            skip_to(player, player->pacer.milestone_ticks[i]);
            return;
        }
}

void player_allow_decay(player *player)
{
    player->pacer.last_tick = player->pacer.milestone_ticks[BPT_MILESTONE_DISSIPATED];
    player->paused = false;
}

void player_play_again(player *player)
{
    player_halt(player);
    require(bpt_universe_restore(player->universe, player->beginning, player->beginning_size),
            NULL);
    start_playing(player);
}

void player_play_next(player *player)
{
    const options *options = player->options;
    bpt_config *next = NULL;
    player_halt(player);
    require(bpt_config_create(&options->host, &next), NULL);
    bpt_universe_next_config(player->universe, next);
    bpt_universe_destroy(player->universe);
    require(bpt_universe_create(next, &options->host, &player->universe), NULL);
    bpt_config_destroy(next);
    keep_beginning(player);
    start_playing(player);
}
