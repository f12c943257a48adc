/* Frames for the scene's tests. */
#include "shots.h"

#include <stdio.h>

bpt_scene *scene_of(const bpt_universe *universe)
{
    bpt_host host = bpt_host_default();
    host.threads = 1;
    bpt_scene *scene;
    assert_ok(bpt_scene_create(&host, &scene));
    assert_ok(bpt_scene_capture(scene, universe));
    return scene;
}

shot shot_from(bpt_scene *scene, bpt_view view)
{
    bpt_counts room;
    assert_ok(bpt_scene_room(scene, &view, &room));
    shot shot = {.frame.size = sizeof(bpt_frame),
                 .scale.size = sizeof(bpt_scale),
                 .points = malloc(room.points * sizeof(bpt_point)),
                 .sources = malloc(room.points * sizeof(bpt_point_source)),
                 .sprites = malloc(room.sprites * sizeof(bpt_sprite)),
                 .lines = malloc(room.line_vertices * sizeof(bpt_line_vertex))};
    const bpt_buffers buffers = {sizeof buffers, room,         shot.points,
                                 shot.sources,   shot.sprites, shot.lines};
    assert_ok(bpt_scene_emit(scene, &view, &buffers, &shot.frame));
    assert_ok(bpt_scene_scale(scene, &shot.scale));
    assert_memory_equal(&shot.frame.dropped, &(bpt_counts){0}, sizeof(bpt_counts));
    return shot;
}

shot shot_of(const bpt_universe *universe, bpt_view view)
{
    bpt_scene *scene = scene_of(universe);
    const shot shot = shot_from(scene, view);
    bpt_scene_destroy(scene);
    return shot;
}

void shot_free(shot shot)
{
    free(shot.points);
    free(shot.sources);
    free(shot.sprites);
    free(shot.lines);
}

static bool same_bytes(const void *a, const void *b, size_t bytes)
{
    return memcmp(a, b, bytes) == 0;
}

void assert_same_shots(shot a, shot b)
{
    const bpt_counts count = a.frame.written;
    assert_memory_equal(&a.frame, &b.frame, sizeof a.frame);
    assert_true(same_bytes(a.points, b.points, count.points * sizeof *a.points));
    assert_true(same_bytes(a.sources, b.sources, count.points * sizeof *a.sources));
    assert_true(same_bytes(a.sprites, b.sprites, count.sprites * sizeof *a.sprites));
    assert_true(same_bytes(a.lines, b.lines, count.line_vertices * sizeof *a.lines));
}

bpt_view view_of(uint32_t point_budget)
{
    bpt_view view = bpt_view_default();
    view.nova_seconds = 10;
    view.point_budget = point_budget;
    return view;
}

bpt_universe *universe_after(uint32_t tick, const char *settings)
{
    bpt_universe *universe = universe_with(settings);
    assert_ok(bpt_universe_step(universe, tick));
    return universe;
}

bpt_universe *still_life(const char *settings, const bpt_body *bodies, size_t count)
{
    char all[256];
    snprintf(all, sizeof all, "life=16 %s", settings);
    bpt_universe *universe = staged(all, bodies, count);
    assert_ok(bpt_universe_step(universe, 13));
    return universe;
}

uint32_t id_of(const bpt_universe *universe, uint32_t member)
{
    return body_of_member(universe, member).id;
}

bpt_view view_over(const bpt_scene *scene, bpt_view view, double ring, double tube, double zoom)
{
    bpt_scale scale = {.size = sizeof scale};
    double at[3];
    view.width = view.height = 0;
    assert_ok(bpt_scene_scale(scene, &scale));
    assert_ok(bpt_scene_locate(scene, &view, ring, tube, at));
    const bool flat = scale.eccentricity == 0;
    const double phi = flat ? 0 : 2 * M_PI * ring, theta = flat ? -M_PI / 2 : 2 * M_PI * tube;
    const double normal[] = {cos(theta) * sin(phi), -sin(theta), cos(theta) * cos(phi)};
    const double down[] = {-sin(theta) * sin(phi), -cos(theta), -sin(theta) * cos(phi)};
    const double lean = 35 * M_PI / 180;
    view.fov_y = 0.7;
    view.focus = 1.1 * 2.22 / tan(view.fov_y / 2) / zoom;
    view.width = 1280;
    view.height = 720;
    for (int k = 0; k < 3; k++) {
        view.forward[k] = -cos(lean) * normal[k] - sin(lean) * down[k];
        view.up[k] = normal[k];
        view.eye[k] = at[k] - view.focus * view.forward[k];
    }
    return view;
}

bool is_lot_star(bpt_point_source source)
{
    return source.kind < BPT_KIND_COUNT && source.star == 0;
}

uint32_t star_points(shot shot)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i++) count += is_lot_star(shot.sources[i]);
    return count;
}

double flux_of(bpt_point point)
{
    static float means[BPT_SHAPE_COUNT];
    if (means[0] == 0) assert_ok(bpt_shape_atlas(means, 1));
    return ((double)point.red + point.green + point.blue) * point.size * point.size *
           means[point.shape];
}

uint32_t points_of_kind(shot shot, uint32_t kind)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i++) count += shot.sources[i].kind == kind;
    return count;
}

uint32_t sprites_of_role(shot shot, bpt_role role)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < shot.frame.written.sprites; i++) count += shot.sprites[i].role == role;
    return count;
}

bpt_sprite first_sprite(shot shot, bpt_role role)
{
    for (uint32_t i = 0; i < shot.frame.written.sprites; i++)
        if (shot.sprites[i].role == role) return shot.sprites[i];
    fail_msg("there is no sprite of role %d", (int)role);
    return (bpt_sprite){0};
}

static double turns_of(double sine, double cosine)
{
    return fmod(atan2(sine, cosine) / (2 * M_PI) + 1, 1);
}

spot spot_at(shot shot, double x, double y, double z)
{
    const double scale = shot.frame.scale, e = shot.scale.eccentricity;
    if (e == 0) {
        const double side = 2.22 * M_SQRT2 * scale;
        return (spot){x / side + 0.5, z / side + 0.5, y / scale};
    }
    const double ring_radius = 2.22 / (1 + e), out = hypot(x, z) / scale - ring_radius;
    return (spot){turns_of(x, z), turns_of(-y / scale, out),
                  hypot(out, y / scale) - e * ring_radius};
}

double srgb_of(double linear)
{
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}
