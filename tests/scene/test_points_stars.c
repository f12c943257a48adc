/* The stars of the lots: which have points, how many, and how those move. */
#include "shots.h"

/* One body on the flat skin, whose stars have come to their full light. */
static bpt_universe *with_lots(const char *settings, float suns, uint32_t count, uint32_t lots)
{
    const bpt_body body = staged_body(0, 0, 1e5);
    bpt_universe *universe = still_life(settings, &body, 1);
    for (uint32_t lot = 0; lot < lots; lot++)
        plant_stars(universe, 0, suns / (1 + 0.2F * (float)lot), count, false);
    assert_ok(bpt_universe_step(universe, 4));
    return universe;
}

static uint32_t count_stars(const bpt_universe *universe, bpt_view view)
{
    const shot shot = shot_of(universe, view);
    const uint32_t count = star_points(shot);
    shot_free(shot);
    return count;
}

static void a_lot_shows_no_more_stars_than_it_stands_for(void **state)
{
    (void)state;
    bpt_universe *few = with_lots("level=28", 0.5F, 100, 1), *many = with_lots("", 0.5F, 100, 1);
    assert_near(count_stars(few, view_of(30000)), 100 * scale_of(few).star_mult, 1);
    bpt_view view = view_of(30000);
    assert_int_equal(count_stars(many, view), view.max_body_points);
    view.max_body_points = 77;
    assert_int_equal(count_stars(many, view), 77);
    bpt_universe_destroy(few);
    bpt_universe_destroy(many);
}

static void the_budget_is_a_hard_cap_and_stars_have_a_third_of_it(void **state)
{
    (void)state;
    const uint32_t budgets[] = {1, 50, 1000, 4096, 6500, 20000};
    bpt_universe *universe = universe_after(BIRTH + 32, SMALL);
    for (int visit = 0; visit < 4; visit++) {
        bpt_scene *scene = scene_of(universe);
        for (size_t i = 0; i < COUNT_OF(budgets); i++) {
            const shot shot = shot_from(scene, view_of(budgets[i]));
            const uint32_t wells =
                points_of_kind(shot, BPT_POINT_WELL) + points_of_kind(shot, BPT_POINT_PROTO_WELL);
            assert_between(shot.frame.written.points - wells, 0, budgets[i]);
            assert_between(star_points(shot), 0.32 * budgets[i] - 3 * sqrt(budgets[i]), budgets[i]);
            shot_free(shot);
        }
        bpt_scene_destroy(scene);
        assert_ok(bpt_universe_step(universe, 32));
    }
    bpt_universe_destroy(universe);
}

static void every_star_point_names_a_lot_of_its_body_and_no_blue_star_is_left_out(void **state)
{
    (void)state;
    bpt_universe *universe = universe_after(BIRTH + 60, SMALL "star_budget=5000");
    const size_t count = bpt_universe_lots(universe, NULL, 0);
    bpt_lot *lots = calloc(count, sizeof *lots);
    bool *drawn = calloc(count, sizeof *drawn);
    bpt_universe_lots(universe, lots, count);
    bpt_view view = view_of(1500);
    view.glide = 1;
    const shot shot = shot_of(universe, view);
    uint32_t traced = 0, blue = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i++) {
        const bpt_point_source source = shot.sources[i];
        if (!is_lot_star(source)) assert_int_equal(source.lot, BPT_NO_ID);
        if (!is_lot_star(source) || flux_of(shot.points[i]) == 0) continue;
        size_t at = 0;
        while (at < count &&
               !(lots[at].body == source.id && lots[at].luminosity == source.luminosity))
            at++;
        assert_true(at < count);
        assert_int_equal(lots[at].kind, source.kind);
        drawn[at] = true;
        traced++;
    }
    for (size_t i = 0; i < count; i++)
        if (lots[i].kind <= BPT_KIND_B) blue++, assert_true(drawn[i]);
    assert_true(traced > 400 && blue > 3 && count > 2 * traced);
    free(lots);
    free(drawn);
    shot_free(shot);
    bpt_universe_destroy(universe);
}

