/* Timing the camera's frames, picks, the renderer, the player and the diagnostics. */
#include "fixture.h"

/* Release 0.1.0, beside which the benchmark also runs, has none of them. */
#ifdef BPT_CAMERA_H

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 1920, HEIGHT = 1080, CHANNELS = 3, CAMERA_POINTS = 262144, PICKS = 20 };
enum { PLAYED_FRAMES = 90, SEEKS = 16 };
static const double FRAME_SECONDS = 1.0 / 60, MAX_SEEK_TICKS = 40;

/* The flight to a star of the brightest galaxy. At a zoom of 1 it has no target. */
static const double ZOOMS[] = {1, 8, 64, 512, 4096, 1e5, 1e7, 1e10};

static void aim(fixture *fixture, double zoom)
{
    bpt_camera camera = bpt_camera_default();
    camera.width = WIDTH;
    camera.height = HEIGHT;
    if (zoom > 1) check(bpt_pose_from_text("star:brightest", &camera.pose));
    camera.pose.zoom = zoom;
    check(bpt_camera_aim(&camera, fixture->scene, 0, &fixture->view));
}

static size_t pick_targets(fixture *fixture)
{
    bpt_target *targets = fixture->output;
    for (size_t call = 0; call < PICKS; call++) {
        targets[call] = (bpt_target){0};
        (void)bpt_scene_target_at(fixture->scene, &fixture->view, WIDTH * spread(call, M_SQRT2),
                                  HEIGHT * spread(call, M_PI), 8, &targets[call]);
    }
    fixture->written_bytes = PICKS * sizeof *targets;
    return PICKS;
}

static size_t render(fixture *fixture)
{
    const bpt_image image = {.size = sizeof image,
                             .channels = CHANNELS,
                             .capacity = fixture->output_bytes,
                             .pixels = fixture->output};
    check(bpt_render(fixture->context, fixture->scene, &fixture->view, &image));
    fixture->written_bytes = (size_t)WIDTH * HEIGHT * CHANNELS;
    return (size_t)WIDTH * HEIGHT;
}

static void time_flight(fixture *fixture)
{
    const double yardstick = yardstick_seconds(1024);
    char part[NAME_SIZE];
    fixture->view = bpt_view_default();
    fixture->view.point_budget = CAMERA_POINTS;
    for (size_t stop = 0; stop < sizeof ZOOMS / sizeof *ZOOMS; stop++) {
        aim(fixture, ZOOMS[stop]);
        snprintf(part, sizeof part, "frame-zoom-%g", ZOOMS[stop]);
        compare(time_feature(fixture, part, emit), "Y(1024)", yardstick,
                fixture->trial->host.threads == 1 ? 4 : 2.2);
    }
}

static void time_pictures(fixture *fixture)
{
    bpt_renderer *renderer;
    check(bpt_renderer_create(&fixture->trial->host, &renderer));
    fixture->context = renderer;
    fixture->view.point_budget = bpt_render_point_budget(fixture->scene, WIDTH, HEIGHT);
    aim(fixture, 1);
    time_feature(fixture, "target-at", pick_targets);
    time_feature(fixture, "render", render);
    aim(fixture, 0x1p9);
    time_feature(fixture, "render-galaxy", render);
    bpt_renderer_destroy(renderer);
}

static size_t measure_energy(fixture *fixture)
{
    bpt_energy *energy = fixture->output;
    *energy = (bpt_energy){.size = sizeof *energy};
    check(bpt_universe_energy(fixture->universe, energy));
    fixture->written_bytes = sizeof *energy;
    return fixture->bodies;
}

static double seek_seconds(bpt_player *player, double time, bpt_view *view)
{
    const double began = seconds_now();
    check(bpt_player_seek(player, time));
    check(bpt_player_wait(player));
    check(bpt_player_update(player, 0, view));
    return seconds_now() - began;
}

/* The slowest update of a host that plays at 60 frames a second, and the slowest seek. */
static void time_player(fixture *fixture)
{
    const trial *trial = fixture->trial;
    bpt_universe *universe;
    bpt_player *player;
    bpt_view view = bpt_view_default();
    check(bpt_universe_create(trial->config, &trial->host, &universe));
    check(bpt_player_create(universe, &trial->host, NULL, &player));
    const double birth = bpt_universe_milestone_tick(universe, BPT_MILESTONE_PHYSICAL_NOVA);
    const double life = bpt_universe_milestone_tick(universe, BPT_MILESTONE_FINAL_WELL) - birth;
    bpt_universe_destroy(universe);

    double update = 0, seeks[MAX_RUNS] = {0};
    seek_seconds(player, birth + life, &view);
    for (uint32_t run = 0; run < trial->runs; run++)
        for (size_t call = 1; call <= SEEKS; call++)
            seeks[run] =
                fmax(seeks[run], seek_seconds(player, birth + life * spread(call, M_SQRT2), &view));
    seek_seconds(player, birth + life / 2, &view);
    for (int frame = 0; frame < PLAYED_FRAMES; frame++) {
        const double began = seconds_now();
        check(bpt_player_update(player, FRAME_SECONDS, &view));
        update = fmax(update, seconds_now() - began);
        nanosleep(&(struct timespec){.tv_nsec = (long)(FRAME_SECONDS * 1e9)}, NULL);
    }
    bpt_player_destroy(player);
    compare(add_row(trial, "slowest-seek", seeks, trial->runs, 1), "ticks", fixture->tick_seconds,
            MAX_SEEK_TICKS);
    compare(add_row(trial, "slowest-update", &update, 1, 1), "ticks", fixture->tick_seconds, 0.1);
}

void time_exploring(fixture *fixture)
{
    time_flight(fixture);
    time_pictures(fixture);
    time_feature(fixture, "energy", measure_energy);
    time_player(fixture);
}

#else

void time_exploring(fixture *fixture)
{
    (void)fixture;
}

#endif
