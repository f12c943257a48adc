/* What the user can ask of the viewer. */
#include "actions.h"

#include "../driver/fail.h"
#include "../driver/life.h"

#include <math.h>
#include <stdio.h>

static const double SLOWEST_FLIPS_PER_SECOND = 1.0 / 64, FASTEST_FLIPS_PER_SECOND = 128;
static const double FLAT_OUT_FLIPS_PER_SECOND = 64;
static const double PICK_REACH_PIXELS = 8;
static const bpt_command THROWN[BPT_COMMAND_KIND_COUNT] = {
    [BPT_COMMAND_ADD_GAS] = {.mass = 400, .radius = 3, .red = 0.4F, .green = 1, .blue = 0.8F},
    [BPT_COMMAND_ADD_WELL] = {.mass = 300},
    [BPT_COMMAND_SUPERNOVA] = {.count = 30}};

static bool succeeded(viewer *self, bpt_status status, const char *what)
{
    if (status != BPT_OK)
        snprintf(self->notice, sizeof self->notice, "Cannot %s: %s", what, bpt_error_message());
    return status == BPT_OK;
}

void read_playback(viewer *self)
{
    self->playback.size = sizeof self->playback;
    require(bpt_player_playback(self->player, &self->playback), NULL);
}

static void play(viewer *self, bpt_universe *universe)
{
    bpt_player_destroy(self->player);
    require(bpt_player_create(universe, &self->options->host, NULL, &self->player), NULL);
    require(bpt_player_set_last_tick(self->player, life_last_tick(universe, self->options)), NULL);
    self->first_tick = bpt_universe_tick(universe);
    bpt_universe_destroy(universe);
}

void begin_playing(viewer *self)
{
    const options *options = self->options;
    bpt_universe *universe = life_begin(options);
    const uint32_t first = life_first_tick(universe, options);
    if (options->until.kind != UNSAID && life_last_tick(universe, options) < first)
        refuse("--until comes before --from, which is tick %u", first);
    play(self, universe);
    require(bpt_player_seek(self->player, first), NULL);
    require(bpt_player_wait(self->player), NULL);
    if (options->flips_per_second > 0) set_pace(self, BPT_PACE_FIXED, options->flips_per_second);
    pause_playing(self, options->paused);
}

/* ---- Time ---- */

void pause_playing(viewer *self, bool paused)
{
    require(bpt_player_pause(self->player, paused), NULL);
    read_playback(self);
}

void set_pace(viewer *self, bpt_pace pace, double flips_per_second)
{
    require(bpt_player_set_pace(self->player, pace, flips_per_second), NULL);
    read_playback(self);
}

void scale_pace(viewer *self, double factor)
{
    const double now = self->playback.pace == BPT_PACE_FLAT_OUT ? FLAT_OUT_FLIPS_PER_SECOND
                                                                : self->playback.flips_per_second;
    set_pace(self, BPT_PACE_FIXED,
             fmin(fmax(now * factor, SLOWEST_FLIPS_PER_SECOND), FASTEST_FLIPS_PER_SECOND));
}

static void play_to_the_end(viewer *self)
{
    const uint32_t end = self->playback.milestone_ticks[BPT_MILESTONE_DISSIPATED];
    require(bpt_player_set_last_tick(self->player, end), NULL);
}

void seek_to(viewer *self, double time)
{
    if (succeeded(self, bpt_player_seek(self->player, fmax(time, 0)), "go there") &&
        time > self->playback.last_tick)
        play_to_the_end(self);
    read_playback(self);
}

void step_once(viewer *self, int way)
{
    pause_playing(self, true);
    seek_to(self, floor(self->playback.goal) + way);
}

/* Going back skips a milestone that has only just passed, or playing would never get beyond it. */
void skip_to_milestone(viewer *self, int way)
{
    const double now = self->playback.goal - (way < 0 ? BPT_TICKS_PER_FLIP : 0);
    const uint32_t *ticks = self->playback.milestone_ticks;
    int next = 0;
    while (next < BPT_MILESTONE_COUNT && ticks[next] <= now) next++;
    if (way < 0)
        seek_to(self, next > 0 ? ticks[next - 1] : 0);
    else if (next < BPT_MILESTONE_COUNT)
        seek_to(self, ticks[next]);
}

void allow_decay(viewer *self)
{
    play_to_the_end(self);
    pause_playing(self, false);
}

void play_again(viewer *self)
{
    seek_to(self, self->first_tick);
    pause_playing(self, false);
}

