/* Digests of all that a host can see of one tick, through the public API. */
#include "row.h"

#include "cases.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static void *zeroed(size_t count, size_t size)
{
    void *items = calloc(count + 1, size);
    if (!items) abort();
    return items;
}

static void mix(uint64_t *digest, const void *bytes, size_t size)
{
    *digest = XXH3_64bits_withSeed(bytes, size, *digest);
}

static void mix_and_free(uint64_t *digest, void *items, size_t count, size_t size)
{
    mix(digest, items, count * size);
    free(items);
}

#define MIX_RECORDS(digest, universe, read, type)                                                  \
    do {                                                                                           \
        const size_t count = read(universe, NULL, 0);                                              \
        void *records = zeroed(count, sizeof(type));                                               \
        read(universe, records, count);                                                            \
        mix_and_free(digest, records, count, sizeof(type));                                        \
    } while (0)

static uint64_t reads_digest(const bpt_universe *universe)
{
    uint64_t digest = 0;
    bpt_stats stats = {.size = sizeof stats};
    must(bpt_universe_stats(universe, &stats));
    mix(&digest, &stats, sizeof stats);
    bpt_ledger ledger = {.size = sizeof ledger};
    must(bpt_universe_ledger(universe, &ledger));
    mix(&digest, &ledger, sizeof ledger);
    MIX_RECORDS(&digest, universe, bpt_universe_history, bpt_history_row);
    MIX_RECORDS(&digest, universe, bpt_universe_bodies, bpt_body);
    MIX_RECORDS(&digest, universe, bpt_universe_lots, bpt_lot);
    MIX_RECORDS(&digest, universe, bpt_universe_wells, bpt_well);
    MIX_RECORDS(&digest, universe, bpt_universe_galaxies, bpt_galaxy);
    return digest;
}

static void mix_readouts(uint64_t *digest, const bpt_scene *scene)
{
    for (bpt_readout readout = 0; readout < BPT_READOUT_COUNT; readout++) {
        char text[BPT_TEXT_SIZE];
        must(bpt_scene_text(scene, readout, text));
        if (readout != BPT_READOUT_TIMINGS) mix(digest, text, strlen(text));
    }
}

/* Gestures, a pick, and part of a flight to whatever that finds. */
static void mix_camera(uint64_t *digest, bpt_scene *scene, bpt_view view)
{
    bpt_camera camera = bpt_camera_default();
    bpt_pose to = {.target = {.kind = BPT_TARGET_PLACE, .ring = 0.7, .tube = 0.4}};
    char text[BPT_TEXT_SIZE];
    must(bpt_camera_orbit(&camera, scene, &view, 130, 20));
    must(bpt_camera_zoom(&camera, scene, &view, 4, 700, 300));
    must(bpt_camera_pan(&camera, scene, &view, -50, 30));
    must(bpt_camera_aim(&camera, scene, 0, &view));
    const bpt_status picked = bpt_scene_target_at(scene, &view, 600, 400, 40, &to.target);
    if (picked != BPT_ERROR_NOT_FOUND) must(picked);
    must(bpt_scene_describe(scene, &view, &to.target, text));
    mix(digest, text, strlen(text));
    must(bpt_camera_fly(&camera, scene, &view, &to, 0));
    must(bpt_camera_aim(&camera, scene, 1, &view));
    must(bpt_pose_to_text(&camera.pose, text));
    mix(digest, text, strlen(text));
    mix(digest, &view, sizeof view);
}

static void mix_frame(uint64_t *digest, bpt_scene *scene, bpt_view view)
{

    bpt_counts room;
    must(bpt_scene_room(scene, &view, &room));
    const bpt_buffers to = {.size = sizeof to,
                            .capacity = room,
                            .points = zeroed(room.points, sizeof *to.points),
                            .sources = zeroed(room.points, sizeof *to.sources),
                            .sprites = zeroed(room.sprites, sizeof *to.sprites),
                            .line_vertices = zeroed(room.line_vertices, sizeof *to.line_vertices)};
    bpt_frame frame = {.size = sizeof frame};
    must(bpt_scene_emit(scene, &view, &to, &frame));

    mix(digest, &frame, sizeof frame);
    mix_and_free(digest, to.points, frame.written.points, sizeof *to.points);
    mix_and_free(digest, to.sources, frame.written.points, sizeof *to.sources);
    mix_and_free(digest, to.sprites, frame.written.sprites, sizeof *to.sprites);
    mix_and_free(digest, to.line_vertices, frame.written.line_vertices, sizeof *to.line_vertices);
}

