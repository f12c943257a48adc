/* The story in pictures, from the Pulsecore to the veil that remains. */
#include "shots.h"

static const double PIN_HEAD = 0.0061, HOLE = 0.3, HOLE_RADIUS = 0.3 * 2.22;
#define WIDE_HOLE SMALL "wells=false hole=0.3 "

static shot shot_at(const char *settings, uint32_t tick, double nova_seconds, bool comoving)
{
    bpt_universe *universe = universe_after(tick, settings);
    bpt_view view = view_of(1);
    view.nova_seconds = view.seconds = nova_seconds;
    view.comoving = comoving;
    const shot shot = shot_of(universe, view);
    bpt_universe_destroy(universe);
    return shot;
}

static bpt_frame frame_at(uint32_t tick, double nova_seconds, bool comoving)
{
    const shot shot = shot_at(SMALL, tick, nova_seconds, comoving);
    shot_free(shot);
    return shot.frame;
}

/* The last `count` points of a frame. */
static const bpt_point *last_points(shot shot, uint32_t count)
{
    assert_true(points_of_kind(shot, BPT_POINT_DATA) >= count);
    return shot.points + shot.frame.written.points - count;
}

/* Its top half is dark red, and its bottom half black. */
static bpt_universe *painted_universe(void)
{
    bpt_universe *universe = universe_with(SMALL "wells=false");
    assert_ok(bpt_universe_paint(universe, (const uint8_t[]){102, 0, 0, 255, 0, 0, 0, 255}, 1, 2));
    return universe;
}

static void the_pulsecore_fills_upward_with_its_painting(void **state)
{
    (void)state;
    bpt_universe *universe = painted_universe();
    double last_top = -1;
    for (int visit = 0; visit < 3; visit++) {
        assert_ok(bpt_universe_step(universe, visit ? 20 : 54));
        const shot shot = shot_of(universe, view_of(1));
        double top = -1;
        for (const bpt_point *point = shot.points; point < shot.points + 16000; point++) {
            assert_near(hypotf(hypotf(point->x, point->y), point->z), 0.9, 1e-5);
            assert_near(point->green, 0, 0);
            if (point->red > 0) top = fmax(top, point->y);
            if (point->y < -0.5) assert_near(point->red, 0, 0);
        }
        assert_true(top > last_top);
        last_top = top;
        assert_near(shot.frame.skin_gain, 0, 0);
        shot_free(shot);
    }
    assert_near(last_top, 0.9, 0.01);
    bpt_universe_destroy(universe);
}

static void the_skin_fades_in_over_ten_flips(void **state)
{
    (void)state;
    const double eased[] = {0, 0.125, 0.5, 0.875, 1};
    for (uint32_t quarter = 0; quarter <= 4; quarter++)
        assert_near(frame_at(DATA_NOVA + 10 * quarter, 0, false).skin_gain, eased[quarter], 1e-7);
    assert_between(frame_at(DATA_NOVA, 0, false).skin_opacity, 0.01, 0.3);
    assert_near(frame_at(DATA_NOVA + 40, 0, false).skin_opacity, 1, 0);
    const shot flat = shot_at(SMALL "skin=flat", DATA_NOVA + 40, 0, false);
    assert_between(flat.frame.skin_opacity, 0.1, 0.5);
    shot_free(flat);
}

static void the_eruption_lands_on_the_lines_and_rings_in_time(void **state)
{
    (void)state;
    const shot shot = shot_at(WIDE_HOLE, DATA_NOVA, 0.85 * 1.5, false);
    const bpt_point *points = last_points(shot, 14000);
    double on_lines = 0;
    for (int i = 0; i < 14000; i++) {
        const spot at = SPOT_OF(shot, points[i]);
        const double row = at.tube + shot.scale.eccentricity * sin(2 * M_PI * at.tube) / (2 * M_PI);
        const bool on_line = fabs(remainder(24 * at.ring, 1)) < 1e-4;
        assert_true(on_line || fabs(remainder(12 * row, 1)) < 1e-4);
        assert_near(at.height, 0.03, 1e-5);
        on_lines += on_line;
    }
    assert_near(on_lines / 14000, 0.62, 0.015);
    shot_free(shot);
}

