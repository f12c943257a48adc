/* The size, brightness and colour of each kind of point, and the shapes that they are drawn in. */
#include "scene/looks.h"
#include "shots.h"

/* A brightness of 1 is this much light. */
static const double EXPOSURE = 14;

static bpt_view plain_view(bpt_colour_by colour_by)
{
    bpt_view view = view_of(30000);
    view.colour_by = colour_by;
    view.max_brightness_gain = view.max_size_gain = 1;
    return view;
}

/* The point of a green body's one star, once it has come to its full light. */
static bpt_point centre_point(const char *settings, double mass, float suns, bpt_view view)
{
    bpt_body body = staged_body(0, 0, mass);
    body.green = 1;
    bpt_universe *universe = still_life(settings, &body, 1);
    plant_stars(universe, 0, suns, 1, false);
    if (suns < 2.5) assert_ok(bpt_universe_step(universe, 3));
    view.glide = 1;
    const shot shot = shot_of(universe, view);
    uint32_t at = 0;
    while (!is_lot_star(shot.sources[at])) at++;
    const bpt_point point = shot.points[at];
    shot_free(shot);
    bpt_universe_destroy(universe);
    return point;
}

static void blue_stars_grow_with_the_logarithm_of_their_light(void **state)
{
    (void)state;
    const bpt_view view = plain_view(BPT_COLOUR_BY_KIND);
    /* 4.7 Suns shine with 10^2.77 and 17.7 with 10^4.65; 150 pass the limit. */
    assert_near(centre_point("", 100, 4.7F, view).size, 1.35 * (0.018 + 0.012 * 2.77), 1e-3);
    assert_near(centre_point("", 100, 17.7F, view).size, 1.35 * (0.018 + 0.012 * 4.65), 1e-3);
    assert_near(centre_point("", 1000, 150, view).size, 0.12, 1e-7);
}

static void cool_stars_wear_a_third_of_their_tint_and_hot_ones_nearly_all(void **state)
{
    (void)state;
    const float suns[] = {0.3F, 0.7F, 1, 1.3F, 2, 5, 30};
    double last_redness = INFINITY;
    for (size_t i = 0; i < COUNT_OF(suns); i++) {
        const bpt_point white = centre_point("", 150, suns[i], plain_view(BPT_COLOUR_BY_KIND));
        const bpt_point green = centre_point("", 150, suns[i], plain_view(BPT_COLOUR_BY_LINEAGE));
        /* Each hue has red or blue at full strength; over green, that channel is the tint. */
        const float full = fmaxf(white.red, white.blue);
        assert_near(srgb_of(fmaxf(green.red, green.blue) / full), suns[i] < 2 ? 0.325 : 0.85,
                    0.035);
        assert_near(green.green, white.green, 1e-6);
        assert_true(white.red / white.blue < last_redness);
        last_redness = white.red / white.blue;
    }
}

static void each_kind_in_a_life_has_its_look(void **state)
{
    (void)state;
    const double sizes[BPT_KIND_COUNT] = {[BPT_KIND_M] = 0.014,
                                          [BPT_KIND_GIANT] = 0.06,
                                          [BPT_KIND_SUPERGIANT] = 0.1,
                                          [BPT_KIND_WHITE_DWARF] = 0.011,
                                          [BPT_KIND_NEUTRON_STAR] = 0.009};
    bool seen[BPT_KIND_COUNT] = {false};
    bpt_view view = plain_view(BPT_COLOUR_BY_KIND);
    view.comoving = 1;
    view.pulsar_share = 0;
    view.glide = 1;
    bpt_universe *universe = universe_after(BIRTH, SMALL);
    for (int visit = 0; visit < 16; visit++) {
        assert_ok(bpt_universe_step(universe, 7));
        const shot shot = shot_of(universe, view);
        for (uint32_t i = 0; i < shot.frame.written.points; i++) {
            const uint32_t kind = shot.sources[i].kind;
            const bpt_point point = shot.points[i];
            if (!is_lot_star(shot.sources[i]) || shot.sources[i].index > 0 || flux_of(point) == 0)
                continue;
            seen[kind] = true;
            if (sizes[kind] > 0) assert_near(point.size, sizes[kind], 1e-7);
            if (kind == BPT_KIND_GIANT || kind == BPT_KIND_SUPERGIANT)
                assert_true(point.red > 2 * point.green && point.green > 2 * point.blue);
            if (kind == BPT_KIND_BROWN_DWARF)
                assert_true(point.red > point.blue && point.blue > 3 * point.green);
        }
        shot_free(shot);
    }
    for (int kind = 0; kind < BPT_KIND_COUNT; kind++) assert_true(seen[kind]);
    bpt_universe_destroy(universe);
}

static void dwarfs_are_dimmer_than_the_sun(void **state)
{
    (void)state;
    const bpt_view view = plain_view(BPT_COLOUR_BY_KIND);
    assert_true(centre_point("", 10, 1, view).red >= EXPOSURE);
    assert_near(centre_point("", 10, 0.3F, view).red, EXPOSURE * 0.85, 1e-5);
    /* Magenta's red is 0.92 in sRGB, or 0.82 as light. */
    assert_near(centre_point("", 10, 0.05F, view).red, EXPOSURE * 0.45 * 0.82, EXPOSURE / 600);
}

