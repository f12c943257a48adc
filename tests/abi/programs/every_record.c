/* Passes every struct that can grow to the library and back, and prints a hash of each.
 * It must print the same whichever side has the longer structs. GROWTH is how much longer its own
 * are than today's; those bytes must come back as zeros. Every array is exactly as long as it says,
 * so that AddressSanitizer sees any stray byte. */
#include <bpt/bpt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef GROWTH
#define GROWTH 0
#endif

static void check(bpt_status status)
{
    if (status == BPT_OK) return;
    fprintf(stderr, "%s\n", bpt_error_message());
    exit(1);
}

static void *unwritten(size_t count, size_t size)
{
    void *items = malloc(count * size + !count);
    if (!items) abort();
    return memset(items, 0xaa, count * size);
}

static void show(const char *name, const void *items, size_t count, size_t size, size_t skipped)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < count * size; at++) {
        const unsigned char byte = ((const unsigned char *)items)[at];
        if (at % size >= size - GROWTH && byte) printf("%s has a byte that is not zeroed\n", name);
        if (at % size >= skipped && at % size < size - GROWTH) hash = hash * 1000003 + byte;
    }
    printf("%s: %zu, %llx\n", name, count, (unsigned long long)hash);
}

#define SHOW_RECORD(record) show(#record, &(record), 1, sizeof(record), 0)
#define SHOW_STRUCT(value) show(#value, &(value), 1, sizeof(value), sizeof(value).size)

