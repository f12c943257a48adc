/* How many points each body has, and which of them are which stars. */
#include "shots.h"

static bpt_universe *with_masses(const double *masses, size_t count)
{
    bpt_body *bodies = calloc(count, sizeof *bodies);
    for (size_t i = 0; i < count; i++)
        bodies[i] = staged_body(fmod((double)i, 100), floor((double)i / 100), masses[i]);
    bpt_universe *universe = still_life("", bodies, count);
    free(bodies);
    return universe;
}

static bpt_universe *with_many(size_t count, double mass)
{
    double *masses = calloc(count, sizeof *masses);
    for (size_t i = 0; i < count; i++) masses[i] = mass;
    bpt_universe *universe = with_masses(masses, count);
    free(masses);
    return universe;
}

static void a_body_has_a_point_for_each_share_of_the_matter(void **state)
{
    (void)state;
    /* 20,000 of mass over 10,000 points: a share is 2. */
    const double masses[] = {20, 5.2, 4.8, 0.01, 19969.99};
    const uint32_t expected[] = {10, 3, 2, 1, 4000};
    bpt_universe *universe = with_masses(masses, COUNT_OF(masses));
    const shot shot = shot_of(universe, view_of(10000));
    assert_near(shot.frame.mass_per_point, 2, 1e-6);
    for (uint32_t i = 0; i < COUNT_OF(masses); i++)
        assert_int_equal(points_of_body(shot, id_of(universe, i)), expected[i]);
    shot_free(shot);
    bpt_universe_destroy(universe);
}

static void a_unit_of_mass_is_never_more_than_twenty_points(void **state)
{
    (void)state;
    bpt_universe *universe = with_many(3, 1);
    assert_int_equal(bpt_view_default().point_budget, 30000);
    const shot shot = shot_of(universe, view_of(30000));
    assert_near(shot.frame.mass_per_point, 0.05, 1e-8);
    assert_int_equal(shot.frame.written.points, 60);
    shot_free(shot);
    bpt_universe_destroy(universe);
}

static void the_limit_on_a_bodys_points_is_a_setting(void **state)
{
    (void)state;
    bpt_universe *universe = with_many(1, 1000);
    bpt_view view = view_of(30000);
    view.max_body_points = 77;
    const shot shot = shot_of(universe, view);
    assert_int_equal(shot.frame.written.points, 77);
    shot_free(shot);
    bpt_universe_destroy(universe);
}

static void rounding_up_never_passes_the_budget(void **state)
{
    (void)state;
    /* Each body is 1.6 shares, which would round to 4,000 points in all. */
    bpt_universe *universe = with_many(2000, 1);
    const shot shot = shot_of(universe, view_of(3200));
    assert_between(shot.frame.written.points, 3195, 3200);
    for (uint32_t i = 0; i < 2000; i += 7)
        assert_between(points_of_body(shot, id_of(universe, i)), 1, 2);
    shot_free(shot);
    bpt_universe_destroy(universe);
}

static void the_budget_is_a_hard_cap_all_through_a_life(void **state)
{
    (void)state;
    const uint32_t budgets[] = {1, 50, 1000, 4095, 4096, 4097, 6500, 20000};
    bpt_universe *universe = universe_after(BIRTH, SMALL);
    for (int visit = 0; visit < 5; visit++) {
        bpt_scene *scene = scene_of(universe);
        for (size_t i = 0; i < COUNT_OF(budgets); i++) {
            const shot shot = shot_from(scene, view_of(budgets[i]));
            const double fewest = 0.9 * budgets[i] - 3 * sqrt(budgets[i]);
            assert_between(points_of_body(shot, BPT_NO_ID), fewest, budgets[i]);
            shot_free(shot);
        }
        bpt_scene_destroy(scene);
        assert_ok(bpt_universe_step(universe, 32));
    }
    bpt_universe_destroy(universe);
}

/* Of the bodies from `first` on, in steps of 2. */
static double share_kept(const bpt_universe *universe, shot shot, uint32_t first, uint32_t count)
{
    const uint32_t first_id = id_of(universe, 0);
    double kept = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i++)
        kept += (shot.sources[i].id - first_id) % 2 == first;
    return kept / (count / 2.0);
}

static void outnumbered_bodies_are_kept_in_proportion_to_their_mass(void **state)
{
    (void)state;
    enum { COUNT = 8000 };
    static double masses[COUNT];
    for (int i = 0; i < COUNT; i++) masses[i] = i % 2 ? 3 : 1;
    bpt_universe *universe = with_masses(masses, COUNT);
    const shot shot = shot_of(universe, view_of(1600)); /* A share is 10. */
    assert_near(share_kept(universe, shot, 0, COUNT), 0.1, 0.02);
    assert_near(share_kept(universe, shot, 1, COUNT), 0.3, 0.03);
    shot_free(shot);
    bpt_universe_destroy(universe);
}

static void outnumbered_bodies_with_stars_are_preferred(void **state)
{
    (void)state;
    enum { COUNT = 4000 };
    bpt_universe *universe = with_many(COUNT, 1);
    assert_ok(stars_reserve(&universe->stars, COUNT, 1e6, &universe->workers));
    for (uint32_t member = 1; member < COUNT; member += 2)
        plant_stars(universe, member, 0.1F, 1, false);
    const shot shot = shot_of(universe, view_of(800));
    assert_between(shot.frame.written.points, 790, 800);
    assert_near(share_kept(universe, shot, 1, COUNT) / share_kept(universe, shot, 0, COUNT), 3,
                0.6);
    shot_free(shot);
    bpt_universe_destroy(universe);
}

static uint32_t kind_at(shot shot, uint32_t id, uint32_t index)
{
    return shot.sources[find_point(shot, id, index)].kind;
}