static void the_eruption_runs_to_the_throat_and_then_on_the_skin(void **state)
{
    (void)state;
    for (int step = 1; step < 8; step++) {
        const double flown = 0.05 * step;
        const shot shot = shot_at(WIDE_HOLE, DATA_NOVA, 1.5 * flown, false);
        const bpt_point *points = last_points(shot, 14000);
        double waiting = 0, past_throat = 0;
        for (int i = 0; i < 14000; i++) {
            const double out = hypotf(points[i].x, points[i].z);
            const bool in_hole = fabsf(points[i].y) < 1e-5 && out < HOLE_RADIUS;
            if (!in_hole) assert_between(SPOT_OF(shot, points[i]).height, -1e-5, 0.0301);
            waiting += out == 0;
            past_throat += !in_hole;
        }
        /* Delays are even up to 0.25, and a flight of 0.6 reaches an ease of 0.3 after 0.0673. */
        assert_near(waiting / 14000, fmax(0, 1 - flown / 0.25), 0.015);
        /* One of the 12 rings is the throat itself. */
        assert_near(past_throat / 14000 / (1 - 0.38 / 12),
                    fmin(1, fmax(0, (flown - 0.0673) / 0.25)), 0.015);
        shot_free(shot);
    }
}

static void landed_points_pulse_in_the_skins_colours(void **state)
{
    (void)state;
    bpt_universe *universe = painted_universe();
    assert_ok(bpt_universe_step(universe, DATA_NOVA + 60));
    bpt_view view = view_of(1);
    for (int step = 0; step < 5; step++) {
        view.nova_seconds = 2 + 0.21 * step;
        const shot shot = shot_of(universe, view);
        assert_int_equal(shot.frame.written.points, 14000);
        uint32_t red = 0;
        /* 102 in sRGB is 0.133 as light. */
        const double expected = 0.133 * (0.7 + 0.3 * sin(view.nova_seconds / 0.160));
        for (int i = 0; i < 14000; i++) red += fabs(shot.points[i].red - expected) < 0.002;
        assert_true(red > 6000);
        shot_free(shot);
    }
    bpt_universe_destroy(universe);
}

static double distance_to_lines(shot shot, bpt_point point)
{
    double least = INFINITY;
    for (const bpt_line_vertex *at = shot.lines; at < shot.lines + shot.frame.written.line_vertices;
         at++)
        least = fmin(least, hypotf(hypotf(at->x - point.x, at->y - point.y), at->z - point.z));
    return least;
}

static void landed_points_ride_the_lattice_as_it_twists(void **state)
{
    (void)state;
    const shot shot = shot_at(WIDE_HOLE, DATA_NOVA + 44, 9, false);
    /* Half of the longest segment: one of 96 round the outer equator. */
    for (int i = 0; i < 14000; i += 37)
        assert_between(distance_to_lines(shot, shot.points[i]) / shot.frame.scale, 0,
                       M_PI * 2.25 / 96);
    shot_free(shot);
}

static void the_scaffold_draws_in_to_the_pin_head_and_never_jumps(void **state)
{
    (void)state;
    assert_near(frame_at(DATA_NOVA, 0, false).scale, 1, 0);
    assert_near(frame_at(DATA_NOVA + 32, 0, false).scale, 1 - 0.25 * (1 - PIN_HEAD), 1e-7);
    assert_near(frame_at(BIRTH, 0, false).scale, PIN_HEAD, 1e-9);
    assert_near(frame_at(BIRTH, 0, true).scale, PIN_HEAD, 1e-9);

    bpt_universe *universe = universe_after(BIRTH - 1, WIDE_HOLE);
    bpt_view view = view_of(1);
    view.glide = 1;
    const shot last = shot_of(universe, view);
    assert_near(last.frame.scale, PIN_HEAD, 1e-9);
    shot_free(last);
    bpt_universe_destroy(universe);
}

static void the_bang_eases_out_to_the_scale_factor(void **state)
{
    (void)state;
    const double a = bpt_law_expansion(0.25, PIN_HEAD);
    assert_near(frame_at(BIRTH + 32, 1.6, false).scale, PIN_HEAD + (a - PIN_HEAD) * 0.875, 1e-7);
    assert_near(frame_at(BIRTH + 32, 3.2, false).scale, a, 1e-7);
    assert_near(frame_at(BIRTH + 32, 1.6, true).scale, PIN_HEAD + (1 - PIN_HEAD) * 0.875, 1e-7);
    assert_near(frame_at(BIRTH + 32, 3.2, true).scale, 1, 0);
    assert_near(frame_at(BIRTH + 32, 9, false).radiation_kelvin, 2.7255 / a, 1e-5);
    assert_near(frame_at(BIRTH - 1, 9, false).radiation_kelvin, 0, 0);
}

