/* A galaxy's light: how much there is, and how the simulation's numbers shape it. */
#include "galaxy_shots.h"
#include "scene/galaxies/tiles.h"

static const recipe SPIRAL = {0}, BARRED = {.bar = 1}, IRREGULAR = {.cells = 25, .disorder = 1},
                    LENTICULAR = {.bulge_share = 0.3, .quenched = true},
                    ELLIPTICAL = {.bulge_share = 0.9, .quenched = true};

static galaxy_light light_seen(bpt_scene *scene, bpt_view view)
{
    const shot shot = shot_from(scene, view);
    const galaxy_light light = light_in(shot);
    shot_free(shot);
    return light;
}

/* As near as the view's, but through a lens so long that the camera is far outside the galaxy. */
static bpt_view through_long_lens(const bpt_scene *scene, uint32_t budget, double lean_degrees)
{
    bpt_view view = view_of_galaxy(scene, budget, 30, lean_degrees);
    view.fov_y = 0.125;
    return view;
}

static void the_tiles_means_are_those_of_the_atlas(void **state)
{
    (void)state;
    float means[BPT_SHAPE_COUNT];
    assert_ok(bpt_shape_atlas(means, 1));
    for (int shape = 0; shape < BPT_SHAPE_COUNT; shape++)
        if (TILE_MEANS[shape] > 0) assert_near(TILE_MEANS[shape] / means[shape], 1, 0.002);
}

static void light_is_the_same_however_it_is_divided_between_haze_and_stars(void **state)
{
    (void)state;
    const recipe recipes[] = {SPIRAL, BARRED, IRREGULAR, LENTICULAR, ELLIPTICAL};
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
        bpt_scene *scene = scene_of_one_galaxy("level=54", recipes[i]);
        const galaxy_light coarse = light_seen(scene, through_long_lens(scene, 2000, 30));
        const galaxy_light fine = light_seen(scene, through_long_lens(scene, 100000, 30));
        const double whole = fine.haze + fine.resolved;
        assert_true(fine.resolved / whole > 0.4);
        /* A dwarf's few bright stars resolve at any budget. */
        if (!recipes[i].disorder) assert_true(coarse.resolved < 0.2 * whole);
        assert_near((coarse.haze + coarse.resolved) / whole, 1, 0.05);
        bpt_scene_destroy(scene);
    }
}

static void without_dust_it_has_the_light_that_it_reads_from_any_side(void **state)
{
    (void)state;
    const recipe recipes[] = {SPIRAL, BARRED, IRREGULAR, LENTICULAR, ELLIPTICAL};
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
        bpt_scene *scene = scene_of_one_galaxy("", recipes[i]);
        const double due = galaxy_in_view(scene, view_of(1), BPT_NO_ID).light;
        for (int lean = 0; lean <= 180; lean += 45) {
            const galaxy_light light = light_seen(scene, through_long_lens(scene, 20000, lean));
            /* An irregular's few patches hold more or less than the mean. */
            assert_near((light.haze + light.resolved) / due, 1, recipes[i].disorder ? 0.25 : 0.15);
        }
        bpt_scene_destroy(scene);
    }
}

static void its_light_holds_as_it_shrinks_to_a_point(void **state)
{
    (void)state;
    bpt_scene *scene = scene_of_one_galaxy("", SPIRAL);
    const double due = galaxy_in_view(scene, view_of(1), BPT_NO_ID).light;
    bpt_view view = through_long_lens(scene, 20000, 20);
    for (view.height = 240; view.height > 4; view.height = view.height * 3 / 4) {
        view.width = view.height;
        const galaxy_light light = light_seen(scene, view);
        assert_near((light.haze + light.resolved) / due, 1, 0.2);
    }
    bpt_scene_destroy(scene);
}

static galaxy_light light_of_recipe(recipe recipe, double lean_degrees)
{
    bpt_scene *scene = scene_of_one_galaxy("", recipe);
    const galaxy_light light = light_seen(scene, through_long_lens(scene, 20000, lean_degrees));
    bpt_scene_destroy(scene);
    return light;
}

static double blueness(galaxy_light light)
{
    return light.rgb[2] / light.rgb[0];
}

static void forming_stars_makes_it_blue_and_mass_makes_it_bright(void **state)
{
    (void)state;
    const galaxy_light spiral = light_of_recipe(SPIRAL, 0);
    assert_true(blueness(spiral) > 1);
    assert_true(blueness(light_of_recipe(LENTICULAR, 0)) < 0.65);
    assert_true(blueness(light_of_recipe(ELLIPTICAL, 0)) < 0.65);
    assert_true(light_of_recipe((recipe){.cells = 1000}, 0).haze > 2 * spiral.haze);
}

