/* Frames that follow a camera: their origin, what they leave out, and what stays in scale. */
#include "shots.h"

static bpt_scene *scene;
static bpt_well busiest;

static int capture_a_web(void **state)
{
    (void)state;
    bpt_universe *universe = universe_after(BIRTH + 50, "life=16 bodies=33000");
    size_t count;
    bpt_well *wells = wells_of(universe, &count);
    for (size_t i = 0; i < count; i++)
        if (wells[i].mass > busiest.mass && fabs(wells[i].tube - 0.5) > 0.25) busiest = wells[i];
    free(wells);
    scene = scene_of(universe);
    bpt_universe_destroy(universe);
    return 0;
}

static int release_it(void **state)
{
    (void)state;
    bpt_scene_destroy(scene);
    return 0;
}

static bpt_view view_at(double zoom, uint32_t budget)
{
    bpt_view view = view_of(budget);
    view.comoving = 1;
    return view_over(scene, view, busiest.ring, busiest.tube, zoom);
}

static bool in_web(bpt_point_source source)
{
    return is_lot_star(source) || source.kind == BPT_POINT_GAS;
}

/* x and y in pixels, the depth, and the side in pixels. */
static void project(const bpt_view *view, bpt_point point, double pixel[4])
{
    const double at[3] = {point.x + view->eye[0], point.y + view->eye[1], point.z + view->eye[2]};
    assert_ok(bpt_view_project(view, at, pixel));
    pixel[3] = point.size * view->height / (2 * tan(view->fov_y / 2) * pixel[2]);
}

static void positions_are_relative_to_the_eye(void **state)
{
    (void)state;
    bpt_view plain = view_at(1, 1000000);
    const bpt_view view = plain;
    plain.width = plain.height = 0;
    const shot all = shot_from(scene, plain), seen = shot_from(scene, view);
    assert_memory_equal(seen.frame.origin, view.eye, sizeof view.eye);
    assert_near(fabs(all.frame.origin[0]) + all.frame.near_clip + all.frame.far_clip, 0, 0);
    assert_between(view.focus, 100 * seen.frame.near_clip, seen.frame.far_clip);
    uint32_t next = 0, matched = 0;
    for (uint32_t i = 0; i < seen.frame.written.points; i++) {
        if (seen.sources[i].kind != BPT_POINT_GAS) continue;
        while (all.sources[next].kind != BPT_POINT_GAS ||
               all.sources[next].id != seen.sources[i].id)
            next++;
        assert_near(seen.points[i].x + view.eye[0], all.points[next].x, 2e-6);
        assert_near(seen.points[i].y + view.eye[1], all.points[next].y, 2e-6);
        assert_near(seen.points[i].z + view.eye[2], all.points[next].z, 2e-6);
        matched++;
    }
    /* The far side is left out. */
    assert_between(matched / (double)points_of_kind(all, BPT_POINT_GAS), 0.3, 0.7);
    shot_free(all);
    shot_free(seen);
}

static void every_point_touches_the_picture_and_stars_stay_sharp(void **state)
{
    (void)state;
    for (int zoom = 1; zoom < 100; zoom *= 2) {
        const bpt_view view = view_at(zoom, 30000);
        const shot shot = shot_from(scene, view);
        for (uint32_t i = 0; i < shot.frame.written.points; i++) {
            if (!in_web(shot.sources[i])) continue;
            double pixel[4];
            project(&view, shot.points[i], pixel);
            assert_between(pixel[0], -0.6 * pixel[3], view.width + 0.6 * pixel[3]);
            assert_between(pixel[1], -0.6 * pixel[3], view.height + 0.6 * pixel[3]);
            if (shot.sources[i].kind == BPT_KIND_M) assert_between(pixel[3], 0, 3);
        }
        shot_free(shot);
    }
}

static void the_budget_goes_to_what_the_camera_sees(void **state)
{
    (void)state;
    bpt_view view = view_at(4, 30000);
    view.host_draws_galaxies = 0;
    const bpt_view camera = view;
    const shot seen = shot_from(scene, view);
    view.width = view.height = 0;
    const shot all = shot_from(scene, view);
    uint32_t unaided = 0;
    for (uint32_t i = 0; i < all.frame.written.points; i++) {
        const double at[3] = {all.points[i].x, all.points[i].y, all.points[i].z};
        double pixel[3];
        unaided += in_web(all.sources[i]) && bpt_view_project(&camera, at, pixel) == BPT_OK &&
                   pixel[2] < 1.5 * camera.focus && fabs(pixel[0] - 640) < 640 &&
                   fabs(pixel[1] - 360) < 360;
    }
    assert_true(star_points(seen) + points_of_kind(seen, BPT_POINT_GAS) > 1.5 * unaided);
    shot_free(all);
    shot_free(seen);
}

/* What culling by clouds lets through must be all that culling by points would. */
static void no_gas_in_the_picture_is_missing(void **state)
{
    (void)state;
    bpt_view plain = view_at(1, 1000000);
    plain.width = plain.height = 0;
    const shot all = shot_from(scene, plain);
    static bool drawn[1 << 16];
    uint32_t checked = 0;
    for (int i = 0; i < 40; i++) {
        const bpt_view view =
            view_over(scene, plain, fmod(i * 0.7549, 1), fmod(i * 0.5698, 1), 12 + i % 5 * 4);
        const shot seen = shot_from(scene, view);
        memset(drawn, 0, sizeof drawn);
        for (uint32_t k = 0; k < seen.frame.written.points; k++)
            if (seen.sources[k].kind == BPT_POINT_GAS) drawn[seen.sources[k].id] = true;
        for (uint32_t k = 0; k < all.frame.written.points; k++) {
            const double at[3] = {all.points[k].x, all.points[k].y, all.points[k].z};
            double pixel[3];
            if (all.sources[k].kind != BPT_POINT_GAS ||
                hypot(hypot(at[0] - view.eye[0], at[1] - view.eye[1]), at[2] - view.eye[2]) >
                    2 * view.focus ||
                bpt_view_project(&view, at, pixel) != BPT_OK || fabs(pixel[0] - 640) > 640 ||
                fabs(pixel[1] - 360) > 360 || pixel[2] > 1.1 * view.focus ||
                all.points[k].size > pixel[2])
                continue;
            assert_true(drawn[all.sources[k].id]);
            checked++;
        }
        shot_free(seen);
    }
    assert_true(checked > 1000);
    shot_free(all);
}