void play_next(viewer *self)
{
    const bpt_host *host = &self->options->host;
    const bpt_playback before = self->playback;
    const bpt_universe *last = NULL;
    bpt_config *config = NULL;
    bpt_universe *next = NULL;
    require(bpt_player_universe(self->player, &last), NULL);
    require(bpt_config_create(host, &config), NULL);
    bpt_universe_next_config(last, config);
    require(bpt_universe_create(config, host, &next), NULL);
    bpt_config_destroy(config);
    play(self, next);
    set_pace(self, before.pace, before.flips_per_second);

    self->picked = (bpt_target){.kind = BPT_TARGET_NONE};
    self->notable_count = 0;
    self->camera.pose = bpt_camera_default().pose;
    self->camera.flown = 1;
    self->circling = true;
}

/* ---- Space ---- */

void pick_at_pointer(viewer *self)
{
    const bpt_status status =
        bpt_scene_target_at(bpt_player_scene(self->player), &self->view, self->pointer.x,
                            self->pointer.y, PICK_REACH_PIXELS * self->ui_scale, &self->picked);
    if (status == BPT_ERROR_NOT_FOUND)
        self->picked = (bpt_target){.kind = BPT_TARGET_NONE};
    else
        require(status, NULL);
}

static bool fly(viewer *self, bpt_pose to)
{
    self->circling = false;
    return succeeded(
        self, bpt_camera_fly(&self->camera, bpt_player_scene(self->player), &self->view, &to, 0),
        "fly there");
}

void fly_to(viewer *self, bpt_target target)
{
    if (target.kind == BPT_TARGET_NONE)
        snprintf(self->notice, sizeof self->notice, "Click on something first, to pick it");
    else if (fly(self, (bpt_pose){.target = target}))
        self->picked = self->camera.pose.target;
}

void fly_home(viewer *self)
{
    const bpt_pose *home = &self->options->camera.pose;
    self->circling =
        fly(self, home->target.kind == BPT_TARGET_NONE ? *home : bpt_camera_default().pose);
}

void fly_to_a_star(viewer *self)
{
    bpt_drawn_galaxy galaxy;
    const bool in_galaxy = self->picked.kind >= BPT_TARGET_WELL &&
                           bpt_scene_galaxy(bpt_player_scene(self->player), &self->view,
                                            self->picked.id, &galaxy) == BPT_OK &&
                           galaxy.stars > 0;
    fly_to(self,
           (bpt_target){.kind = BPT_TARGET_STAR, .id = in_galaxy ? self->picked.id : BPT_NO_ID});
}

void list_notable(viewer *self)
{
    require(bpt_scene_notable_galaxies(bpt_player_scene(self->player), &self->view, self->notable,
                                       MOST_NOTABLE, &self->notable_count),
            NULL);
}

void fly_to_notable(viewer *self, size_t index)
{
    if (!self->notable_shown) list_notable(self);
    if (index < self->notable_count)
        fly_to(self, (bpt_target){.kind = BPT_TARGET_GALAXY, .id = self->notable[index].id});
    else
        snprintf(self->notice, sizeof self->notice, "There are not so many galaxies yet");
}

void throw_in(viewer *self, bpt_command_kind kind)
{
    const uint32_t *ticks = self->playback.milestone_ticks;
    if (self->playback.goal < ticks[BPT_MILESTONE_PHYSICAL_NOVA] ||
        self->playback.goal >= ticks[BPT_MILESTONE_FINAL_WELL]) {
        snprintf(self->notice, sizeof self->notice,
                 "Things can be thrown in from the Physical Nova until the final well");
        return;
    }
    bpt_ray ray;
    bpt_pick landing = {.size = sizeof landing};
    require(bpt_view_ray(&self->view, self->pointer.x, self->pointer.y, &ray), NULL);
    if (!succeeded(self,
                   bpt_scene_pick(bpt_player_scene(self->player), &self->view, &ray, &landing),
                   "throw it there"))
        return;
    bpt_command command = THROWN[kind];
    command.kind = kind;
    command.ring = landing.ring;
    command.tube = landing.tube;
    if (succeeded(self, bpt_player_submit(self->player, &command, 1), "throw it in") &&
        self->playback.paused)
        snprintf(self->notice, sizeof self->notice, "It will land when you play on");
}

void toggle_sound(viewer *self)
{
    if (self->sound) {
        sound_close(self->sound);
        self->sound = NULL;
    } else if (!(self->sound = sound_open())) {
        snprintf(self->notice, sizeof self->notice, "Cannot play sound: there is no audio device");
    }
}