static void dust_dims_and_reddens_it_and_most_when_it_is_edge_on(void **state)
{
    (void)state;
    const recipe dusty = {.metals = 0.02};
    const galaxy_light clear = light_of_recipe(SPIRAL, 0), face = light_of_recipe(dusty, 0),
                       edge = light_of_recipe(dusty, 89);
    assert_between(face.haze / clear.haze, 0.5, 0.9);
    assert_true(edge.haze < 0.7 * face.haze);
    assert_true(blueness(face) < blueness(clear) && blueness(edge) < blueness(face));
}

/* The short axis of the light in the picture, over the long one. */
static double axis_ratio(recipe recipe, double lean_degrees, double within_pixels)
{
    bpt_scene *scene = scene_of_one_galaxy("", recipe);
    const bpt_view view = through_long_lens(scene, 20000, lean_degrees);
    const shot shot = shot_from(scene, view);
    double xx = 0, yy = 0, xy = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i++) {
        if (shot.sources[i].kind != BPT_POINT_GALAXY) continue;
        double pixel[3];
        pixel_of(view, shot.points[i], pixel);
        const double x = pixel[0] - view.width / 2.0, y = pixel[1] - view.height / 2.0;
        const double light = hypot(x, y) < within_pixels ? light_of(shot.points[i]) : 0;
        xx += light * x * x;
        yy += light * y * y;
        xy += light * x * y;
    }
    shot_free(shot);
    bpt_scene_destroy(scene);
    const double gap = hypot(xx - yy, 2 * xy);
    return sqrt((xx + yy - gap) / (xx + yy + gap));
}

static void disks_are_thin_spheroids_thick_and_bars_long(void **state)
{
    (void)state;
    const recipe smooth = {.quenched = true}, smooth_barred = {.quenched = true, .bar = 1};
    assert_between(axis_ratio(smooth, 0, 200), 0.9, 1);
    assert_near(axis_ratio(smooth, 60, 200), cos(M_PI / 3), 0.06);
    assert_between(axis_ratio(smooth, 90, 200), 0.06, 0.2);
    assert_between(axis_ratio(ELLIPTICAL, 90, 200), 0.45, 0.9);
    assert_true(axis_ratio(smooth, 0, 18) > 0.93);
    assert_true(axis_ratio(smooth_barred, 0, 18) < 0.75);
}

static void a_quasar_has_a_core_and_two_jets_along_its_axis(void **state)
{
    (void)state;
    for (int feeding = 0; feeding < 2; feeding++) {
        bpt_scene *scene = scene_of_one_galaxy("", (recipe){.eddington = feeding ? 0.2 : 0});
        const bpt_view view = through_long_lens(scene, 30000, 70);
        const bpt_drawn_galaxy galaxy = galaxy_in_view(scene, view, BPT_NO_ID);
        const shot shot = shot_from(scene, view);
        double sides[2] = {0, 0}, core = 0;
        for (uint32_t i = 0; i < shot.frame.written.points; i++) {
            const bpt_point point = shot.points[i];
            if (shot.sources[i].kind == BPT_POINT_WELL && point.shape == BPT_SHAPE_SPARK)
                core += light_of(point);
            if (shot.sources[i].kind != BPT_POINT_JET) continue;
            double along = 0, square = 0;
            for (int k = 0; k < 3; k++) {
                const double at = (&point.x)[k] + view.eye[k] - galaxy.position[k];
                along += at * galaxy.axis[k];
                square += at * at;
            }
            assert_true(along * along > 0.9 * square);
            sides[along > 0] += light_of(point);
        }
        assert_int_equal(core > 0.01 * galaxy.light, feeding);
        assert_int_equal(sides[0] > 0.01 * galaxy.light && sides[1] > 0.01 * galaxy.light, feeding);
        shot_free(shot);
        bpt_scene_destroy(scene);
    }
}

static void the_sky_does_not_burn_out_on_the_way_into_a_crowded_centre(void **state)
{
    (void)state;
    bpt_scene *scene = scene_of_one_galaxy("", ELLIPTICAL);
    for (int step = 0; step < 16; step++) {
        const thumbnail picture =
            thumbnail_of(scene, view_of_galaxy(scene, 5000, pow(0.3, step), 30));
        double sum = 0;
        for (int row = 0; row < BLOCK_ROWS; row++)
            for (int column = 0; column < BLOCK_COLUMNS; column++)
                sum += picture.light[row][column];
        assert_between(sum / ((BLOCK_ROWS - 2) * (BLOCK_COLUMNS - 2)), 0.002,
                       step < 10 ? 0.8 : 0.15);
    }
    bpt_scene_destroy(scene);
}

static void by_lineage_the_paintings_colour_tints_it(void **state)
{
    (void)state;
    bpt_scene *scene = scene_of_one_galaxy("", SPIRAL);
    bpt_view view = through_long_lens(scene, 10000, 0);
    const galaxy_light plain = light_seen(scene, view);
    view.colour_by = BPT_COLOUR_BY_LINEAGE;
    const galaxy_light green = light_seen(scene, view);
    assert_between(green.rgb[1] / green.rgb[0] / (plain.rgb[1] / plain.rgb[0]), 1.1, 1.4);
    bpt_scene_destroy(scene);
}

