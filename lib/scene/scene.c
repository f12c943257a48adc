/* A scene's life and memory, and capturing. */
#include "scene/scene.h"

#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "core/memory.h"
#include "core/status.h"
#include "matter/wells.h"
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
    capture_scratch capture_scratch;
    web_scratch web_scratch;
    canvas canvas;
    galaxy_layer galaxies;
} layout;

static void lay_out(void *owner, arena *arena)
{
    layout *layout = owner;
    capture_lay_out(&layout->arrays, &layout->capture_scratch, layout->room, layout->threads,
                    arena);
    web_lay_out(&layout->web_scratch, layout->room.cloud_side, arena);
    canvas_lay_out(&layout->canvas, layout->room, layout->threads, arena);
    galaxy_layer_lay_out(&layout->galaxies, layout->threads, arena);
}

/* Room for a count that has been outgrown, with enough to spare that a run seldom asks again. */
static uint32_t grown(uint32_t room, uint32_t count, uint32_t spare)
{
    return count <= room ? room : count + spare;
}

/* What the universe needs at any tick, unless it is edited: so neither the Physical Nova nor a seek
 * waits for memory. */
static capture_sizes room_for(const bpt_universe *universe)
{
    const matter_settings *settings = &universe->settings.matter;
    capture_sizes need = capture_sizes_of(universe);
    need.members = max_u32(need.members, settings->bodies);
    need.slots = max_u32(need.slots, need.members + need.cloud_side * MAX_LANES);
    need.wells = max_u32(wells_count(&universe->matter).members, settings->well_sites);
    need.lots = max_u32(need.lots, universe->stars.lot_capacity);
    return need;
}

static bpt_status make_room(bpt_scene *scene, capture_sizes need)
{
    const capture_sizes room = scene->room;
    if (need.slots <= room.slots && need.members <= room.members && need.lots <= room.lots &&
        need.wells <= room.wells && need.field_side == room.field_side &&
        need.cloud_side <= room.cloud_side && need.gas_rows <= room.gas_rows &&
        need.gas_nodes <= room.gas_nodes)
        return BPT_OK;

    layout layout = {.room = need, .threads = scene->workers.host.threads};
    layout.room.slots = grown(room.slots, need.slots, need.slots / 16);
    layout.room.members = grown(room.members, need.members, need.members / 16);
    layout.room.lots = grown(room.lots, need.lots, need.lots / 4);
    layout.room.wells = grown(room.wells, need.wells, need.wells / 16);
    layout.galaxies.room = layout.room.wells;
    void *block;
    TRY(arena_build(&scene->workers.host, lay_out, &layout, "a scene's capture", &block));
    memory_release(&scene->workers.host, scene->block);
    scene->block = block;
    scene->room = layout.room;
    scene->capture.at = layout.arrays;
    scene->capture_scratch = layout.capture_scratch;
    scene->web_scratch = layout.web_scratch;
    scene->canvas = layout.canvas;
    scene->galaxies = layout.galaxies;
    return BPT_OK;
}

typedef struct galaxy_capture {
    bpt_scene *scene;
    const bpt_universe *universe;
} galaxy_capture;

static void capture_galaxies(void *context)
{
    const galaxy_capture *job = context;
    bpt_scene *scene = job->scene;
    galaxy_layer_capture(&scene->galaxies, job->universe, &scene->capture, &scene->workers);
}

bpt_status bpt_scene_capture(bpt_scene *scene, const bpt_universe *universe)
{
    EXACT_FLOATS;
    REQUIRE(scene);
    REQUIRE_IDLE(universe);
    TRY(make_room(scene, room_for(universe)));
    capture_take(&scene->capture, scene->capture_scratch, universe, &scene->workers,
                 (side_job){capture_galaxies, &(galaxy_capture){scene, universe}});
    galaxy_layer_light_wells(&scene->galaxies, &scene->capture);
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
