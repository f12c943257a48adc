/* Putting a frame together. */
#include "core/arguments.h"
#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "scene/effects/lines.h"
#include "scene/effects/sprites.h"
#include "scene/math/rgb.h"
#include "scene/points/data.h"
#include "scene/points/wells.h"
#include "scene/scene.h"

static const linear_rgb VEIL_RIM = {0.05, 0.09, 0.22}, SKIN_RIM = {0.025, 0.045, 0.12};
/* The skin's gain behind the stars, in the first light, and once the wells' glow has come home. */
static const double COLD_GAIN = 0.45, HOT_GAIN = 4, DRAINED_GAIN = 1.2;
/* The first light keeps that gain down to this heat, so that its reds glow as well. */
static const double EMBER_HEAT = 0.3;
/* A thin glowing layer is far brighter at its limb than face on. */
static const double LIMB_GLOW = 12;
static const double RADIATION_KELVIN_AT_FULL_SIZE = 2.7255;

static double skin_gain(const moment *moment, double heat)
{
    if (moment->epoch < BPT_EPOCH_EXPANDING) return moment->opened;
    const double ember = min_f64(1, heat / EMBER_HEAT);
    return (lerp(COLD_GAIN, DRAINED_GAIN, moment->drained) + HOT_GAIN * ember * ember) *
           (1 - moment->fade);
}

static double veil_share(const moment *moment)
{
    return lerp(1, LAST_VEIL_SHARE, moment->fade);
}

static linear_rgb skin_rim(const moment *moment, double heat)
{
    const linear_rgb cold =
        rgb_lerp(rgb_scaled(VEIL_RIM, veil_share(moment)), SKIN_RIM, moment_solidity(moment));
    /* Squaring takes it near enough from sRGB to linear light. */
    const linear_rgb glow = first_light_glow(heat);
    const linear_rgb hot = {glow.red * glow.red, glow.green * glow.green, glow.blue * glow.blue};
    return rgb_lerp(rgb_scaled(hot, LIMB_GLOW * skin_gain(moment, heat)), cold,
                    first_light_clearing(heat));
}

static void describe(const moment *moment, bpt_frame *frame)
{
    const capture *capture = moment->capture;
    const bool physical = moment->epoch >= BPT_EPOCH_EXPANDING;
    const double scale = moment->placement.scale;
    const double heat = first_light_heat(capture, moment->tick);
    frame->tick = capture->stats.tick;
    frame->epoch = moment->epoch;
    frame->skin_revision = skin_revision(capture);
    frame->scale = (float)scale;
    frame->radius = (float)moment->radius;
    frame->skin_gain = (float)(skin_gain(moment, heat) * moment->skin_light);
    rgb_store(rgb_scaled(skin_rim(moment, heat), moment->skin_light), &frame->skin_rim[0],
              &frame->skin_rim[1], &frame->skin_rim[2]);
    frame->skin_opacity = (float)moment->skin_opacity;
    frame->origin[0] = moment->frustum.eye.x;
    frame->origin[1] = moment->frustum.eye.y;
    frame->origin[2] = moment->frustum.eye.z;
    frame->near_clip = moment->frustum.near_clip;
    frame->far_clip = moment->frustum.far_clip;
    frame->radiation_kelvin =
        physical ? (float)(RADIATION_KELVIN_AT_FULL_SIZE / moment->scale_factor) : 0;
    frame->mass_per_point = (float)moment->mass_per_point;
    frame->star_mult = (float)capture->scale.star_mult;
}

static bpt_status buffers_check(const bpt_buffers *buffers)
{
    const bpt_counts capacity = buffers->capacity;
    const char *missing = capacity.points && !buffers->points                 ? "points"
                          : capacity.sprites && !buffers->sprites             ? "sprites"
                          : capacity.line_vertices && !buffers->line_vertices ? "line_vertices"
                                                                              : NULL;
    if (missing)
        return FAIL(BPT_ERROR_ARGUMENT, "buffers.%s is NULL, but its capacity is not 0", missing);
    return BPT_OK;
}

static uint32_t draw_points(bpt_scene *scene, const moment *moment, const bpt_buffers *buffers,
                            size_t source_size)
{
    point_sink sink = {buffers->points, buffers->sources, source_size, 0, buffers->capacity.points};
    if (moment->fade == 1) return 0;
    draw_web(moment, scene->web_scratch, &scene->workers, &sink);
    RUN_KERNEL(&scene->workers, draw_wells, moment, &sink);
    RUN_KERNEL(&scene->workers, draw_data, moment, &sink);
    galaxy_layer_draw(&scene->galaxies, moment, &scene->workers, &sink);
    return sink.count;
}

bpt_status bpt_scene_emit_sized(bpt_scene *scene, const bpt_view *view, const bpt_buffers *buffers,
                                bpt_frame *frame, size_t source_size)
{
    EXACT_FLOATS;
    moment moment;
    TRY(scene_moment(scene, view, &moment));
    bpt_buffers out = {0};
    TRY(STRUCT_READ(&out, buffers));
    TRY(buffers_check(&out));
    TRY(RECORDS_CHECK(out.sources, source_size, 0));
    TRY(STRUCT_CHECK(frame));

    const bpt_counts capacity = out.capacity;
    const bpt_counts all = {draw_points(scene, &moment, &out, source_size),
                            draw_sprites(&moment, out.sprites, capacity.sprites),
                            draw_lines(&moment, out.line_vertices, capacity.line_vertices)};
    const bpt_counts written = {min_u32(all.points, capacity.points),
                                min_u32(all.sprites, capacity.sprites),
                                min_u32(all.line_vertices, capacity.line_vertices / 2 * 2)};
    bpt_frame drawn = {.written = written,
                       .dropped = {all.points - written.points, all.sprites - written.sprites,
                                   all.line_vertices - written.line_vertices}};
    describe(&moment, &drawn);
    return STRUCT_WRITE(frame, &drawn);
}

bpt_status bpt_scene_room(const bpt_scene *scene, const bpt_view *view, bpt_counts *room)
{
    EXACT_FLOATS;
    moment moment;
    TRY(scene_moment(scene, view, &moment));
    REQUIRE(room);
    const uint32_t budgeted = (uint32_t)min_f64((double)web_point_room(&moment) +
                                                    galaxy_layer_room(&scene->galaxies, &moment),
                                                moment.view.point_budget);
    *room = (bpt_counts){budgeted + scene->capture.count.wells + MAX_DATA_POINTS,
                         moment.view.max_flashes + moment.view.max_disks + MAX_NOVA_SPRITES,
                         MAX_LINE_VERTICES};
    return BPT_OK;
}