static uint32_t layer_points(bpt_scene *scene, bpt_view view)
{
    const shot shot = shot_from(scene, view);
    uint32_t count = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i++) count += is_of_galaxy(shot.sources[i]);
    shot_free(shot);
    return count;
}

static void without_a_camera_each_is_one_point_and_a_host_can_leave_them_out(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_FINAL_WELL, SMALL);
    bpt_scene *scene = scene_of(universe);
    size_t galaxies;
    assert_ok(bpt_scene_galaxies(scene, NULL, NULL, 0, &galaxies));
    assert_true(galaxies > 3);
    bpt_view views[] = {view_of(30000), view_of_galaxy(scene, 30000, 4, 30)};
    /* Some more may be falling in. */
    assert_between(layer_points(scene, views[0]), galaxies, 1.5 * galaxies);
    assert_true(layer_points(scene, views[1]) > 10000);
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        views[i].host_draws_galaxies = 1;
        assert_int_equal(layer_points(scene, views[i]), 0);
    }
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

static void galaxies_and_streams_go_when_the_fade_is_half_done(void **state)
{
    (void)state;
    const uint32_t stage_ticks = 64;
    bpt_universe *universe = universe_at(BPT_MILESTONE_RETURNED, SMALL);
    bpt_scene *scene = scene_of(universe);
    const bpt_view view = view_of_galaxy(scene, 10000, 6, 30);
    shot shot = shot_from(scene, view);
    assert_true(points_of_kind(shot, BPT_POINT_STREAM) > 0);
    shot_free(shot);

    assert_ok(bpt_universe_step(universe, 2 * stage_ticks + stage_ticks / 4));
    assert_ok(bpt_scene_capture(scene, universe));
    const bpt_view later = view_of_galaxy(scene, 10000, 6, 30);
    assert_true(light_seen(scene, later).haze > 0);
    assert_ok(bpt_universe_step(universe, stage_ticks / 4));
    assert_ok(bpt_scene_capture(scene, universe));
    assert_int_equal(layer_points(scene, later), 0);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

static void the_lists_give_the_brightest_first_and_each_shape_in_turn(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_FINAL_WELL, "model_level=5");
    bpt_scene *scene = scene_of(universe);
    bpt_drawn_galaxy all[200], notable[200];
    size_t count, notable_count;
    assert_ok(bpt_scene_galaxies(scene, NULL, all, COUNT_OF(all), &count));
    assert_ok(bpt_scene_notable_galaxies(scene, NULL, notable, COUNT_OF(notable), &notable_count));
    assert_int_equal(notable_count, count);
    assert_int_equal(all[0].id, galaxy_in_view(scene, view_of(1), BPT_NO_ID).id);
    assert_true(all[0].light > 2 * all[count - 1].light);

    uint32_t shapes = 0, listed = 0;
    for (size_t i = 0; i < count; i++) {
        bpt_galaxy galaxy;
        assert_ok(bpt_universe_galaxy(universe, all[i].id, &galaxy));
        assert_int_equal(all[i].morphology, galaxy.morphology);
        double position[3];
        assert_ok(bpt_scene_locate(scene, NULL, galaxy.ring, galaxy.tube, position));
        for (int k = 0; k < 3; k++) assert_near(all[i].position[k], position[k], 1e-9);
        shapes |= 1U << galaxy.morphology;
    }
    for (int i = 0; i < __builtin_popcount(shapes); i++) listed |= 1U << notable[i].morphology;
    assert_int_equal(listed, shapes);

    assert_refused(bpt_scene_galaxy(scene, NULL, 999999, all), BPT_ERROR_NOT_FOUND, "999999");
    assert_refused(bpt_scene_galaxies(scene, NULL, NULL, 1, &count), BPT_ERROR_ARGUMENT, "NULL");
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tiles_means_are_those_of_the_atlas),
        cmocka_unit_test(light_is_the_same_however_it_is_divided_between_haze_and_stars),
        cmocka_unit_test(without_dust_it_has_the_light_that_it_reads_from_any_side),
        cmocka_unit_test(its_light_holds_as_it_shrinks_to_a_point),
        cmocka_unit_test(forming_stars_makes_it_blue_and_mass_makes_it_bright),
        cmocka_unit_test(dust_dims_and_reddens_it_and_most_when_it_is_edge_on),
        cmocka_unit_test(disks_are_thin_spheroids_thick_and_bars_long),
        cmocka_unit_test(a_quasar_has_a_core_and_two_jets_along_its_axis),
        cmocka_unit_test(the_sky_does_not_burn_out_on_the_way_into_a_crowded_centre),
        cmocka_unit_test(by_lineage_the_paintings_colour_tints_it),
        cmocka_unit_test(without_a_camera_each_is_one_point_and_a_host_can_leave_them_out),
        cmocka_unit_test(galaxies_and_streams_go_when_the_fade_is_half_done),
        cmocka_unit_test(the_lists_give_the_brightest_first_and_each_shape_in_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
