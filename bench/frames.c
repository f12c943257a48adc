/* Timing the scene: captures, frames of the whole universe, the skin and picks. */
#include "fixture.h"

#include <math.h>

enum { BAKE_WIDTH = 2048, BAKE_HEIGHT = 1024 };

size_t capture(fixture *fixture)
{
    check(bpt_scene_capture(fixture->scene, fixture->universe));
    return fixture->bodies;
}

size_t emit(fixture *fixture)
{
    static bpt_sprite sprites[4 * BPT_MAX_SPRITES_OF_A_ROLE];
    static bpt_line_vertex lines[1 << 16];
    const bpt_buffers buffers = {.size = sizeof buffers,
                                 .capacity = {2 * MILLION_POINTS, sizeof sprites / sizeof *sprites,
                                              sizeof lines / sizeof *lines},
                                 .points = fixture->output,
                                 .sprites = sprites,
                                 .line_vertices = lines};
    bpt_frame frame = {.size = sizeof frame};
    fixture->view.seconds += 1.0 / 60;
    check(bpt_scene_emit(fixture->scene, &fixture->view, &buffers, &frame));
    fixture->written_bytes = frame.written.points * sizeof(bpt_point);
    return frame.written.points;
}

static size_t capture_and_emit(fixture *fixture)
{
    capture(fixture);
    return emit(fixture);
}

static size_t paint(fixture *fixture)
{
    check(bpt_scene_paint_skin(fixture->scene, fixture->output, fixture->cells));
    fixture->written_bytes = fixture->cells * 4;
    return fixture->cells;
}

static size_t bake(fixture *fixture)
{
    check(bpt_scene_bake_skin(fixture->scene, NULL, BAKE_WIDTH, BAKE_HEIGHT, fixture->output));
    fixture->written_bytes = (size_t)BAKE_WIDTH * BAKE_HEIGHT * 4;
    return fixture->written_bytes / 4;
}

static size_t pick(fixture *fixture)
{
    bpt_pick *picks = fixture->output;
    for (size_t call = 0; call < CALLS; call++) {
        const bpt_ray ray = {{0.5 + spread(call, M_SQRT2), 5, spread(call, M_PI)}, {0, -1, 0}, 3};
        picks[call] = (bpt_pick){.size = sizeof *picks};
        check(bpt_scene_pick(fixture->scene, &fixture->view, &ray, &picks[call]));
    }
    fixture->written_bytes = CALLS * sizeof *picks;
    return CALLS;
}

void time_nova(fixture *fixture, const char *part, bpt_milestone nova)
{
    check(bpt_universe_run(fixture->universe, nova));
    capture(fixture);
    fixture->view.nova_seconds = 1;
    time_feature(fixture, part, emit);
    fixture->view.nova_seconds = -1;
}

/* A budget is a cap, and a frame takes a little over half of it. So the ratio is scaled to a
 * million points, from a budget of a million and from one that gives at least as many. */
static void time_million(fixture *fixture, const char *part, uint32_t budget)
{
    const double yardstick = yardstick_seconds(1024);
    fixture->view.point_budget = budget;
    row *timed = time_feature(fixture, part, emit);
    compare(timed, "Y(1024)", yardstick * timed->items / MILLION_POINTS,
            fixture->trial->host.threads == 1 ? 2.5 : 1.4);
}

void time_scene(fixture *fixture)
{
    compare(time_feature(fixture, "capture", capture), "ticks", fixture->tick_seconds, 1);
    /* A scene keeps what it has painted until the next capture. */
    fixture->prepare = capture;
    compare(time_feature(fixture, "skin", paint), "ticks", fixture->tick_seconds, 1);
    fixture->prepare = NULL;
    time_feature(fixture, "bake", bake);
    time_feature(fixture, "pick", pick);
    time_feature(fixture, "frame", emit);

    time_million(fixture, "full-million", 2 * MILLION_POINTS);
    time_million(fixture, "million-points", MILLION_POINTS);
    time_feature(fixture, "capture-and-million", capture_and_emit);
}