static void each_decade_of_stars_adds_light_up_to_the_limits(void **state)
{
    (void)state;
    const bpt_view view = bpt_view_default();
    assert_near(gains_for(1, &view).size * gains_for(1, &view).brightness, 1, 0);
    assert_near(gains_for(10, &view).size, 1.15, 1e-12);
    assert_near(gains_for(10, &view).brightness, 1.1, 1e-12);
    assert_near(gains_for(46, &view).size, 1.25, 1e-3);
    assert_near(gains_for(1000, &view).brightness, 1.3, 1e-12);

    /* A drawn star stands for 1.67 at level 28, and for 5.7e10 at level 133. */
    const bpt_point plain = centre_point("", 10, 0.3F, plain_view(BPT_COLOUR_BY_LINEAGE));
    const bpt_point shallow = centre_point("level=28", 10, 0.3F, view_of(30000));
    const bpt_point deep = centre_point("level=133", 10, 0.3F, view_of(30000));
    assert_near(shallow.size / plain.size, 1 + 0.15 * log10(1.67), 1e-3);
    assert_near(shallow.green / plain.green, 1 + 0.1 * log10(1.67), 1e-3);
    assert_near(deep.size / plain.size, 1.25, 1e-6);
    assert_near(deep.green / plain.green, 1.3, 1e-6);
}

static void a_pulsar_is_lit_for_twelve_hundredths_of_its_period(void **state)
{
    (void)state;
    const uint32_t hash = 997 * 1024 * 3 + 500;
    const double period = 0.25 + 1.2 * 500 / 997;
    int lit = 0;
    for (int step = 0; step < 1000; step++) {
        const double seconds = period * (step + 0.5) / 1000;
        lit += pulsar_is_lit(hash, 0.2, seconds);
        assert_int_equal(pulsar_is_lit(hash, 0.2, seconds),
                         pulsar_is_lit(hash, 0.2, seconds + 7 * period));
    }
    assert_int_equal(lit, 120);
}

static void one_neutron_star_in_five_blinks(void **state)
{
    (void)state;
    enum { POINTS = 2000 };
    const bpt_body body = staged_body(0, 0, 4000);
    bpt_universe *universe = still_life("", &body, 1);
    plant_stars(universe, 0, 12, 80, false);
    assert_ok(bpt_universe_step(universe, 4));
    bpt_scene *scene = scene_of(universe);
    bpt_view view = plain_view(BPT_COLOUR_BY_KIND);
    view.max_body_points = POINTS;
    bool blinked[POINTS] = {false};
    for (int step = 0; step < 60; step++) {
        view.seconds = 0.025 * step;
        const shot shot = shot_from(scene, view);
        assert_int_equal(points_of_kind(shot, BPT_KIND_NEUTRON_STAR), POINTS);
        for (uint32_t i = 0; i < shot.frame.written.points; i++)
            if (is_lot_star(shot.sources[i]))
                blinked[shot.sources[i].index] |= shot.points[i].size > 2 * 0.009;
        shot_free(shot);
    }
    double share = 0;
    for (int i = 0; i < POINTS; i++) share += blinked[i] / (double)POINTS;
    assert_near(share, 0.2, 0.03);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

static void the_atlas_holds_shapes_that_fade_to_their_edges_and_keep_their_means(void **state)
{
    (void)state;
    enum { SIDE = 64 };
    static float tiles[BPT_SHAPE_COUNT][SIDE][SIDE];
    float means[BPT_SHAPE_COUNT];
    assert_ok(bpt_shape_atlas(&tiles[0][0][0], SIDE));
    assert_ok(bpt_shape_atlas(means, 1));
    for (int shape = 0; shape < BPT_SHAPE_COUNT; shape++) {
        double sum = 0, peak = 0;
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                const bool edge = x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0;
                assert_between(tiles[shape][y][x], 0, edge ? 0 : 1);
                sum += tiles[shape][y][x];
                peak = fmax(peak, tiles[shape][y][x]);
            }
        assert_near(sum / (SIDE * SIDE), means[shape], 1e-6);
        assert_true(peak > 0.5);
    }
    /* Gaussians of widths 0.26 and 0.6 over a square of side 2; the edge trims the wider. */
    assert_near(means[BPT_SHAPE_STAR], M_PI * (0.93 * 0.0676 + 0.07 * 0.36 * 0.91) / 4, 3e-4);
    assert_refused(bpt_shape_atlas(means, 0), BPT_ERROR_ARGUMENT, "from 1 to 1024");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blue_stars_grow_with_the_logarithm_of_their_light),
        cmocka_unit_test(cool_stars_wear_a_third_of_their_tint_and_hot_ones_nearly_all),
        cmocka_unit_test(each_kind_in_a_life_has_its_look),
        cmocka_unit_test(dwarfs_are_dimmer_than_the_sun),
        cmocka_unit_test(each_decade_of_stars_adds_light_up_to_the_limits),
        cmocka_unit_test(a_pulsar_is_lit_for_twelve_hundredths_of_its_period),
        cmocka_unit_test(one_neutron_star_in_five_blinks),
        cmocka_unit_test(the_atlas_holds_shapes_that_fade_to_their_edges_and_keep_their_means),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
