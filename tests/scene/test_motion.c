/* Where points are: their scatter, their orbits, their glide, and true lengths on the skin. */
#include "shots.h"
#include "support/true_length.h"

/* In true lengths from a body's place, in cells, by the cells' sizes where the point is. */
typedef struct arm {
    double length, angle;
} arm;

static arm arm_of(shot shot, bpt_point point, bpt_body body)
{
    const spot at = SPOT_OF(shot, point);
    const double ring = axis_distance(&shot.scale, at.tube) * remainder(at.ring - body.ring, 1);
    const double tube = shot.scale.tube_radius * remainder(at.tube - body.tube, 1);
    return (arm){2 * M_PI * hypot(ring, tube), atan2(tube, ring)};
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* r = rad u^1.6, so (r / rad)^(1 / 1.6) is uniform. Kolmogorov's bound at 0.1% is 1.95 / sqrt n. */
static void check_scatter(const char *settings, double tube)
{
    enum { POINTS = 4000 };
    const bpt_body body = {.ring = 0.999, .tube = tube, .mass = 200};
    const double rad = 0.5 + 0.6 * sqrt(200 / M_PI);
    bpt_universe *universe = still_life(settings, &body, 1);
    const shot shot = shot_of(universe, view_of(30000));
    assert_int_equal(shot.frame.written.points, POINTS);
    assert_near(arm_of(shot, shot.points[0], body).length, 0, 1e-3);

    static double shares[POINTS - 1], turns[POINTS - 1];
    for (int i = 0; i < POINTS - 1; i++) {
        const arm arm = arm_of(shot, shot.points[i + 1], body);
        shares[i] = pow(arm.length / rad, 1 / 1.6);
        turns[i] = arm.angle / (2 * M_PI) + 0.5;
        assert_near(SPOT_OF(shot, shot.points[i]).height, 0.03, 1e-5);
    }
    qsort(shares, POINTS - 1, sizeof *shares, by_value);
    qsort(turns, POINTS - 1, sizeof *turns, by_value);
    for (int i = 0; i < POINTS - 1; i++) {
        assert_near(shares[i], (i + 0.5) / (POINTS - 1), 1.95 / sqrt(POINTS));
        assert_near(turns[i], (i + 0.5) / (POINTS - 1), 1.95 / sqrt(POINTS));
    }
    assert_between(shares[POINTS - 2], 0.998, 1.0001);
    shot_free(shot);
    bpt_universe_destroy(universe);
}

static void points_fill_their_bodys_area_in_true_lengths_just_above_the_skin(void **state)
{
    (void)state;
    check_scatter("", 0.3);
    check_scatter("skin=torus", 0);
    check_scatter("skin=torus", 0.38);
    check_scatter("skin=torus hole=0.5", 0.5);
}

static void a_point_keeps_its_place_when_the_budget_changes(void **state)
{
    (void)state;
    const bpt_body body = staged_body(0, 0, 100);
    bpt_universe *universe = still_life("", &body, 1);
    const shot few = shot_of(universe, view_of(10)), many = shot_of(universe, view_of(1000));
    for (uint32_t i = 0; i < 10; i++) assert_memory_equal(&few.points[i], &many.points[i], 12);
    shot_free(few);
    shot_free(many);
    bpt_universe_destroy(universe);
}

/* The integral of min(0.6, sqrt(G m / (a r)^3)) over flips of the life, by the midpoint rule. */
static double kepler_angle(bpt_scale scale, bool expanding, double mass, double radius,
                           double flips)
{
    enum { STEPS = 4000 };
    const double life = scale.life_ticks / 4.0, end = 0.9389;
    const double start = asinh(sinh(end) * pow(0.0061, 1.5));
    double angle = 0;
    for (int step = 0; step < STEPS; step++) {
        const double phase = start + (end - start) * (step + 0.5) / STEPS * flips / life;
        const double a = expanding ? pow(sinh(phase) / sinh(end), 2.0 / 3) : 1;
        angle += fmin(0.6, sqrt(scale.gravity * mass / pow(a * fmax(0.35, radius), 3)));
    }
    return angle * flips / STEPS;
}

/* Angles are taken about the body's own point, as the body itself may drift. */
static arm orbit_of(shot shot, uint32_t index)
{
    const spot centre = SPOT_OF(shot, shot.points[0]);
    return arm_of(shot, shot.points[index], (bpt_body){.ring = centre.ring, .tube = centre.tube});
}

static void check_orbits(const char *settings, bool expanding, float spin)
{
    bpt_body body = staged_body(0, 0, 30);
    body.spin = spin;
    bpt_universe *universe = staged(settings, &body, 1);
    bpt_view view = view_of(60);
    view.comoving = 1;
    const shot first = shot_of(universe, view);
    view.glide = 0.5;
    for (uint32_t ticks = 1; ticks < 64; ticks *= 2) {
        assert_ok(bpt_universe_step(universe, BIRTH + ticks - bpt_universe_tick(universe)));
        const shot later = shot_of(universe, view);
        for (uint32_t i = 1; i < 60; i++) {
            const arm was = orbit_of(first, i), is = orbit_of(later, i);
            const double turned =
                kepler_angle(first.scale, expanding, 30, was.length, (ticks + 0.5) / 4);
            assert_near(is.length, was.length, 1e-4);
            assert_near(remainder(is.angle - was.angle - (spin < 0 ? -turned : turned), 2 * M_PI),
                        0, 1e-3 + 1e-4 / was.length);
        }
        shot_free(later);
    }
    shot_free(first);
    bpt_universe_destroy(universe);
}

static void points_orbit_at_the_kepler_rate_in_the_sense_of_the_spin(void **state)
{
    (void)state;
    check_orbits("life=16 gravity=0.002", false, 1);
    check_orbits("life=16 gravity=0.002", false, -1);
    check_orbits("life=16 gravity=0.002", false, 0);
}

static void the_expansion_dilutes_the_kepler_rate(void **state)
{
    (void)state;
    check_orbits("life=16 expansion=true gravity=auto", true, 1);
    check_orbits("life=128 expansion=true gravity=auto", true, -1);
}

static void bodies_and_wells_glide_along_their_velocities(void **state)
{
    (void)state;
    const bpt_body given = {.ring = 0.2, .tube = 0.3, .v_ring = 2, .v_tube = -1, .mass = 0.05};
    const bpt_well well = {.ring = 0.7, .tube = 0.1, .v_tube = 2, .mass = 1e-3, .awake = 1};
    bpt_universe *universe = staged("skin=torus", &given, 1);
    assert_ok(bpt_universe_set_wells(universe, &well, 1));
    bpt_view view = view_of(100);
    view.glide = 0.6;
    const shot shot = shot_of(universe, view);
    assert_int_equal(shot.frame.written.points, 2);
    const arm body = arm_of(shot, shot.points[0], given);
    assert_near(body.length * sin(body.angle), -1 * 0.6 / 4, 1e-4);
    assert_near((SPOT_OF(shot, shot.points[0]).ring - 0.2) * 2 * M_PI *
                    axis_distance(&shot.scale, 0.3),
                2 * 0.6 / 4, 1e-4);
    const arm hole = arm_of(shot, shot.points[1], (bpt_body){.ring = 0.7, .tube = 0.1});
    assert_int_equal(shot.sources[1].kind, BPT_POINT_WELL);
    assert_near(hole.length, 2 * 0.6 / 4, 1e-4);
    assert_near(hole.angle, M_PI / 2, 1e-3);
    shot_free(shot);
    bpt_universe_destroy(universe);
}

static void the_universe_is_held_while_it_returns(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_FINAL_WELL, "model_level=3");
    bpt_view view = view_of(5000);
    const shot before = shot_of(universe, view);
    assert_ok(bpt_universe_step(universe, 20));
    view.glide = 0.7;
    const shot after = shot_of(universe, view);
    assert_int_equal(after.frame.written.points, before.frame.written.points);
    assert_memory_equal(before.points, after.points,
                        after.frame.written.points * sizeof(bpt_point));
    shot_free(before);
    shot_free(after);
    bpt_universe_destroy(universe);
}

