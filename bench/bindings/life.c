/* A default life, then frames of its end, on one thread. life.mjs and Life.cs do the same work.
 * It prints the digest, the points drawn, and the milliseconds of the life and of the best frame.
 */
#include <bpt/bpt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FRAMES = 200, POINT_BUDGET = 30000, AVX2_LANES = 8 };

static void check(bpt_status status)
{
    if (status == BPT_OK) return;
    (void)fprintf(stderr, "%s\n", bpt_error_message());
    exit(1);
}

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double best_frame_ms(bpt_scene *scene, bpt_frame *frame)
{
    bpt_view view = bpt_view_default();
    view.point_budget = POINT_BUDGET;
    bpt_buffers to = {.size = sizeof to};
    check(bpt_scene_room(scene, &view, &to.capacity));
    to.points = malloc(to.capacity.points * sizeof *to.points);
    to.sprites = malloc(to.capacity.sprites * sizeof *to.sprites);
    to.line_vertices = malloc(to.capacity.line_vertices * sizeof *to.line_vertices);
    double best = 1e9;
    for (int i = 0; i < FRAMES; i++) {
        const double began = now_ms();
        check(bpt_scene_emit(scene, &view, &to, frame));
        const double took = now_ms() - began;
        if (took < best) best = took;
    }
    free(to.points);
    free(to.sprites);
    free(to.line_vertices);
    return best;
}

int main(void)
{
    bpt_host host = bpt_host_default();
    host.threads = 1;
    host.max_lanes = AVX2_LANES;
    bpt_config *config;
    bpt_universe *universe;
    bpt_scene *scene;
    check(bpt_config_create(&host, &config));
    check(bpt_universe_create(config, &host, &universe));
    check(bpt_scene_create(&host, &scene));

    const double began = now_ms();
    check(bpt_universe_run(universe, BPT_MILESTONE_FINAL_WELL));
    const double life_ms = now_ms() - began;
    check(bpt_scene_capture(scene, universe));
    bpt_frame frame = {.size = sizeof frame};
    const double frame_ms = best_frame_ms(scene, &frame);
    printf("%016" PRIx64 " %" PRIu32 " %f %f\n", bpt_universe_digest(universe),
           frame.written.points, life_ms, frame_ms);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
    bpt_config_destroy(config);
}
