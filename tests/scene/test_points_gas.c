/* The gas: its light at every level of detail, its smoothness, and its glide. */
#include "shots.h"
#include "support/true_length.h"

static double gas_flux(shot shot)
{
    double flux = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i++)
        if (shot.sources[i].kind == BPT_POINT_GAS) flux += flux_of(shot.points[i]);
    return flux;
}

static void check_light_by_budget(const char *settings)
{
    bpt_universe *universe = universe_after(BIRTH + 70, settings);
    bpt_scene *scene = scene_of(universe);
    bpt_view view = view_of(100000);
    view.colour_by = BPT_COLOUR_BY_KIND;
    const shot finest = shot_from(scene, view);
    assert_int_equal(points_of_kind(finest, BPT_POINT_GAS) > 0.9 * stats_of(universe).bodies, true);
    for (; view.point_budget > 300; view.point_budget = view.point_budget * 10 / 11) {
        const shot shot = shot_from(scene, view);
        assert_near(gas_flux(shot) / gas_flux(finest), 1, 1e-3);
        assert_between(points_of_kind(shot, BPT_POINT_GAS), 0, 0.6 * view.point_budget);
        shot_free(shot);
    }
    shot_free(finest);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

static void gas_has_the_same_light_at_every_budget(void **state)
{
    (void)state;
    check_light_by_budget(SMALL);
    check_light_by_budget(SMALL "skin=flat");
    check_light_by_budget(SMALL "hole=0.6 bodies=900");
}

/* On the flat skin of 64 cells, summed from the haze's Gaussian round the wrap. */
static double glow_at(shot shot, double x, double z)
{
    const double side = 2.22 * M_SQRT2 * shot.frame.scale;
    double glow = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i++) {
        const bpt_point point = shot.points[i];
        const double r =
            hypot(remainder(point.x - x * side, side), remainder(point.z - z * side, side)) /
            (point.size / 2);
        if (shot.sources[i].kind == BPT_POINT_GAS && r < 1)
            glow += point.blue * exp(-r * r / (0.42 * 0.42));
    }
    return glow;
}

static double ripple_of(double spacing_cells, uint32_t budget)
{
    const int across = (int)(64 / spacing_cells);
    bpt_body *bodies = calloc((size_t)across * across + 1, sizeof *bodies);
    for (int i = 0; i < across * across; i++)
        bodies[i] = (bpt_body){.ring = fmod(i, across) / across,
                               .tube = floor((double)i / across) / across,
                               .mass = 1};
    bpt_universe *universe = still_life(SMALL, bodies, (size_t)across * across);
    bpt_view view = view_of(budget);
    view.colour_by = BPT_COLOUR_BY_KIND;
    const shot shot = shot_of(universe, view);
    double sum = 0, squares = 0;
    enum { SAMPLES = 200 };
    for (int i = 0; i < SAMPLES; i++) {
        const double glow = glow_at(shot, i * 0.7548776662, i * 0.5698402910);
        sum += glow / SAMPLES;
        squares += glow * glow / SAMPLES;
    }
    free(bodies);
    shot_free(shot);
    bpt_universe_destroy(universe);
    return sqrt(squares - sum * sum) / sum;
}

static void a_lattice_of_bodies_is_an_even_glow_however_far_it_is_stretched(void **state)
{
    (void)state;
    const double spacings[] = {1, 1.5, 2, 3};
    for (size_t i = 0; i < COUNT_OF(spacings); i++) {
        assert_between(ripple_of(spacings[i], 100000), 0, 0.15);
        assert_between(ripple_of(spacings[i], 2500), 0, 0.15);
    }
}

static bpt_point point_of(shot shot, uint32_t kind)
{
    for (uint32_t i = 0; i < shot.frame.written.points; i++)
        if (shot.sources[i].kind == kind) return shot.points[i];
    fail_msg("there is no point of kind %u", kind);
    return (bpt_point){0};
}