static void stars_come_first_and_go_round_the_lots_from_the_brightest(void **state)
{
    (void)state;
    bpt_universe *universe = with_many(1, 100);
    plant_stars(universe, 0, 0.3F, 3, false);
    plant_stars(universe, 0, 5, 1, false);
    plant_stars(universe, 0, 1, 2, false);
    const bpt_body body = body_of_member(universe, 0);
    const uint32_t stars = (uint32_t)lround(100 * (1 - body.gas / body.mass));
    assert_between(stars, 13, 99);

    const uint32_t round[] = {BPT_KIND_B, BPT_KIND_G, BPT_KIND_G,
                              BPT_KIND_M, BPT_KIND_M, BPT_KIND_M};
    const shot shot = shot_of(universe, view_of(100));
    for (uint32_t index = 0; index < 100; index++)
        assert_int_equal(kind_at(shot, body.id, index),
                         index < stars ? round[index % 6] : BPT_POINT_GAS);
    assert_near(shot.sources[find_point(shot, body.id, 1)].luminosity, bpt_law_luminosity(1), 0.01);
    assert_near(shot.sources[find_point(shot, body.id, 99)].luminosity, 0, 0);
    shot_free(shot);
    bpt_universe_destroy(universe);
}

static void a_lone_point_is_a_star_only_for_one_as_bright_as_the_sun(void **state)
{
    (void)state;
    const double masses[] = {30, 4, 1e6};
    bpt_universe *universe = with_masses(masses, 3);
    plant_stars(universe, 0, 1.05F, 1, false);
    plant_stars(universe, 1, 0.9F, 1, false);
    const shot shot = shot_of(universe, view_of(30000));
    assert_int_equal(points_of_body(shot, id_of(universe, 0)), 1);
    assert_int_equal(kind_at(shot, id_of(universe, 0), 0), BPT_KIND_G);
    assert_int_equal(kind_at(shot, id_of(universe, 1), 0), BPT_POINT_GAS);
    shot_free(shot);
    bpt_universe_destroy(universe);
}

static void every_star_point_is_traced_to_a_lot_of_its_body(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_FINAL_WELL, SMALL "star_budget=5000");
    const size_t count = bpt_universe_lots(universe, NULL, 0);
    bpt_lot *lots = calloc(count, sizeof *lots);
    bpt_universe_lots(universe, lots, count);
    const shot shot = shot_of(universe, view_of(8000));
    uint32_t traced = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i++) {
        const bpt_point_source source = shot.sources[i];
        if (source.kind >= BPT_KIND_COUNT) continue;
        bool found = false;
        for (const bpt_lot *lot = lots; lot < lots + count; lot++) {
            if (lot->body != source.id) continue;
            found |= lot->kind == source.kind && lot->luminosity == source.luminosity;
            if (source.index == 0) assert_true(lot->luminosity <= 1.0625F * source.luminosity);
        }
        assert_true(found);
        traced++;
    }
    assert_true(traced > 1000);
    free(lots);
    shot_free(shot);
    bpt_universe_destroy(universe);
}

static bool lies_in_a_galaxy(const bpt_universe *universe, const bool *has_galaxy, uint32_t id)
{
    bpt_body body;
    assert_ok(bpt_universe_body(universe, id, &body));
    return has_galaxy[body.cloud];
}

static void a_hosts_galaxies_keep_only_gas_white_dwarfs_and_neutron_stars(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_FINAL_WELL, SMALL);
    bpt_galaxy galaxies[64];
    bool has_galaxy[32 * 32] = {false};
    const size_t count = bpt_universe_galaxies(universe, galaxies, COUNT_OF(galaxies));
    assert_between((double)count, 1, 64);
    for (size_t i = 0; i < count; i++) has_galaxy[galaxies[i].cloud] = true;

    bpt_view view = view_of(30000);
    const shot all = shot_of(universe, view);
    view.host_draws_galaxies = 1;
    const shot rest = shot_of(universe, view);
    uint32_t next = 0;
    for (uint32_t i = 0; i < all.frame.written.points; i++) {
        const uint32_t kind = all.sources[i].kind;
        const bool kept = kind >= BPT_POINT_GAS || kind == BPT_KIND_WHITE_DWARF ||
                          kind == BPT_KIND_NEUTRON_STAR ||
                          !lies_in_a_galaxy(universe, has_galaxy, all.sources[i].id);
        if (kept) assert_memory_equal(&all.points[i], &rest.points[next++], sizeof(bpt_point));
    }
    assert_int_equal(next, rest.frame.written.points);
    assert_true(next + 100 < all.frame.written.points);
    shot_free(all);
    shot_free(rest);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_has_a_point_for_each_share_of_the_matter),
        cmocka_unit_test(a_unit_of_mass_is_never_more_than_twenty_points),
        cmocka_unit_test(the_limit_on_a_bodys_points_is_a_setting),
        cmocka_unit_test(rounding_up_never_passes_the_budget),
        cmocka_unit_test(the_budget_is_a_hard_cap_all_through_a_life),
        cmocka_unit_test(outnumbered_bodies_are_kept_in_proportion_to_their_mass),
        cmocka_unit_test(outnumbered_bodies_with_stars_are_preferred),
        cmocka_unit_test(stars_come_first_and_go_round_the_lots_from_the_brightest),
        cmocka_unit_test(a_lone_point_is_a_star_only_for_one_as_bright_as_the_sun),
        cmocka_unit_test(every_star_point_is_traced_to_a_lot_of_its_body),
        cmocka_unit_test(a_hosts_galaxies_keep_only_gas_white_dwarfs_and_neutron_stars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
