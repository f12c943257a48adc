/* The skin's mesh, and the light of a frame's points laid flat on its texture. */
#include "skin_map.h"

#include "../fail.h"

#include <math.h>
#include <string.h>

/* It is drawn with a margin that wraps round, so that bloom crosses the seams. */
enum { TEXTURE_WIDTH = 2048, TEXTURE_HEIGHT = 1024, MARGIN = 192, MAX_COPIES = 4 };
enum { DRAWN_WIDTH = TEXTURE_WIDTH + 2 * MARGIN, DRAWN_HEIGHT = TEXTURE_HEIGHT + 2 * MARGIN };

/* Farther from the skin than this, at full size, a point casts no light on it. */
static const double MAX_HEIGHT = 0.1;
/* Wider than this share of the texture's height, it is a flash round the whole universe. */
static const double MAX_WIDTH = 0.25;
static const double SRGB_POWER = 2.2;

bool skin_map_locate(const skin_map *map, const bpt_point *point, double uv[2])
{
    const double x = point->x / map->scale, y = point->y / map->scale, z = point->z / map->scale;
    if (map->tube_radius == 0) {
        const double side = -2 * map->vertices[0].x;
        uv[0] = x / side + 0.5;
        uv[1] = z / side + 0.5;
        return fabs(y) < MAX_HEIGHT && fmax(fabs(x), fabs(z)) < side / 2;
    }
    const double outward = hypot(x, z) - map->ring_radius;
    if (!(fabs(hypot(outward, y) - map->tube_radius) < MAX_HEIGHT)) return false;
    const double row = fmod(atan2(-y, outward) / (2 * M_PI) + 1, 1) * SKIN_ROWS;
    const bpt_vertex *upper = &map->vertices[(size_t)row * (SKIN_COLUMNS + 1)];
    uv[0] = fmod(atan2(x, z) / (2 * M_PI) + 1, 1);
    uv[1] = upper->v + (upper[SKIN_COLUMNS + 1].v - upper->v) * (row - floor(row));
    return true;
}

/* The map keeps areas, so one factor takes every size to texels. */
static double texels_per_unit(const skin_map *map)
{
    const double area = map->tube_radius == 0
                            ? 4 * map->vertices[0].x * map->vertices[0].x
                            : 4 * M_PI * M_PI * map->ring_radius * map->tube_radius;
    return sqrt((double)TEXTURE_WIDTH * TEXTURE_HEIGHT / area) / map->scale;
}

/* Lays a point in a plane that a camera sees at one texel to the unit. One near a seam is
 * laid on both sides. Returns how many that makes. */
static uint32_t lay_flat(const skin_map *map, bpt_point point, bpt_point *copies)
{
    double uv[2];
    if (!skin_map_locate(map, &point, uv)) return 0;
    point.size *= (float)texels_per_unit(map);
    if (point.size > MAX_WIDTH * TEXTURE_HEIGHT) return 0;
    uint32_t count = 0;
    for (int copy = 0; copy < MAX_COPIES; copy++) {
        const double u = uv[0] - 0.5, v = uv[1] - 0.5;
        point.x = (float)((u - (copy & 1 ? copysign(1, u) : 0)) * TEXTURE_WIDTH);
        point.y = (float)((v - (copy & 2 ? copysign(1, v) : 0)) * -TEXTURE_HEIGHT);
        point.z = -DRAWN_HEIGHT;
        if (2 * fabsf(point.x) < DRAWN_WIDTH + point.size &&
            2 * fabsf(point.y) < DRAWN_HEIGHT + point.size)
            copies[count++] = point;
    }
    return count;
}

static void draw_points(const skin_map *map, bpt_renderer *renderer, const bpt_point *points,
                        uint32_t count, double exposure)
{
    bpt_point copies[MAX_COPIES];
    bpt_buffers buffers = {.size = sizeof buffers};
    for (uint32_t i = 0; i < count; i++)
        buffers.capacity.points += lay_flat(map, points[i], copies);
    buffers.points = allocate(buffers.capacity.points, sizeof *points);
    bpt_frame frame = {.size = sizeof frame, .near_clip = 1};
    for (uint32_t i = 0; i < count; i++)
        frame.written.points += lay_flat(map, points[i], &buffers.points[frame.written.points]);

    bpt_view view = bpt_view_default();
    view.forward[2] = -1;
    view.up[1] = 1;
    view.fov_y = 2 * atan(0.5);
    view.width = DRAWN_WIDTH;
    view.height = DRAWN_HEIGHT;
    const picture drawn = picture_create(DRAWN_WIDTH, DRAWN_HEIGHT, RGB);
    const bpt_image image = picture_as_image(&drawn, exposure);
    require(bpt_render_frame(renderer, NULL, &view, &buffers, &frame, &image), NULL);
    for (uint32_t y = 0; y < TEXTURE_HEIGHT; y++)
        memcpy(picture_at(&map->texture, 0, y), picture_at(&drawn, MARGIN, MARGIN + y),
               (size_t)TEXTURE_WIDTH * RGB);
    free(drawn.pixels);
    free(buffers.points);
}

/* Tone-mapped lights add as a screen blend does. */
static void add_own_light(const skin_map *map, bpt_scene *scene, double gain)
{
    double darkness[UINT8_MAX + 1];
    for (int value = 0; value <= UINT8_MAX; value++) {
        const double light = gain * pow((double)value / UINT8_MAX, SRGB_POWER);
        darkness[value] = 1 - pow(-expm1(-light), 1 / SRGB_POWER);
    }
    const picture baked = picture_create(TEXTURE_WIDTH, TEXTURE_HEIGHT, RGBA);
    require(bpt_scene_bake_skin(scene, NULL, baked.width, baked.height, baked.pixels), NULL);
    for (size_t texel = 0; texel < (size_t)TEXTURE_WIDTH * TEXTURE_HEIGHT; texel++)
        for (size_t c = 0; c < RGB; c++) {
            uint8_t *value = &map->texture.pixels[texel * RGB + c];
            *value = (uint8_t)(UINT8_MAX -
                               (UINT8_MAX - *value) * darkness[baked.pixels[texel * RGBA + c]]);
        }
    free(baked.pixels);
}

skin_map *skin_map_create(bpt_scene *scene, bpt_renderer *renderer, const bpt_frame *frame,
                          const bpt_point *points, uint32_t count, double exposure)
{
    skin_map *map = allocate(1, sizeof *map);
    require(bpt_scene_mesh(scene, SKIN_COLUMNS, SKIN_ROWS, map->vertices, map->indices), NULL);
    const bpt_vertex *equator = &map->vertices[0];
    const bpt_vertex *throat = &map->vertices[(size_t)SKIN_ROWS / 2 * (SKIN_COLUMNS + 1)];
    map->scale = frame->scale;
    map->ring_radius = (equator->z + throat->z) / 2;
    map->tube_radius = equator->normal[1] == 1 ? 0 : (equator->z - throat->z) / 2;
    map->texture = picture_create(TEXTURE_WIDTH, TEXTURE_HEIGHT, RGB);
    draw_points(map, renderer, points, count, exposure);
    add_own_light(map, scene, frame->skin_gain * exp2(exposure));
    return map;
}