/* Each takes the call, written in terms of `out`. */
#define READ_STRUCT(type, call)                                                                    \
    do {                                                                                           \
        __typeof__(type) *out = unwritten(1, sizeof(type));                                        \
        out->size = sizeof(type);                                                                  \
        check(call);                                                                               \
        show(#call, out, 1, sizeof(type), sizeof out->size);                                       \
        free(out);                                                                                 \
    } while (0)

#define READ_RECORDS(type, rows, call)                                                             \
    do {                                                                                           \
        size_t count = (rows);                                                                     \
        const size_t capacity = count;                                                             \
        __typeof__(type) *out = unwritten(capacity, sizeof(type));                                 \
        call;                                                                                      \
        show(#call, out, count < capacity ? count : capacity, sizeof(type), 0);                    \
        free(out);                                                                                 \
    } while (0)

#define READ_TABLE(type, reader)                                                                   \
    READ_RECORDS(type, reader(universe, NULL, 0), reader(universe, out, capacity))

static void steer(bpt_universe *universe)
{
    const uint32_t tick = bpt_universe_tick(universe);
    const bpt_command commands[2] = {
        {.tick = tick, .kind = BPT_COMMAND_ADD_GAS, .mass = 9, .radius = 2, .tag = 5},
        {.tick = tick + 1, .kind = BPT_COMMAND_ADD_WELL, .mass = 7, .ring = 0.5, .tag = 6}};
    check(bpt_universe_submit(universe, commands, 2));
    check(bpt_universe_hold_events(universe, 1000));
    check(bpt_universe_step(universe, 8));
    READ_TABLE(bpt_command, bpt_universe_commands);
    READ_RECORDS(bpt_event, 5, count = bpt_universe_take_events(universe, out, capacity, NULL));

    bpt_body bodies[3];
    bpt_well wells[2];
    bpt_universe_bodies(universe, bodies, 3);
    bpt_universe_wells(universe, wells, 2);
    bodies[2].mass += 1;
    wells[1].mass += 1;
    check(bpt_universe_edit_bodies(universe, bodies, 3));
    check(bpt_universe_edit_wells(universe, wells, 2));
    READ_RECORDS(bpt_cartesian, 3,
                 check(bpt_universe_cartesian(universe, "body", bodies, 3, sizeof *bodies, out)));
    READ_RECORDS(bpt_body, 1, check(bpt_universe_body(universe, bodies[2].id, out)));

    bpt_universe *copy;
    check(bpt_universe_clone(universe, NULL, &copy));
    check(bpt_universe_set_bodies(copy, bodies, 3));
    check(bpt_universe_set_wells(copy, wells, 2));
    printf("digest %llx\n", (unsigned long long)bpt_universe_digest(copy));
    bpt_universe_destroy(copy);
}

static void read_contents(const bpt_universe *universe)
{
    READ_TABLE(bpt_body, bpt_universe_bodies);
    READ_TABLE(bpt_lot, bpt_universe_lots);
    READ_TABLE(bpt_well, bpt_universe_wells);
    READ_TABLE(bpt_galaxy, bpt_universe_galaxies);
    READ_TABLE(bpt_history_row, bpt_universe_history);
    READ_RECORDS(bpt_well, 2,
                 check(bpt_universe_table(universe, "wells", out, 2, sizeof *out, &count)));
    READ_RECORDS(bpt_body, 4,
                 check(bpt_universe_bodies_near(universe, 0.5, 0.5, 9, out, capacity, &count)));
    READ_RECORDS(bpt_power_bin, 4,
                 check(bpt_universe_power_spectrum(universe, out, capacity, &count)));
    READ_STRUCT(bpt_scale, bpt_universe_scale(universe, out));
    READ_STRUCT(bpt_stats, bpt_universe_stats(universe, out));
    READ_STRUCT(bpt_ledger, bpt_universe_ledger(universe, out));
    READ_STRUCT(bpt_energy, bpt_universe_energy(universe, out));
    READ_STRUCT(bpt_momentum, bpt_universe_momentum(universe, out));

    bpt_timings timings = {.size = sizeof timings};
    check(bpt_universe_timings(universe, &timings));
    printf("timed %u\n", timings.ticks);

    const size_t size = bpt_universe_snapshot_size(universe);
    void *snapshot = unwritten(size, 1);
    check(bpt_universe_snapshot(universe, snapshot, size));
    READ_STRUCT(bpt_snapshot_info, bpt_snapshot_inspect(snapshot, size, NULL, out, NULL));
    free(snapshot);
}

static void read_galaxies(const bpt_universe *universe)
{
    bpt_galaxy galaxy;
    char text[BPT_TEXT_SIZE];
    if (!bpt_universe_galaxies(universe, &galaxy, 1)) abort();
    check(bpt_galaxy_text(&galaxy, 1e9, text));
    puts(text);
    READ_RECORDS(bpt_galaxy, 1,
                 check(bpt_universe_galaxy_at(universe, galaxy.ring, galaxy.tube, out)));
    READ_RECORDS(bpt_galaxy, 1, check(bpt_universe_galaxy(universe, galaxy.well, out)));
    READ_RECORDS(bpt_galaxy_history_row, 3,
                 check(bpt_universe_galaxy_history(universe, galaxy.well, out, capacity, &count)));
    READ_TABLE(bpt_galaxy_merger, bpt_universe_galaxy_mergers);
}

static void pace(const bpt_universe *universe, bpt_view *view)
{
    bpt_pacer pacer = {.size = sizeof pacer};
    uint32_t ticks;
    check(bpt_pacer_start(&pacer, universe));
    check(bpt_pacer_advance(&pacer, 0.1, view, &ticks));
    SHOW_STRUCT(pacer);
    printf("%.17g s\n", bpt_pacer_seconds_to(&pacer, 200));

    bpt_speed speed = {0};
    char text[BPT_TEXT_SIZE];
    bpt_speed_count(&speed, 3, 1, 8, 0.5);
    bpt_speed_count(&speed, 1, 0.2, 8, 0.5);
    bpt_speed_average(&speed);
    check(bpt_speed_text(&speed, 1e6, text));
    puts(text);
    SHOW_RECORD(speed);
}

static void aim(const bpt_scene *scene, bpt_view *view)
{
    bpt_camera camera = bpt_camera_default();
    camera.width = 64;
    camera.height = 48;
    bpt_pose pose;
    check(bpt_pose_from_text("0.5,0.5;zoom=1.5", &pose));
    check(bpt_camera_aim(&camera, scene, 0, view));
    check(bpt_camera_orbit(&camera, scene, view, 3, 2));
    check(bpt_camera_pan(&camera, scene, view, 1, 2));
    check(bpt_camera_zoom(&camera, scene, view, 1.5, 30, 20));
    check(bpt_camera_fly(&camera, scene, view, &pose, 1));
    check(bpt_camera_aim(&camera, scene, 1, view));
    SHOW_STRUCT(camera);
    SHOW_STRUCT(*view);

    float to_eye[16], projection[16];
    double position[3], pixel[3];
    bpt_ray ray;
    check(bpt_view_matrices(view, to_eye, projection));
    check(bpt_scene_locate(scene, view, 0.5, 0.5, position));
    check(bpt_view_project(view, position, pixel));
    check(bpt_view_ray(view, pixel[0], pixel[1], &ray));
    ray.reach = 5;
    READ_STRUCT(bpt_pick, bpt_scene_pick(scene, view, &ray, out));
}

static void draw(bpt_scene *scene, const bpt_view *view)
{
    bpt_buffers buffers = {.size = sizeof buffers};
    check(bpt_scene_room(scene, view, &buffers.capacity));
    buffers.points = unwritten(buffers.capacity.points, sizeof(bpt_point));
    buffers.sources = unwritten(buffers.capacity.points, sizeof(bpt_point_source));
    buffers.sprites = unwritten(buffers.capacity.sprites, sizeof(bpt_sprite));
    buffers.line_vertices = unwritten(buffers.capacity.line_vertices, sizeof(bpt_line_vertex));
    bpt_frame frame = {.size = sizeof frame};
    check(bpt_scene_emit(scene, view, &buffers, &frame));
    frame.skin_revision = 0; /* A token, whose value is no promise. */
    SHOW_STRUCT(frame);
    show("sources", buffers.sources, frame.written.points, sizeof(bpt_point_source), 0);
    READ_STRUCT(bpt_stats, bpt_scene_stats(scene, out));
    READ_STRUCT(bpt_scale, bpt_scene_scale(scene, out));
    bpt_timings timings = {.size = sizeof timings};
    check(bpt_scene_timings(scene, &timings));
    free(buffers.points);
    free(buffers.sources);
    free(buffers.sprites);
    free(buffers.line_vertices);
}

static void find_galaxies(const bpt_scene *scene, const bpt_view *view)
{
    READ_RECORDS(bpt_drawn_galaxy, 1, check(bpt_scene_galaxy(scene, view, BPT_NO_ID, out)));
    READ_RECORDS(bpt_drawn_galaxy, 3,
                 check(bpt_scene_galaxies(scene, view, out, capacity, &count)));
    READ_RECORDS(bpt_drawn_galaxy, 2,
                 check(bpt_scene_notable_galaxies(scene, view, out, capacity, &count)));
    READ_RECORDS(bpt_star, 1, check(bpt_scene_star(scene, view, BPT_NO_ID, 0, out)));
    bpt_target target;
    check(bpt_target_from_text("galaxy:brightest", &target));
    READ_STRUCT(bpt_sighting, bpt_scene_sight(scene, view, &target, out));
}

static void play(const bpt_universe *universe, const bpt_host *host, bpt_view *view)
{
    bpt_player_options options = bpt_player_options_default();
    options.background = 0;
    bpt_player *player;
    check(bpt_player_create(universe, host, &options, &player));
    const bpt_command blasts[2] = {{.kind = BPT_COMMAND_SUPERNOVA, .count = 3},
                                   {.kind = BPT_COMMAND_SUPERNOVA, .count = 9, .ring = 0.5}};
    check(bpt_player_submit(player, blasts, 2));
    for (int frame = 0; frame < 20; frame++) check(bpt_player_update(player, 1, view));
    SHOW_STRUCT(*view);
    READ_RECORDS(bpt_cue, 2, count = bpt_player_take_cues(player, view, out, capacity));
    bpt_playback playback = {.size = sizeof playback};
    bpt_speed speed;
    check(bpt_player_playback(player, &playback));
    check(bpt_player_speed(player, BPT_EPOCH_COUNT, &speed));
    printf("played to %.17g\n", playback.time);
    bpt_player_destroy(player);
}

static void render(bpt_scene *scene, const bpt_view *view)
{
    const size_t bytes = (size_t)view->width * view->height * 3;
    const bpt_image image = {
        .size = sizeof image, .channels = 3, .capacity = bytes, .pixels = unwritten(bytes, 1)};
    bpt_renderer *renderer;
    check(bpt_renderer_create(NULL, &renderer));
    check(bpt_render(renderer, scene, view, &image));
    uint64_t light = 0;
    for (size_t i = 0; i < bytes; i++) light += image.pixels[i];
    printf("light %llu\n", (unsigned long long)light);
    bpt_renderer_destroy(renderer);
    free(image.pixels);
}

int main(void)
{
    bpt_host host = bpt_host_default();
    host.threads = 2;
    bpt_config *config;
    bpt_universe *universe;
    bpt_scene *scene;
    check(bpt_config_create(&host, &config));
    check(bpt_config_set(config, "model_level", "4"));
    check(bpt_config_set(config, "skin", "flat"));
    check(bpt_universe_create(config, &host, &universe));
    check(bpt_scene_create(&host, &scene));

    check(bpt_universe_step(universe,
                            bpt_universe_milestone_tick(universe, BPT_MILESTONE_FINAL_WELL) - 20));
    steer(universe);
    read_contents(universe);
    read_galaxies(universe);
    check(bpt_scene_capture(scene, universe));
    bpt_view view = bpt_view_default();
    view.point_budget = 3000;
    pace(universe, &view);
    draw(scene, &view);
    aim(scene, &view);
    draw(scene, &view);
    find_galaxies(scene, &view);
    render(scene, &view);
    play(universe, &host, &view);
    check(bpt_universe_run(universe, BPT_MILESTONE_RETURNED));
    READ_STRUCT(bpt_stats, bpt_universe_summary(universe, out));

    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
    bpt_config_destroy(config);
}
