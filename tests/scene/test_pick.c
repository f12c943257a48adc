/* Picking by ray, and locating a place. */
#include "shots.h"

static bpt_ray ray_toward(const double from[3], const double to[3], double reach)
{
    return (bpt_ray){
        {from[0], from[1], from[2]}, {to[0] - from[0], to[1] - from[1], to[2] - from[2]}, reach};
}

static void check_drawn_points_are_picked(const char *settings)
{
    bpt_universe *universe = universe_at(BPT_MILESTONE_SPACETIME, settings);
    bpt_scene *scene = scene_of(universe);
    bpt_view view = view_of(30000);
    view.glide = 0.6;
    const shot shot = shot_from(scene, view);
    int picked = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i++) {
        const bpt_point point = shot.points[i];
        const bpt_point_source source = shot.sources[i];
        /* Nothing hides the top of the skin from straight above. */
        const bool centred = source.kind == BPT_POINT_GAS || source.kind == BPT_POINT_WELL;
        if (!centred || source.id == BPT_NO_ID || point.y < 0.002) continue;
        const double at[] = {point.x, point.y, point.z}, above[] = {point.x, 9, point.z};
        const bpt_ray ray = ray_toward(above, at, 0.5);
        bpt_pick pick = {.size = sizeof pick};
        assert_ok(bpt_scene_pick(scene, &view, &ray, &pick));
        assert_int_equal(source.kind == BPT_POINT_WELL ? pick.well : pick.body, source.id);
        for (int k = 0; k < 3; k++) assert_near(pick.position[k], at[k], 1e-4);
        picked++;
    }
    assert_true(picked > 300);
    shot_free(shot);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

static void a_ray_through_a_drawn_point_picks_its_body_or_well(void **state)
{
    (void)state;
    check_drawn_points_are_picked("model_level=3 hole=0.2");
    check_drawn_points_are_picked("model_level=3 skin=flat");
}

static void a_ray_lands_on_the_nearest_surface_or_misses(void **state)
{
    (void)state;
    const bpt_body body = {.ring = 0.25, .tube = 0.002, .mass = 1};
    bpt_universe *universe = staged("skin=torus hole=0.5", &body, 1);
    bpt_scene *scene = scene_of(universe);
    const bpt_view view = view_of(1);
    bpt_pick pick = {.size = sizeof pick};

    /* The body is 0.002 of 2 pi t, or 0.296 cells, from the outer equator. */
    assert_ok(bpt_scene_pick(scene, &view, &(bpt_ray){{1e6, 0, 0}, {-3, 0, 0}, 0.3}, &pick));
    assert_near(pick.ring, 0.25, 1e-9);
    assert_near(remainder(pick.tube, 1), 0, 1e-9);
    assert_near(pick.position[0], 2.25, 1e-8);
    assert_int_equal(pick.body, id_of(universe, 0));
    assert_int_equal(pick.well, BPT_NO_ID);
    assert_ok(bpt_scene_pick(scene, &view, &(bpt_ray){{9, 0, 0}, {-1, 0, 0}, 0.29}, &pick));
    assert_int_equal(pick.body, BPT_NO_ID);

    assert_ok(bpt_scene_pick(scene, &view, &(bpt_ray){{0, 0, 0}, {0, 0, -1}, 1}, &pick));
    assert_near(pick.ring, 0.5, 1e-9);
    assert_near(pick.tube, 0.5, 1e-9);
    assert_refused(bpt_scene_pick(scene, &view, &(bpt_ray){{0, 9, 0}, {0, -1, 0}, 1}, &pick),
                   BPT_ERROR_NOT_FOUND, "misses");
    assert_refused(bpt_scene_pick(scene, &view, &(bpt_ray){{9, 0, 0}, {1, 0, 0}, 1}, &pick),
                   BPT_ERROR_NOT_FOUND, "misses");
    assert_refused(bpt_scene_pick(scene, &view, &(bpt_ray){{9, 0, 0}, {0, 0, 0}, 1}, &pick),
                   BPT_ERROR_ARGUMENT, "ray.direction");
    assert_refused(bpt_scene_pick(scene, &view, &(bpt_ray){{NAN, 0, 0}, {1, 0, 0}, 1}, &pick),
                   BPT_ERROR_ARGUMENT, "ray.origin");
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

static void a_place_is_located_in_the_layer_of_points(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_SPACETIME, "model_level=3");
    bpt_scene *scene = scene_of(universe);
    const shot shot = shot_from(scene, bpt_view_default());
    double position[3];
    assert_ok(bpt_scene_locate(scene, NULL, 1.7, -0.15, position));
    const spot at = spot_at(shot, position[0], position[1], position[2]);
    assert_near(at.ring, 0.7, 1e-7);
    assert_near(at.tube, 0.85, 1e-7);
    assert_near(at.height, 0.03, 1e-7);
    assert_refused(bpt_scene_locate(scene, NULL, NAN, 0, position), BPT_ERROR_ARGUMENT, "finite");
    shot_free(shot);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_through_a_drawn_point_picks_its_body_or_well),
        cmocka_unit_test(a_ray_lands_on_the_nearest_surface_or_misses),
        cmocka_unit_test(a_place_is_located_in_the_layer_of_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