static void the_bangs_flash_ring_and_sphere_follow_their_curves(void **state)
{
    (void)state;
    const shot start = shot_at(WIDE_HOLE, BIRTH, 0, true),
               fifth = shot_at(WIDE_HOLE, BIRTH, 0.64, true);
    const shot late = shot_at(WIDE_HOLE, BIRTH, 2.88, true),
               over = shot_at(WIDE_HOLE, BIRTH, 3.2, true);
    const double ease = 1 - 0.8 * 0.8 * 0.8, s = fifth.frame.scale;

    const bpt_sprite flash = first_sprite(fifth, BPT_ROLE_BANG_FLASH);
    assert_near(first_sprite(start, BPT_ROLE_BANG_FLASH).size, 0.6, 1e-7);
    assert_near(flash.size, 0.6 + (2 * HOLE_RADIUS - 0.6) * ease, 1e-6);
    assert_near(flash.red / first_sprite(start, BPT_ROLE_BANG_FLASH).red, 0.68 / 0.9, 1e-6);
    assert_near(first_sprite(late, BPT_ROLE_BANG_FLASH).red, 0, 0);

    /* The ring lies at 0.9 of the way to its tile's edge. */
    const bpt_sprite ring = first_sprite(fifth, BPT_ROLE_BANG_RING);
    assert_near(0.9 * ring.size / 2, 0.3 * s + (2.22 * s - 0.3 * s) * ease, 1e-6);
    assert_near(ring.red / first_sprite(start, BPT_ROLE_BANG_RING).red, 0.8, 1e-6);
    assert_near(fabsf(ring.y) + fabsf(ring.across[1]) + fabsf(ring.along[1]), 0, 0);

    const double sphere = first_sprite(start, BPT_ROLE_PULSECORE).size;
    assert_near(first_sprite(fifth, BPT_ROLE_PULSECORE).size / sphere, 0.4, 1e-6);
    assert_near(first_sprite(late, BPT_ROLE_PULSECORE).size / sphere, 0.001, 1e-8);
    assert_int_equal(over.frame.written.sprites, 0);
    shot_free(start);
    shot_free(fifth);
    shot_free(late);
    shot_free(over);
}

/* The drawn time at which the cloud's ease is `eased`. */
static double cloud_seconds(double eased)
{
    return 3.2 * (1 - sqrt(1 - eased)) / 1.4;
}

static void the_bangs_cloud_flattens_to_the_throat_and_runs_round_inside_the_tube(void **state)
{
    (void)state;
    const shot throat = shot_at(WIDE_HOLE, BIRTH, cloud_seconds(0.4), true);
    const shot half = shot_at(WIDE_HOLE, BIRTH, cloud_seconds(0.7), true);
    const double tube_radius = 2.22 * (1 - HOLE) / 2;
    assert_int_equal(points_of_kind(half, BPT_POINT_DATA), 16000 + 4000);
    double upward = 0, mean_share = 0;
    for (int i = 0; i < 20000; i++) {
        const bpt_point flat = last_points(throat, 1)[-i];
        assert_near(flat.y, 0, 1e-6);
        assert_near(hypotf(flat.x, flat.z) / throat.frame.scale, HOLE_RADIUS, 1e-5);
        const spot at = SPOT_OF(half, last_points(half, 1)[-i]);
        const double share = fabs(at.tube - 0.5) / (0.5 * 0.5);
        assert_between(share, 0.2999, 1.0001);
        assert_near(1 + at.height / tube_radius, 1 - 0.5 * sin(M_PI * 0.6), 1e-5);
        upward += (at.tube > 0.5) / 20000.0;
        mean_share += share / 20000;
    }
    assert_near(upward, 0.5, 0.015);
    assert_near(mean_share, 0.65, 0.01);
    shot_free(throat);
    shot_free(half);
}

static double cloud_red(const bpt_universe *universe, double grown)
{
    bpt_view view = view_of(1);
    view.nova_seconds = 3.2 * grown / 1.4;
    const shot shot = shot_of(universe, view);
    const double red = points_of_kind(shot, BPT_POINT_DATA) ? last_points(shot, 1)->red : 0;
    shot_free(shot);
    return red;
}

static double fresh_cloud_red(uint8_t red)
{
    bpt_universe *universe = universe_with(SMALL);
    assert_ok(bpt_universe_paint(universe, (const uint8_t[]){red, 0, 0, 255}, 1, 1));
    assert_ok(bpt_universe_step(universe, BIRTH));
    const double fresh = cloud_red(universe, 0);
    assert_near(cloud_red(universe, 0.65), fresh, 1e-6);
    assert_near(cloud_red(universe, 0.825), fresh / 2, 1e-6);
    assert_near(cloud_red(universe, 1.01), 0, 0);
    bpt_universe_destroy(universe);
    return fresh;
}

