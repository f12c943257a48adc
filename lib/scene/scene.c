/* A scene's life and memory, and capturing. */
#include "scene/scene.h"

#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "core/memory.h"
#include "core/status.h"
#include "step/universe.h"

bpt_status scene_check(const bpt_scene *scene)
{
    if (!scene) return FAIL(BPT_ERROR_ARGUMENT, "scene is NULL");
    if (!scene->captured)
        return FAIL(BPT_ERROR_STATE, "the scene is empty: capture a universe first");
    return BPT_OK;
}

bpt_status scene_moment(const bpt_scene *scene, const bpt_view *view, moment *moment)
{
    TRY(scene_check(scene));
    return moment_of(&scene->capture, view, moment);
}

bpt_status bpt_scene_create(const bpt_host *host, bpt_scene **scene)
{
    REQUIRE(scene);
    workers workers;
    TRY(workers_create(&workers, host));
    void *block;
    const bpt_status status = memory_allocate(&workers.host, sizeof **scene, "a scene", &block);
    if (status != BPT_OK) {
        workers_destroy(&workers);
        return status;
    }
    *scene = block;
    (*scene)->workers = workers;
    return BPT_OK;
}

void bpt_scene_destroy(bpt_scene *scene)
{
    if (!scene) return;
    const bpt_host host = scene->workers.host;
    workers_destroy(&scene->workers);
    memory_release(&host, scene->block);
    memory_release(&host, scene);
}

/* What is to be carved from a new block. */
typedef struct layout {
    capture_sizes room;
    uint32_t threads;
    capture_arrays arrays;
    matter_scratch scratch;
    canvas canvas;
} layout;

static void lay_out(void *owner, arena *arena)
{
    layout *layout = owner;
    const capture_sizes room = layout->room;
    CARVE(arena, layout->arrays.motions, room.slots);
    CARVE(arena, layout->arrays.makeups, room.slots);
    CARVE(arena, layout->arrays.gas, room.slots);
    CARVE(arena, layout->arrays.first_lot, room.slots + 1);
    CARVE(arena, layout->arrays.lots, room.lots + 1);
    CARVE(arena, layout->arrays.loose_lots, room.lots);
    CARVE(arena, layout->arrays.wells, room.wells);
    CARVE(arena, layout->arrays.field, room.field_side * room.field_side);
    CARVE(arena, layout->arrays.painting, PAINTING_SIDE * PAINTING_SIDE);
    CARVE(arena, layout->scratch.claims, room.slots);
    CARVE(arena, layout->scratch.tallies, layout->threads);
    CARVE(arena, layout->scratch.block_starts, room.slots / BLOCK_SLOTS + 2);

    const uint32_t side = layout->canvas.side = texture_side(room.field_side);
    CARVE(arena, layout->canvas.glow, side / MAX_LANES * (side + 1));
    CARVE(arena, layout->canvas.lines, layout->threads * 2 * side);
    CARVE(arena, layout->canvas.texels, side * side);
    CARVE(arena, layout->canvas.places, room.slots);
    CARVE(arena, layout->canvas.runs, glow_run_count(room.slots));
}

/* Room for a count that has been outgrown, with enough to spare that a run seldom asks again. */
static uint32_t grown(uint32_t room, uint32_t count, uint32_t spare)
{
    return count <= room ? room : count + spare;
}

static bpt_status make_room(bpt_scene *scene, capture_sizes need)
{
    const capture_sizes room = scene->room;
    if (need.slots <= room.slots && need.lots <= room.lots && need.wells <= room.wells &&
        need.field_side == room.field_side)
        return BPT_OK;

    layout layout = {.room = {grown(room.slots, need.slots, need.slots / 16),
                              max_u32(grown(room.lots, need.lots, need.lots / 2), need.slots / 2),
                              grown(room.wells, need.wells, need.wells / 16), need.field_side},
                     .threads = scene->workers.host.threads};
    void *block;
    TRY(arena_build(&scene->workers.host, lay_out, &layout, "a scene's capture", &block));
    memory_release(&scene->workers.host, scene->block);
    scene->block = block;
    scene->room = layout.room;
    scene->capture.at = layout.arrays;
    scene->scratch = layout.scratch;
    scene->canvas = layout.canvas;
    return BPT_OK;
}

bpt_status bpt_scene_capture(bpt_scene *scene, const bpt_universe *universe)
{
    EXACT_FLOATS;
    REQUIRE(scene);
    REQUIRE_IDLE(universe);
    TRY(make_room(scene, capture_sizes_of(universe)));
    capture_take(&scene->capture, universe, &scene->workers);
    scene->captured = true;
    scene->painted = false;
    return BPT_OK;
}

bpt_status bpt_scene_stats(const bpt_scene *scene, bpt_stats *stats)
{
    TRY(scene_check(scene));
    return STRUCT_WRITE(stats, &scene->capture.stats);
}

bpt_status bpt_scene_scale(const bpt_scene *scene, bpt_scale *scale)
{
    TRY(scene_check(scene));
    return STRUCT_WRITE(scale, &scene->capture.scale);
}

bpt_status bpt_scene_timings(const bpt_scene *scene, bpt_timings *timings)
{
    TRY(scene_check(scene));
    return STRUCT_WRITE(timings, &scene->capture.timings);
}
