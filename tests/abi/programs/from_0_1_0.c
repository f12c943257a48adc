/* The C of release 0.1.0's README and manual, statement for statement. It must always build and
 * run. */
#include <bpt/bpt.h>
#include <stdio.h>
#include <stdlib.h>

static void check(bpt_status status)
{
    if (status == BPT_OK) return;
    fprintf(stderr, "%s\n", bpt_error_message());
    exit(1);
}

static int readme(void)
{
    bpt_config *config;
    bpt_universe *universe;
    bpt_stats stats = {.size = sizeof stats};
    if (bpt_config_create(NULL, &config) || bpt_universe_create(config, NULL, &universe) ||
        bpt_universe_run(universe, BPT_MILESTONE_RETURNED) || bpt_universe_stats(universe, &stats))
        return fprintf(stderr, "%s\n", bpt_error_message());
    printf("%.3g stars were born\n", stats.true_stars_born);
    bpt_universe_destroy(universe);
    bpt_config_destroy(config);
    return 0;
}

static void snapshots(bpt_universe *universe)
{
    const uint64_t digest = bpt_universe_digest(universe);
    const size_t size = bpt_universe_snapshot_size(universe);
    void *snapshot = malloc(size);
    bpt_universe_snapshot(universe, snapshot, size);
    bpt_universe_step(universe, 8);
    bpt_universe_restore(universe, snapshot, size); /* Eight ticks back. */
    printf("restored: %d\n", bpt_universe_digest(universe) == digest);
    free(snapshot);
}

/* The headers' comments were the reference for reading and for replacing bodies. */
static void contents(bpt_universe *universe)
{
    const bpt_body own[2] = {{.ring = 0.25, .mass = 1}, {.ring = 0.75, .mass = 2}};
    check(bpt_universe_set_bodies(universe, own, 2));
    bpt_body bodies[2];
    const size_t count = bpt_universe_bodies(universe, NULL, 0);
    bpt_universe_bodies(universe, bodies, 2);
    printf("bodies: %zu of mass %g\n", count, bodies[0].mass + bodies[1].mass);
}

static void scene_and_embedding(bpt_universe *universe)
{
    bpt_scene *scene;
    bpt_scene_create(NULL, &scene);
    bpt_scene_capture(scene, universe); /* the only call that reads the universe */

    bpt_view view = bpt_view_default();
    view.point_budget = 262144;

    bpt_buffers buffers = {.size = sizeof buffers};
    bpt_scene_room(scene, &view, &buffers.capacity);
    buffers.points = malloc(buffers.capacity.points * sizeof(bpt_point));
    buffers.sprites = malloc(buffers.capacity.sprites * sizeof(bpt_sprite));
    buffers.line_vertices = malloc(buffers.capacity.line_vertices * sizeof(bpt_line_vertex));

    bpt_frame frame = {.size = sizeof frame};
    bpt_scene_emit(scene, &view, &buffers, &frame); /* frame.written, frame.dropped */
    printf("drawn: %d, dropped: %u\n", frame.written.points > 1000, frame.dropped.points);

    const bpt_command blast = {.tick = bpt_universe_tick(universe) + 2,
                               .kind = BPT_COMMAND_PUSH,
                               .ring = 0.25,
                               .tube = 0,
                               .radius = 6,
                               .speed = 1.5};
    check(bpt_universe_submit(universe, &blast, 1));

    const bpt_command *commands = &blast;
    const size_t count = 1;
    const uint32_t ticks = 4;
    if (bpt_universe_poll(universe) != BPT_FLIGHT_RUNNING) {
        check(bpt_universe_wait(universe)); /* Returns at once. */
        check(bpt_scene_capture(scene, universe));
        check(bpt_universe_submit(universe, commands, count));
        check(bpt_universe_launch(universe, ticks));
    }
    check(bpt_scene_emit(scene, &view, &buffers, &frame));
    check(bpt_universe_wait(universe));
    printf("commands: %zu\n", bpt_universe_commands(universe, NULL, 0));

    free(buffers.points);
    free(buffers.sprites);
    free(buffers.line_vertices);
    bpt_scene_destroy(scene);
}

int main(void)
{
    if (readme()) return 1;
    bpt_host host = bpt_host_default();
    host.threads = 1;
    bpt_config *config;
    check(bpt_config_create(&host, &config));
    check(bpt_config_set(config, "star_budget", "1e6"));
    check(bpt_config_set_number(config, "hole", 0.3));
    bpt_universe *universe;
    check(bpt_universe_create(config, &host, &universe));
    check(bpt_universe_run(universe, BPT_MILESTONE_SPACETIME));
    snapshots(universe);
    scene_and_embedding(universe);
    contents(universe);
    bpt_universe_destroy(universe);
    bpt_config_destroy(config);
}