/* Frames on the way down to a star, if there is one. */
static void mix_flight(uint64_t *digest, bpt_scene *scene, bpt_view view)
{
    bpt_star star;
    if (bpt_scene_star(scene, &view, BPT_NO_ID, 0, &star) != BPT_OK) return;
    mix(digest, &star, sizeof star);
    bpt_camera camera = bpt_camera_default();
    camera.width = 320;
    camera.height = 180;
    camera.pose.target =
        (bpt_target){.kind = BPT_TARGET_STAR, .id = star.galaxy, .star = star.address};
    view.point_budget = 8000;
    const double zooms[] = {5, 60, 2e4, 3e9};
    for (size_t i = 0; i < sizeof zooms / sizeof *zooms; i++) {
        camera.pose.zoom = zooms[i];
        must(bpt_camera_aim(&camera, scene, 0, &view));
        mix_frame(digest, scene, view);
    }
}

static uint64_t frame_digest(bpt_scene *scene, uint32_t tick)
{
    bpt_view view = bpt_view_default();
    view.glide = 0.375;
    view.seconds = tick;
    view.colour_by = tick % 3 ? BPT_COLOUR_BY_LINEAGE : BPT_COLOUR_BY_KIND;
    uint64_t digest = 0;
    mix_frame(&digest, scene, view);
    mix_flight(&digest, scene, view);

    mix_readouts(&digest, scene);
    mix_camera(&digest, scene, view);
    return digest;
}

static uint64_t skin_digest(bpt_scene *scene)
{
    enum { TEXEL_BYTES = 4, BAKE_SIDE = 48, QUADS = 5, TILE_SIDE = 4 };
    uint64_t digest = 0;
    const size_t side = bpt_scene_skin_side(scene);
    uint8_t *painted = zeroed(side * side, TEXEL_BYTES);
    must(bpt_scene_paint_skin(scene, painted, side * side));
    mix_and_free(&digest, painted, side * side, TEXEL_BYTES);

    uint8_t baked[BAKE_SIDE * BAKE_SIDE * TEXEL_BYTES];
    const bpt_window window = {.u = 0.99, .v = 0.1, .width = 0.02, .height = 0.04};
    must(bpt_scene_bake_skin(scene, &window, BAKE_SIDE, BAKE_SIDE, baked));
    mix(&digest, baked, sizeof baked);

    bpt_vertex vertices[(QUADS + 1) * (QUADS + 1)];
    uint32_t indices[6 * QUADS * QUADS];
    must(bpt_scene_mesh(scene, QUADS, QUADS, vertices, indices));
    mix(&digest, vertices, sizeof vertices);

    float tiles[BPT_SHAPE_COUNT * TILE_SIDE * TILE_SIDE];
    must(bpt_shape_atlas(tiles, TILE_SIDE));
    mix(&digest, tiles, sizeof tiles);
    return digest;
}

/* From afar, at the brightest galaxy and among its stars, if it has any. */
static uint64_t picture_digest(bpt_scene *scene, bpt_renderer *renderer)
{
    enum { WIDTH = 53, HEIGHT = 38, CHANNELS = 3, POINTS = 2000 };
    static const char *const POSES[] = {"none", "galaxy:brightest", "star:brightest;zoom=1e4"};
    uint8_t pixels[WIDTH * HEIGHT * CHANNELS];
    const bpt_image image = {sizeof image, CHANNELS, 0.25, sizeof pixels, pixels};
    uint64_t digest = 0;
    for (size_t i = 0; i < sizeof POSES / sizeof *POSES; i++) {
        bpt_camera camera = bpt_camera_default();
        camera.width = WIDTH;
        camera.height = HEIGHT;
        must(bpt_pose_from_text(POSES[i], &camera.pose));
        bpt_view view = bpt_view_default();
        view.point_budget = POINTS;
        const bpt_status aimed = bpt_camera_aim(&camera, scene, 0, &view);
        if (aimed == BPT_ERROR_NOT_FOUND) continue;
        must(aimed);
        must(bpt_render(renderer, scene, &view, &image));
        mix(&digest, pixels, sizeof pixels);
    }
    return digest;
}

void print_heading(void)
{
    printf("%-8s %4s %-10s %-16s %-16s %-16s %-16s %s\n", "case", "tick", "epoch", "state", "reads",
           "frame", "skin", "picture");
}

void print_row(const char *name, const bpt_universe *universe, bpt_scene *scene,
               bpt_renderer *renderer)
{
    const uint32_t tick = bpt_universe_tick(universe);
    must(bpt_scene_capture(scene, universe));
    const uint64_t frame = frame_digest(scene, tick);
    const uint64_t skin = skin_digest(scene);
    printf("%-8s %4u %-10s %016" PRIx64 " %016" PRIx64 " %016" PRIx64 " %016" PRIx64 " %016" PRIx64
           "\n",
           name, tick, bpt_epoch_name(bpt_universe_epoch(universe)), bpt_universe_digest(universe),
           reads_digest(universe), frame, skin, picture_digest(scene, renderer));
}