static void the_bangs_cloud_is_lifted_to_full_colour_and_then_fades(void **state)
{
    (void)state;
    /* 0.85 in sRGB is 0.692 as light; 0.4 is lifted only 1.6 times, to 0.64, or 0.367. */
    assert_near(fresh_cloud_red(153) / fresh_cloud_red(255), 1, 1e-5);
    assert_near(fresh_cloud_red(102) / fresh_cloud_red(255), 0.367 / 0.692, 0.005);
}

static void matter_lights_up_over_two_and_a_half_seconds(void **state)
{
    (void)state;
    const bpt_body body = {.mass = 1, .red = 1};
    bpt_universe *universe = still_life("", &body, 1);
    bpt_view view = view_of(100000);
    const shot lit = shot_of(universe, view);
    view.nova_seconds = 1;
    const shot early = shot_of(universe, view);
    assert_near(early.points[0].red / lit.points[0].red, 0.4, 1e-6);
    shot_free(lit);
    shot_free(early);
    bpt_universe_destroy(universe);
}

/* Ticks of a small universe. */
enum {
    SPACETIME = BIRTH + 32,
    RETURNED = BIRTH + 128 + 32,
    FADING = RETURNED + 128,
    GONE = FADING + 64
};

/* The harmonic rings alone lie in the plane y = 0, outside the layer of points. */
static bool is_harmonic(shot shot, bpt_line_vertex at)
{
    const double out = hypotf(at.x, at.z) / shot.frame.scale;
    return at.y == 0 && out > 2.26 && out < 2.45;
}

static double harmonics_at(uint32_t tick, double *light)
{
    const shot shot = shot_at(SMALL, tick, 9, false);
    double vertices = 0;
    *light = 0;
    for (uint32_t i = 0; i < shot.frame.written.line_vertices; i++)
        if (is_harmonic(shot, shot.lines[i])) {
            vertices++;
            *light += shot.lines[i].blue;
        }
    shot_free(shot);
    return vertices / (2 * 96);
}

static void each_nova_adds_a_harmonic_ring_and_the_fade_takes_them(void **state)
{
    (void)state;
    double light, full;
    assert_near(harmonics_at(50, &light), 1, 0);
    assert_near(harmonics_at(DATA_NOVA + 4, &light), 2, 0);
    assert_near(harmonics_at(BIRTH + 4, &light), 3, 0);
    assert_near(harmonics_at(SPACETIME + 4, &full), 4, 0);
    harmonics_at(FADING + 16, &light);
    assert_near(light / full, 0.75, 1e-6);
    assert_near(harmonics_at(GONE, &light), 0, 0);
}

static void the_empty_shell_stays_in_view_round_the_first_light(void **state)
{
    (void)state;
    const shot shot = shot_at(SMALL, BIRTH + 4, 9, false);
    double widest = 0;
    for (uint32_t i = 0; i < shot.frame.written.line_vertices; i++)
        widest = fmax(widest, hypotf(shot.lines[i].x, shot.lines[i].z));
    assert_true(shot.frame.scale < 0.2);
    assert_near(widest, 2.25, 1e-5);
    shot_free(shot);
}

static bpt_sprite spark_in_frame(double frame)
{
    const shot shot = shot_at("model_level=3", BIRTH + 64 + 32, 100 + frame / 5, false);
    const bpt_sprite spark = first_sprite(shot, BPT_ROLE_SPARK);
    shot_free(shot);
    return spark;
}

static void the_spark_breathes_and_cycles_its_hue_once_returned(void **state)
{
    (void)state;
    /* There are five frames to a second, so 100 s is frame 500. */
    const bpt_sprite first = spark_in_frame(0), later = spark_in_frame(7),
                     again = spark_in_frame(20);
    assert_near(later.size / first.size,
                (1 + 0.6 * fabs(sin(0.6 * 507))) / (1 + 0.6 * fabs(sin(0.6 * 500))), 1e-6);
    assert_near(fabsf(again.red - first.red) + fabsf(again.green - first.green), 0, 1e-5);
    assert_true(first.red > first.green && later.green > later.red);
    const shot before = shot_at(SMALL, RETURNED - 1, 100, false);
    assert_int_equal(sprites_of_role(before, BPT_ROLE_SPARK), 0);
    shot_free(before);
}