static void extreme_bodies_are_drawn_on_the_skin(void **state)
{
    (void)state;
    const bpt_body bodies[] = {{.tube = 0.5, .v_ring = 1e9, .mass = 1},
                               {.tube = 0.5, .mass = 1e12, .spin = -1e27F},
                               {.mass = 1e-15}};
    bpt_universe *universe = staged("skin=torus gravity=1000", bodies, COUNT_OF(bodies));
    bpt_view view = view_of(30000);
    view.glide = 1;
    const shot shot = shot_of(universe, view);
    assert_int_equal(shot.frame.written.points, 4002);
    for (uint32_t i = 0; i < 4002; i++) {
        const bpt_point point = shot.points[i];
        assert_between(hypotf(hypotf(point.x, point.y), point.z), 0, 2.2501);
        assert_between(point.size + point.red + point.green + point.blue, 0, 1);
    }
    shot_free(shot);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_fill_their_bodys_area_in_true_lengths_just_above_the_skin),
        cmocka_unit_test(a_point_keeps_its_place_when_the_budget_changes),
        cmocka_unit_test(points_orbit_at_the_kepler_rate_in_the_sense_of_the_spin),
        cmocka_unit_test(the_expansion_dilutes_the_kepler_rate),
        cmocka_unit_test(bodies_and_wells_glide_along_their_velocities),
        cmocka_unit_test(the_universe_is_held_while_it_returns),
        cmocka_unit_test(extreme_bodies_are_drawn_on_the_skin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
