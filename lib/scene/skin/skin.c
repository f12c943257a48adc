/* The public calls for the skin: its mesh, and its texture painted or baked. */
#include "core/arguments.h"
#include "core/math/float_mode.h"
#include "nova/field.h"
#include "scene/scene.h"

#include <string.h>

/* Rows are even in the tube's angle, which keeps the shape round; v then follows the area. */
static bpt_vertex vertex_at(const skin *skin, const placement *placement, double ring, double tube)
{
    bpt_vertex vertex = {.u = (float)ring, .v = (float)skin_row_of(skin, tube)};
    vec3_store(placement_position(placement, ring, tube, 0), &vertex.x, &vertex.y, &vertex.z);
    vec3_store(placement_axes_at(placement, ring, tube).normal, &vertex.normal[0],
               &vertex.normal[1], &vertex.normal[2]);
    return vertex;
}

bpt_status bpt_scene_mesh(const bpt_scene *scene, uint32_t columns, uint32_t rows,
                          bpt_vertex *vertices, uint32_t *indices)
{
    EXACT_FLOATS;
    TRY(scene_check(scene));
    TRY(check_sides("a mesh", columns, rows, BPT_MAX_MESH_SIDE));
    REQUIRE(vertices);
    REQUIRE(indices);

    const skin *skin = &scene->capture.skin;
    const placement placement = placement_of(skin, 1);
    for (uint32_t row = 0; row <= rows; row++)
        for (uint32_t column = 0; column <= columns; column++)
            *vertices++ = vertex_at(skin, &placement, (double)column / columns, (double)row / rows);
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++, indices += 6) {
            const uint32_t upper = row * (columns + 1) + column, lower = upper + columns + 1;
            const uint32_t corners[6] = {upper, lower, upper + 1, upper + 1, lower, lower + 1};
            memcpy(indices, corners, sizeof corners);
        }
    return BPT_OK;
}

uint32_t bpt_scene_skin_side(const bpt_scene *scene)
{
    return scene ? scene->canvas.side : 0;
}

static void paint_once(bpt_scene *scene)
{
    if (!scene->painted) texture_paint(&scene->capture, scene->canvas, &scene->workers);
    scene->painted = true;
}

bpt_status bpt_scene_paint_skin(bpt_scene *scene, uint8_t *rgba, size_t texels)
{
    EXACT_FLOATS;
    TRY(scene_check(scene));
    REQUIRE(rgba);
    const uint32_t side = scene->canvas.side;
    if (texels < (size_t)side * side)
        return FAIL(BPT_ERROR_LIMIT, "the skin is %u by %u texels, and there is room for %llu",
                    side, side, (unsigned long long)texels);
    paint_once(scene);
    memcpy(rgba, scene->canvas.texels, (size_t)side * side * PIXEL_BYTES);
    return BPT_OK;
}

static bool spans_within_reach(double begin, double length)
{
    return begin >= -1 && length > 0 && begin + length <= 2;
}

bpt_status bpt_scene_bake_skin(bpt_scene *scene, const bpt_window *window, uint32_t width,
                               uint32_t height, uint8_t *rgba)
{
    EXACT_FLOATS;
    TRY(scene_check(scene));
    TRY(check_sides("a baked skin", width, height, BPT_MAX_BAKE_SIDE));
    REQUIRE(rgba);
    const bpt_window area = window ? *window : (bpt_window){0, 0, 1, 1};
    if (!spans_within_reach(area.u, area.width) || !spans_within_reach(area.v, area.height))
        return FAIL(BPT_ERROR_ARGUMENT,
                    "the window is %g by %g at (%g, %g), and must have an area within -1 to 2",
                    area.width, area.height, area.u, area.v);

    paint_once(scene);
    const uint32_t key = capture_key(&scene->capture, RANDOM_TINY_STARS);
    bake_job job = {scene->canvas, area, width, height, key, rgba};
    workers_run(&scene->workers, height, CHOOSE_KERNEL(&scene->workers, bake_row), &job);
    return BPT_OK;
}