static void the_framed_sphere_lets_the_white_heat_be_watched(void **state)
{
    (void)state;
    /* Two seconds into a paced life. */
    const shot shot = shot_at("bodies=16", BIRTH + 10, -1, false);
    assert_between(shot.frame.scale, 0, 0.1);
    assert_between(2.22 * shot.frame.scale / shot.frame.radius, 0.5, 0.8);
    assert_true(shot.frame.skin_gain > 4 && shot.frame.skin_rim[2] > 0.5 * shot.frame.skin_rim[0]);
    shot_free(shot);
}

static double light_of_kind(shot shot, uint32_t kind)
{
    double light = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i++)
        if (shot.sources[i].kind == kind) light += flux_of(shot.points[i]);
    return light;
}

static void the_last_bits_run_from_the_wells_toward_the_throat(void **state)
{
    (void)state;
    bpt_universe *universe = universe_after(RETURNED - 32, SMALL "hole=0.3");
    bpt_view view = view_of(1);
    const shot before = shot_of(universe, view);
    assert_ok(bpt_universe_step(universe, 16));
    const shot midway = shot_of(universe, view);
    view.glide = 0.1;
    const shot later = shot_of(universe, view);
    assert_ok(bpt_universe_step(universe, 16));
    const shot after = shot_of(universe, view);
    assert_near(light_of_kind(before, BPT_POINT_DATA) + light_of_kind(after, BPT_POINT_DATA), 0, 0);
    assert_true(light_of_kind(midway, BPT_POINT_WELL) >
                1.5 * light_of_kind(before, BPT_POINT_WELL));
    uint32_t lit = 0, nearer = 0;
    for (uint32_t i = 0; i < midway.frame.written.points; i++) {
        if (midway.sources[i].kind != BPT_POINT_DATA || flux_of(midway.points[i]) == 0) continue;
        const spot was = SPOT_OF(midway, midway.points[i]), is = SPOT_OF(later, later.points[i]);
        lit++;
        nearer += fabs(is.tube - 0.5) <= fabs(was.tube - 0.5) + 1e-6;
    }
    assert_true(lit > 5000 && nearer > 0.97 * lit);
    shot_free(before);
    shot_free(midway);
    shot_free(later);
    shot_free(after);
    bpt_universe_destroy(universe);
}

static void the_field_fades_and_only_the_veil_remains(void **state)
{
    (void)state;
    const bpt_frame space = frame_at(0, 0, false), full = frame_at(FADING, 200, false);
    assert_near(frame_at(FADING + 48, 200, false).skin_gain / full.skin_gain, 0.25, 1e-6);
    const bpt_frame last = frame_at(GONE, 200, false);
    assert_int_equal(last.written.points + last.written.sprites, 0);
    assert_near(last.skin_gain, 0, 0);
    assert_near(last.scale, 1, 1e-7);
    assert_near(last.skin_opacity / space.skin_opacity, 0.8, 1e-6);
    assert_near(last.skin_rim[2] / space.skin_rim[2], 0.8, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pulsecore_fills_upward_with_its_painting),
        cmocka_unit_test(the_skin_fades_in_over_ten_flips),
        cmocka_unit_test(the_eruption_lands_on_the_lines_and_rings_in_time),
        cmocka_unit_test(the_eruption_runs_to_the_throat_and_then_on_the_skin),
        cmocka_unit_test(landed_points_pulse_in_the_skins_colours),
        cmocka_unit_test(landed_points_ride_the_lattice_as_it_twists),
        cmocka_unit_test(the_scaffold_draws_in_to_the_pin_head_and_never_jumps),
        cmocka_unit_test(the_bang_eases_out_to_the_scale_factor),
        cmocka_unit_test(the_bangs_flash_ring_and_sphere_follow_their_curves),
        cmocka_unit_test(the_bangs_cloud_flattens_to_the_throat_and_runs_round_inside_the_tube),
        cmocka_unit_test(the_bangs_cloud_is_lifted_to_full_colour_and_then_fades),
        cmocka_unit_test(matter_lights_up_over_two_and_a_half_seconds),
        cmocka_unit_test(each_nova_adds_a_harmonic_ring_and_the_fade_takes_them),
        cmocka_unit_test(the_empty_shell_stays_in_view_round_the_first_light),
        cmocka_unit_test(the_spark_breathes_and_cycles_its_hue_once_returned),
        cmocka_unit_test(the_framed_sphere_lets_the_white_heat_be_watched),
        cmocka_unit_test(the_last_bits_run_from_the_wells_toward_the_throat),
        cmocka_unit_test(the_field_fades_and_only_the_veil_remains),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