static void more_budget_moves_no_star_and_changes_no_kind(void **state)
{
    (void)state;
    bpt_universe *universe = universe_after(BIRTH + 60, SMALL);
    const shot few = shot_of(universe, view_of(10000)), more = shot_of(universe, view_of(11000));
    uint32_t next = 0;
    for (uint32_t i = 0; i < few.frame.written.points; i++) {
        if (!is_lot_star(few.sources[i])) continue;
        while (next < more.frame.written.points &&
               (few.sources[i].lot != more.sources[next].lot ||
                few.sources[i].index != more.sources[next].index))
            next++;
        assert_true(next < more.frame.written.points);
        assert_memory_equal(&few.points[i], &more.points[next], offsetof(bpt_point, red));
    }
    assert_true(star_points(more) > 1.05 * star_points(few));
    shot_free(few);
    shot_free(more);
    bpt_universe_destroy(universe);
}

static void every_lot_fades_into_its_next_kind_however_many_change_at_once(void **state)
{
    (void)state;
    enum { LOTS = 6000 };
    const bpt_body body = staged_body(0, 0, 1e7);
    bpt_universe *universe = still_life("", &body, 1);
    for (uint32_t lot = 0; lot < LOTS; lot++) plant_stars(universe, 0, 12, 1, false);
    while (!stats_of(universe).kinds[BPT_KIND_SUPERGIANT])
        assert_ok(bpt_universe_step(universe, 1));
    bpt_view view = view_of(400000);
    view.glide = 0.5;
    const shot shot = shot_of(universe, view);
    uint32_t drawn[BPT_KIND_COUNT] = {0};
    for (uint32_t i = 0; i < shot.frame.written.points; i++)
        if (is_lot_star(shot.sources[i]) && shot.sources[i].index == 0)
            drawn[shot.sources[i].kind]++;
    assert_int_equal(drawn[BPT_KIND_B], LOTS);
    assert_int_equal(drawn[BPT_KIND_SUPERGIANT], LOTS);
    shot_free(shot);
    bpt_universe_destroy(universe);
}

static void a_hosts_galaxies_keep_only_gas_white_dwarfs_and_neutron_stars(void **state)
{
    (void)state;
    const bpt_body bodies[] = {staged_body(3.9, 0, 1e3), staged_body(0, 4.1, 1e3)};
    bpt_well well = staged_well(0, 0, 1);
    well.awake = 1;
    bpt_universe *universe = still_life("", bodies, 2);
    assert_ok(bpt_universe_set_wells(universe, &well, 1));
    for (uint32_t body = 0; body < 2; body++) {
        const float suns[] = {0.3F, 7, 12};
        for (size_t i = 0; i < COUNT_OF(suns); i++) plant_stars(universe, body, suns[i], 1, false);
    }
    assert_ok(bpt_universe_step(universe, 3));
    bpt_view view = view_of(30000);
    view.host_draws_galaxies = 1;
    const shot shot = shot_of(universe, view);
    uint32_t kinds[2] = {0};
    for (uint32_t i = 0; i < shot.frame.written.points; i++)
        if (shot.sources[i].kind <= BPT_POINT_GAS && shot.sources[i].id != BPT_NO_ID)
            kinds[shot.sources[i].id - id_of(universe, 0)] |= 1U << shot.sources[i].kind;
    const uint32_t kept =
        1U << BPT_KIND_WHITE_DWARF | 1U << BPT_KIND_NEUTRON_STAR | 1U << BPT_POINT_GAS;
    assert_int_equal(kinds[0], kept);
    assert_int_equal(kinds[1], kept | 1U << BPT_KIND_M);
    assert_int_equal(points_of_kind(shot, BPT_POINT_WELL), 1);
    shot_free(shot);
    bpt_universe_destroy(universe);
}

/* ---- Orbits ---- */

typedef struct arm {
    double cells, radians;
} arm;

