/* Lots joining, following their bodies, and being rebuilt from a snapshot. */
#include "support/staged.h"

#include <math.h>

static bpt_universe *with_two_bodies(const char *settings)
{
    const bpt_body bodies[] = {staged_body(0, 0, 120), staged_body(0.05, 0, 100)};
    return staged(settings, bodies, 2);
}

static void like_stars_join_and_keep_their_mass(void **state)
{
    (void)state;
    bpt_universe *universe = with_two_bodies("");
    plant_stars(universe, 0, 1.0F, 1, false);
    assert_ok(bpt_universe_step(universe, 7));
    plant_stars(universe, 0, 1.04F, 3, false);
    bpt_lot lot;
    assert_int_equal(bpt_universe_lots(universe, &lot, 1), 1);
    assert_int_equal(lot.count, 4);
    assert_near(lot.mass, 1.03, 1e-7);
    assert_near(lot.birth_mass, 1.03, 1e-7);
    assert_int_equal(stats_of(universe).kinds[BPT_KIND_G], 4);
    bpt_universe_destroy(universe);
}

static void another_bin_class_body_or_tempo_makes_another_lot(void **state)
{
    (void)state;
    bpt_universe *universe = with_two_bodies("");
    plant_stars(universe, 0, 0.079F, 1, false);
    plant_stars(universe, 0, 0.081F, 1, false);
    plant_stars(universe, 0, 0.09F, 1, false);
    plant_stars(universe, 1, 0.09F, 1, false);
    assert_ok(bpt_universe_step(universe, 8));
    plant_stars(universe, 1, 0.09F, 1, false);
    assert_int_equal(stats_of(universe).lots, 5);
    bpt_universe_destroy(universe);
}

static void a_joined_lot_ages_once_by_its_mean_mass(void **state)
{
    (void)state;
    bpt_universe *universe = with_two_bodies("");
    plant_stars(universe, 0, 2.1F, 1, false);
    plant_stars(universe, 0, 1.9F, 1, false);
    assert_ok(bpt_universe_step(universe, (uint32_t)lround(10 * pow(2, -2.5) * 512 / 11) - 1));
    assert_int_equal(stats_of(universe).kinds[BPT_KIND_A], 2);
    assert_ok(bpt_universe_step(universe, 1));
    assert_int_equal(stats_of(universe).kinds[BPT_KIND_GIANT], 2);
    bpt_universe_destroy(universe);
}

static void lots_follow_a_merger_and_die_in_their_new_body(void **state)
{
    (void)state;
    bpt_universe *universe = with_two_bodies("mergers=true");
    for (int i = 0; i < 4; i++) plant_stars(universe, (uint32_t)i % 2, 3.0F + (float)i, 1, false);
    assert_ok(bpt_universe_step(universe, 40));

    bpt_lot lots[4];
    const bpt_body kept = body_of_member(universe, 0);
    assert_int_equal(bpt_universe_lots(universe, lots, 4), 4);
    for (int i = 0; i < 4; i++) assert_int_equal(lots[i].body, kept.id);
    const double remnants = 0.109 * (3 + 4 + 5 + 6) + 4 * 0.394;
    assert_near(kept.gas, 220 - remnants * universe->settings.scale.cells_per_sun, 1e-9);
    bpt_universe_destroy(universe);
}

/* Every chain runs downward and holds just what its body has locked up. */
static void assert_chains_hold_the_bodies_stars(const bpt_universe *universe)
{
    const stars *stars = &universe->stars;
    const particles *bodies = &universe->matter.bodies;
    stars_census census = {0};
    for (uint32_t member = 0; member < bodies->count.members; member++) {
        double cells = 0;
        FOR_EACH_LOT (index, stars, member) {
            assert_int_equal(stars->lots[index].member, member);
            assert_true(stars->next_lot[index] == NO_LOT || stars->next_lot[index] < index);
            cells += stars->lots[index].cells;
            census.kinds[stars->lots[index].kind] += stars->lots[index].count;
            census.lots++;
        }
        const bool gone = bodies->slot_of[member] == VACANT;
        assert_near(cells, gone ? 0 : universe->matter.body[member].locked, 1e-10);
    }
    assert_memory_equal(census.kinds, stars->census.kinds, sizeof census.kinds);
    assert_int_equal(census.lots, stars->census.lots);
}

static void chains_and_census_hold_through_a_life_a_copy_and_the_decay(void **state)
{
    (void)state;
    bpt_universe *universe =
        universe_at(BPT_MILESTONE_SPACETIME, "model_level=4 star_budget=60000 seed=3");
    bpt_universe *copy;
    assert_ok(bpt_universe_clone(universe, NULL, &copy));
    while (bpt_universe_epoch(universe) != BPT_EPOCH_DISSIPATED) {
        assert_chains_hold_the_bodies_stars(universe);
        assert_chains_hold_the_bodies_stars(copy);
        assert_ok(bpt_universe_step(universe, 23));
        assert_ok(bpt_universe_step(copy, 23));
        assert_int_equal(bpt_universe_digest(copy), bpt_universe_digest(universe));
    }
    assert_int_equal(universe->stars.census.lots, 0);
    bpt_universe_destroy(copy);
    bpt_universe_destroy(universe);
}

static void replacing_the_bodies_takes_their_stars_away(void **state)
{
    (void)state;
    bpt_universe *universe = with_two_bodies("");
    plant_stars(universe, 0, 20, 1, false);
    plant_stars(universe, 1, 5, 1, false);
    assert_ok(bpt_universe_step(universe, 2));
    const bpt_body fresh = staged_body(0, 0, 1);
    assert_ok(bpt_universe_set_bodies(universe, &fresh, 1));
    assert_ok(bpt_universe_step(universe, 20));
    assert_int_equal(stats_of(universe).lots, 0);
    assert_int_equal(stats_of(universe).planetary_nebulae, 0);
    assert_true(body_of_member(universe, 0).metals == 0);
    assert_chains_hold_the_bodies_stars(universe);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(like_stars_join_and_keep_their_mass),
        cmocka_unit_test(another_bin_class_body_or_tempo_makes_another_lot),
        cmocka_unit_test(a_joined_lot_ages_once_by_its_mean_mass),
        cmocka_unit_test(lots_follow_a_merger_and_die_in_their_new_body),
        cmocka_unit_test(chains_and_census_hold_through_a_life_a_copy_and_the_decay),
        cmocka_unit_test(replacing_the_bodies_takes_their_stars_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
