/* Distances along the torus, against a polygon pulled tight. */
#include "core/math/geodesic.h"
#include "core/math/random.h"
#include "support/testing.h"

static const double HOLES[] = {0.0061, 0.3, 0.9};
enum { MOST_SEGMENTS = 256 };

/* With the ring angle shared out in the best way, a path of tube angles has this energy, which for
 * the shortest path is its length squared. */
static double energy_of(const skin *skin, const double *tube, int segments, double radians,
                        double *ease)
{
    double along = 0;
    *ease = 0;
    for (int i = 0; i < segments; i++) {
        const double step = (tube[i + 1] - tube[i]) * skin->tube_radius;
        const double axis =
            skin->ring_radius * (1 + skin->eccentricity * cos((tube[i] + tube[i + 1]) / 2));
        along += step * step * segments;
        *ease += 1 / (axis * axis * segments);
    }
    return along + radians * radians / *ease;
}

/* Gradient descent, with the gradient smoothed by the path's own stiffness. */
static double tightened(const skin *skin, double *tube, int segments, double radians)
{
    double ease, energy = energy_of(skin, tube, segments, radians, &ease);
    for (double rate = 1; rate > 1e-6;) {
        double pull[MOST_SEGMENTS], shape[MOST_SEGMENTS + 1] = {0}, trial[MOST_SEGMENTS + 1] = {0},
                                                          slope = 0;
        for (int i = 0; i < segments; i++) {
            const double middle = (tube[i] + tube[i + 1]) / 2;
            const double axis = skin->ring_radius * (1 + skin->eccentricity * cos(middle));
            pull[i] = -pow(radians / ease / segments, 2) * sin(middle) /
                      (pow(axis, 3) * skin->tube_radius);
        }
        for (int i = 0; i < segments; i++) {
            if (i > 0) slope += (pull[i - 1] + pull[i]) / 2;
            shape[i + 1] = shape[i] + slope;
        }
        for (int i = 0; i <= segments; i++) {
            const double best =
                tube[0] + shape[i] + (tube[segments] - tube[0] - shape[segments]) * i / segments;
            trial[i] = tube[i] + rate * (best - tube[i]);
        }
        double trial_ease;
        const double trial_energy = energy_of(skin, trial, segments, radians, &trial_ease);
        if (trial_energy >= energy * (1 - 1e-8)) {
            rate /= 4;
            continue;
        }
        memcpy(tube, trial, (segments + 1) * sizeof *tube);
        energy = trial_energy;
        ease = trial_ease;
        rate = fmin(1, 1.5 * rate);
    }
    return sqrt(energy);
}

/* Tries both ways round the tube, bowed to each side. */
static double polygon_distance(const skin *skin, place from, place to)
{
    const double radians = 2 * M_PI * angle_between(from.ring, to.ring);
    const double start = 2 * M_PI * angle_turns(from.tube),
                 gap = 2 * M_PI * angle_turns(to.tube - from.tube);
    double best = INFINITY;
    for (int way = 0; way < 4; way++) {
        double tube[MOST_SEGMENTS + 1];
        for (int i = 0; i <= MOST_SEGMENTS; i++)
            tube[i] = start + (gap - 2 * M_PI * (way & 1)) * i / MOST_SEGMENTS +
                      (way & 2 ? 0.5 : -0.5) * sin(M_PI * i / MOST_SEGMENTS);
        best = fmin(best, tightened(skin, tube, MOST_SEGMENTS, radians));
    }
    return best;
}

/* A third anywhere, a third near the throat and a third near the outer equator. */
static place place_for(uint32_t trial, uint32_t end)
{
    const uint64_t bits = random_mix((uint64_t)trial << 32 | (end + 1));
    const uint32_t near = (uint32_t)((int32_t)(bits >> 32) / 16);
    return (place){(uint32_t)bits,
                   trial % 3 == 0 ? (uint32_t)(bits >> 32) : near + (trial % 3 << 31)};
}

static void a_distance_is_that_of_the_tightest_polygon(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 90; trial++) {
        const skin skin = skin_torus(256, HOLES[trial / 3 % 3]);
        const place from = place_for(trial, 0), to = place_for(trial, 1);
        const double distance = geodesic_distance(&skin, from, to);
        assert_near(distance, polygon_distance(&skin, from, to), 3e-4 * distance);
        assert_near(distance, geodesic_distance(&skin, to, from), 1e-6);
    }
}

static void the_equators_and_meridians_are_geodesics(void **state)
{
    (void)state;
    const uint32_t half = angle_of(0.5);
    for (int i = 0; i < 3; i++) {
        const skin skin = skin_torus(256, HOLES[i]);
        const double ring = skin.ring_radius, tube = skin.tube_radius;
        assert_near(geodesic_distance(&skin, (place){0, half}, (place){half, half}),
                    M_PI * (ring - tube), 1e-6);
        assert_near(geodesic_distance(&skin, (place){0, 0}, (place){angle_of(1.0 / 16), 0}),
                    M_PI / 8 * (ring + tube), 1e-6);
        assert_near(geodesic_distance(&skin, (place){0, 0}, (place){1, half}), M_PI * tube, 1e-6);
        assert_near(geodesic_distance(&skin, (place){0, 77}, (place){1, 77}), 0, 1e-6);
    }
}

static void a_ball_holds_just_the_places_within_its_radius(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 36; trial++) {
        const skin skin = skin_torus(256, HOLES[trial / 3 % 3]);
        const place centre = place_for(trial, 0);
        const double radius = pow(4, trial / 9 % 4) * 1.5;
        geodesic_ball ball;
        geodesic_ball_init(&ball, &skin, centre, radius);
        for (uint32_t i = 1; i < 400; i++) {
            const place dice = place_for(3 * trial, i);
            const place at = skin_shift(&skin, centre,
                                        (offset){4 * radius * angle_between(0, dice.ring),
                                                 2 * radius * angle_between(0, dice.tube)});
            const offset way = skin_offset(&skin, centre, at);
            const bool inside = geodesic_distance(&skin, centre, at) <= radius;
            assert_int_equal(geodesic_ball_holds(&ball, at), inside);
            assert_true(inside ? hypot(way.ring, way.tube) <= ball.sure_beyond
                               : hypot(way.ring, way.tube) > ball.sure_within);
        }
    }
}

/* The quick measure is most in doubt on the ball's edge, and where the throat is narrow. */
static void the_quick_measure_is_sure_only_where_it_is_right(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 6000; trial++) {
        const skin skin = skin_torus(256, HOLES[trial % 3]);
        const place dice = place_for(3 * trial, 0), more = place_for(3 * trial, 1);
        const double from_throat = 4 * pow(angle_between(0, dice.tube), 3);
        const double length = pow(8, 3 * angle_between(0, more.tube));
        const double heading = 2 * M_PI * angle_turns(more.ring);
        const place centre = {dice.ring, angle_of(0.5 + from_throat)};
        const place at =
            skin_shift(&skin, centre, (offset){length * cos(heading), length * sin(heading)});
        const offset way = skin_offset(&skin, centre, at);
        geodesic_ball ball;
        geodesic_ball_init(&ball, &skin, centre, geodesic_distance(&skin, centre, at));
        assert_between(hypot(way.ring, way.tube), ball.sure_within, ball.sure_beyond);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_distance_is_that_of_the_tightest_polygon),
        cmocka_unit_test(the_equators_and_meridians_are_geodesics),
        cmocka_unit_test(a_ball_holds_just_the_places_within_its_radius),
        cmocka_unit_test(the_quick_measure_is_sure_only_where_it_is_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