/* From a body on the flat skin. */
static arm arm_of(shot shot, bpt_point point, bpt_body body)
{
    const spot at = SPOT_OF(shot, point);
    const double ring = 256 * (at.ring - body.ring), tube = 256 * (at.tube - body.tube);
    return (arm){hypot(ring, tube), atan2(tube, ring)};
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* r = 1.5 u^1.5, so (r / 1.5)^(2/3) is uniform. Kolmogorov's bound at 0.1% is 1.95 / sqrt n. */
static void a_lots_stars_crowd_toward_their_body_from_every_side(void **state)
{
    (void)state;
    enum { STARS = 4000 };
    bpt_universe *universe = with_lots("", 0.1F, STARS, 1);
    const shot shot = shot_of(universe, view_of(30000));
    static double shares[STARS], turns[STARS];
    assert_int_equal(star_points(shot), STARS);
    for (uint32_t i = 0; i < shot.frame.written.points; i++) {
        if (!is_lot_star(shot.sources[i])) continue;
        const arm arm = arm_of(shot, shot.points[i], body_of_member(universe, 0));
        shares[shot.sources[i].index] = pow(arm.cells / 1.5, 2.0 / 3);
        turns[shot.sources[i].index] = arm.radians / (2 * M_PI) + 0.5;
    }
    qsort(shares, STARS, sizeof *shares, by_value);
    qsort(turns, STARS, sizeof *turns, by_value);
    for (int i = 0; i < STARS; i++) {
        assert_near(shares[i], (i + 0.5) / STARS, 1.95 / sqrt(STARS));
        assert_near(turns[i], (i + 0.5) / STARS, 1.95 / sqrt(STARS));
    }
    shot_free(shot);
    bpt_universe_destroy(universe);
}

static void clumps_turn_one_way_at_keplers_rate(void **state)
{
    (void)state;
    bpt_universe *universe = with_lots("", 0.5F, 5, 4);
    const bpt_body body = body_of_member(universe, 0);
    bpt_view view = view_of(30000);
    const shot first = shot_of(universe, view);
    assert_ok(bpt_universe_step(universe, 9));
    view.glide = 0.5;
    const shot later = shot_of(universe, view);
    assert_int_equal(first.frame.written.points, later.frame.written.points);
    double sense = 0;
    for (uint32_t i = 0; i < first.frame.written.points; i++) {
        if (!is_lot_star(first.sources[i])) continue;
        const arm was = arm_of(first, first.points[i], body),
                  is = arm_of(later, later.points[i], body);
        const double turned = remainder(is.radians - was.radians, 2 * M_PI);
        if (was.cells < 0.05) continue;
        if (sense == 0) sense = copysign(1, turned);
        assert_near(is.cells, was.cells, 1e-3);
        assert_near(sense * turned, fmin(0.6, 0.2 * pow(was.cells, -1.5)) * 9.5 / 4, 0.01);
    }
    assert_true(sense != 0);
    shot_free(first);
    shot_free(later);
    bpt_universe_destroy(universe);
}

static void the_stars_are_held_while_the_universe_returns(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_FINAL_WELL, "model_level=3");
    bpt_view view = view_of(5000);
    assert_ok(bpt_universe_step(universe, 4));
    const shot before = shot_of(universe, view);
    assert_ok(bpt_universe_step(universe, 16));
    view.glide = 0.7;
    const shot after = shot_of(universe, view);
    const uint32_t web = star_points(before) + points_of_kind(before, BPT_POINT_GAS);
    assert_true(star_points(before) > 1000);
    assert_memory_equal(before.points, after.points, web * sizeof(bpt_point));
    shot_free(before);
    shot_free(after);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lot_shows_no_more_stars_than_it_stands_for),
        cmocka_unit_test(the_budget_is_a_hard_cap_and_stars_have_a_third_of_it),
        cmocka_unit_test(every_star_point_names_a_lot_of_its_body_and_no_blue_star_is_left_out),
        cmocka_unit_test(more_budget_moves_no_star_and_changes_no_kind),
        cmocka_unit_test(every_lot_fades_into_its_next_kind_however_many_change_at_once),
        cmocka_unit_test(a_hosts_galaxies_keep_only_gas_white_dwarfs_and_neutron_stars),
        cmocka_unit_test(a_lots_stars_crowd_toward_their_body_from_every_side),
        cmocka_unit_test(clumps_turn_one_way_at_keplers_rate),
        cmocka_unit_test(the_stars_are_held_while_the_universe_returns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