static void gas_has_the_datas_colour_or_is_blue_and_brightens_where_it_gathers(void **state)
{
    (void)state;
    double last_flux = 0;
    for (int step = 0; step < 5; step++) {
        const double mass = pow(4, step);
        bpt_body bodies[] = {staged_body(0, 0, mass), staged_body(100, 100, 65536)};
        bodies[0].green = 1;
        bpt_universe *universe = still_life("", bodies, 2);
        bpt_view view = view_of(100000);
        const shot lineage = shot_of(universe, view);
        view.colour_by = BPT_COLOUR_BY_KIND;
        const shot kind = shot_of(universe, view);
        const uint32_t at = lineage.sources[0].id != id_of(universe, 0);
        assert_int_equal(lineage.points[at].shape, BPT_SHAPE_HAZE);
        assert_true(lineage.points[at].green > 10 * lineage.points[at].blue);
        assert_true(kind.points[at].blue > kind.points[at].green &&
                    kind.points[at].green > kind.points[at].red);
        assert_true(flux_of(kind.points[at]) > last_flux);
        last_flux = flux_of(kind.points[at]);
        shot_free(lineage);
        shot_free(kind);
        bpt_universe_destroy(universe);
    }
}

static void bodies_and_wells_glide_along_their_velocities_just_above_the_skin(void **state)
{
    (void)state;
    const bpt_body body = {.ring = 0.2, .tube = 0.3, .v_ring = 2, .v_tube = -1, .mass = 0.05};
    const bpt_well well = {.ring = 0.7, .tube = 0.1, .v_tube = 2, .mass = 1e-3, .awake = 1};
    bpt_universe *universe = still_life("skin=torus", &body, 1);
    assert_ok(bpt_universe_set_bodies(universe, &body, 1));
    assert_ok(bpt_universe_set_wells(universe, &well, 1));
    bpt_view view = view_of(100000);
    view.glide = 0.6;
    const shot shot = shot_of(universe, view);
    const spot gas = SPOT_OF(shot, point_of(shot, BPT_POINT_GAS)),
               hole = SPOT_OF(shot, point_of(shot, BPT_POINT_WELL));
    const double flips = 0.6 / 4, slack = 1e-4, tube_cells = 2 * M_PI * shot.scale.tube_radius;
    assert_near((gas.tube - 0.3) * tube_cells, -1 * flips, slack);
    assert_near((gas.ring - 0.2) * 2 * M_PI * axis_distance(&shot.scale, 0.3), 2 * flips, slack);
    assert_near((hole.tube - 0.1) * tube_cells, 2 * flips, slack);
    assert_near(hole.ring, 0.7, 1e-6);
    assert_near(gas.height, 0.03, 1e-4);
    shot_free(shot);
    bpt_universe_destroy(universe);
}

static void extreme_bodies_give_finite_points_from_any_camera(void **state)
{
    (void)state;
    const bpt_body bodies[] = {{.tube = 0.5, .v_ring = 1e9, .mass = 1},
                               {.tube = 0.5, .mass = 1e15, .spin = -1e27F},
                               {.mass = 1e-15}};
    bpt_universe *universe = still_life("skin=torus gravity=1000", bodies + 2, 1);
    assert_ok(bpt_universe_set_bodies(universe, bodies, COUNT_OF(bodies)));
    plant_stars(universe, 1, 0.5F, 10, false);
    bpt_scene *scene = scene_of(universe);
    const double zooms[] = {0, 1e-3, 1, 30, 1e12};
    uint32_t drawn = 0;
    for (uint32_t i = 0; i < 3 * COUNT_OF(zooms); i++) {
        bpt_view view = view_of(i % 3 ? 100000 : 300);
        view.glide = 1;
        if (zooms[i / 3] > 0) view = view_over(scene, view, 0, i % 2 ? 0 : 0.5, zooms[i / 3]);
        const shot shot = shot_from(scene, view);
        for (const bpt_point *point = shot.points; point < shot.points + shot.frame.written.points;
             point++, drawn++)
            assert_true(isfinite(point->x + point->y + point->z) && isfinite(flux_of(*point)) &&
                        point->size > 0 && flux_of(*point) >= 0);
        shot_free(shot);
    }
    assert_true(drawn > 100);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gas_has_the_same_light_at_every_budget),
        cmocka_unit_test(a_lattice_of_bodies_is_an_even_glow_however_far_it_is_stretched),
        cmocka_unit_test(gas_has_the_datas_colour_or_is_blue_and_brightens_where_it_gathers),
        cmocka_unit_test(bodies_and_wells_glide_along_their_velocities_just_above_the_skin),
        cmocka_unit_test(extreme_bodies_give_finite_points_from_any_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