static void
the_skin_is_gone_and_flashes_are_small_by_the_time_a_galaxy_fills_the_picture(void **state)
{
    (void)state;
    const shot whole = shot_from(scene, view_at(1, 1000)),
               close = shot_from(scene, view_at(12, 1000));
    assert_near(whole.frame.skin_opacity, 1, 0);
    assert_true(whole.frame.skin_gain > 0);
    assert_near(close.frame.skin_opacity + close.frame.skin_gain + close.frame.skin_rim[2], 0, 0);
    const double cell = 2.22 / (close.scale.ring_radius + close.scale.tube_radius);
    uint32_t near = 0;
    for (const bpt_sprite *sprite = close.sprites;
         sprite < close.sprites + close.frame.written.sprites; sprite++) {
        assert_true(sprite->role != BPT_ROLE_DISK && sprite->role != BPT_ROLE_MERGER);
        if (hypotf(hypotf(sprite->x, sprite->y), sprite->z) > 1.2 * view_at(12, 1).focus) continue;
        assert_between(sprite->size / cell, 0, 1);
        near++;
    }
    assert_true(near > 0);
    shot_free(whole);
    shot_free(close);
}

static double field_light(bpt_scene *of, double zoom)
{
    bpt_view view = view_of(30000);
    view.comoving = 1;
    const shot shot = shot_from(of, view_over(of, view, 0.3, 0.1, zoom));
    double light = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i++)
        if (shot.sources[i].kind == BPT_POINT_FIELD_STAR) light += shot.points[i].green;
    shot_free(shot);
    return light;
}

static void the_skins_tiny_stars_go_on_as_points_where_the_level_has_them(void **state)
{
    (void)state;
    bpt_universe *sparse = universe_after(BIRTH + 50, "life=16 bodies=4000 level=28");
    bpt_scene *shallow = scene_of(sparse);
    assert_near(field_light(scene, 1), 0, 0);
    assert_between(field_light(scene, 1.52), 0, 0.01 * field_light(scene, 8));
    assert_true(field_light(scene, 8) > 50 && field_light(scene, 40) > 50);
    assert_near(field_light(shallow, 8), 0, 0);
    bpt_scene_destroy(shallow);
    bpt_universe_destroy(sparse);
}

/* Once the skin is clear, the throat lies in the line of sight from above the outer equator. */
static void the_near_side_of_the_tube_still_hides_the_web_behind_it(void **state)
{
    (void)state;
    bpt_view view = view_at(4, 30000);
    memcpy(view.eye, (double[]){0, 0, 2.25 + view.focus}, sizeof view.eye);
    memcpy(view.forward, (double[]){0, 0, -1}, sizeof view.forward);
    memcpy(view.up, (double[]){0, 1, 0}, sizeof view.up);
    const shot shot = shot_from(scene, view);
    assert_true(shot.frame.skin_opacity < 1 && points_of_kind(shot, BPT_POINT_GAS) > 100);
    for (uint32_t i = 0; i < shot.frame.written.points; i++)
        if (in_web(shot.sources[i]) && hypotf(shot.points[i].x, shot.points[i].y) < 0.5)
            assert_true(shot.points[i].z + view.eye[2] > 1);
    shot_free(shot);
}

#define assert_camera_refused(change, words)                                                       \
    do {                                                                                           \
        bpt_view view = view_at(1, 1);                                                             \
        change;                                                                                    \
        assert_refused(bpt_scene_room(scene, &view, &(bpt_counts){0}), BPT_ERROR_ARGUMENT, words); \
    } while (0)

static void a_bad_camera_is_refused_by_name(void **state)
{
    (void)state;
    assert_camera_refused(view.width = 0, "0 by 720 pixels");
    assert_camera_refused(view.height = BPT_MAX_VIEW_SIDE + 1, "65536");
    assert_camera_refused(view.fov_y = 45, "radians");
    assert_camera_refused(view.focus = 0, "view.focus");
    assert_camera_refused(view.eye[1] = NAN, "view.eye");
    assert_camera_refused(memset(view.forward, 0, sizeof view.forward), "view.forward");
    assert_camera_refused(view.up[0] = INFINITY, "view.up");
    assert_camera_refused(memcpy(view.up, view.forward, sizeof view.up), "parallel");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_are_relative_to_the_eye),
        cmocka_unit_test(every_point_touches_the_picture_and_stars_stay_sharp),
        cmocka_unit_test(the_budget_goes_to_what_the_camera_sees),
        cmocka_unit_test(no_gas_in_the_picture_is_missing),
        cmocka_unit_test(
            the_skin_is_gone_and_flashes_are_small_by_the_time_a_galaxy_fills_the_picture),
        cmocka_unit_test(the_skins_tiny_stars_go_on_as_points_where_the_level_has_them),
        cmocka_unit_test(the_near_side_of_the_tube_still_hides_the_web_behind_it),
        cmocka_unit_test(a_bad_camera_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, capture_a_web, release_it);
}
