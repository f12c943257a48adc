/* Lots keeping their ids, following their bodies, and being rebuilt from a snapshot. */
#include "support/staged.h"

#include <math.h>

static bpt_universe *with_two_bodies(const char *settings)
{
    const bpt_body bodies[] = {staged_body(0, 0, 120), staged_body(0.05, 0, 100)};
    return staged(settings, bodies, 2);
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

/* Each body's lots hold just what it has locked up, and the counts agree with them. */
static void assert_lots_hold_the_bodies_stars(const bpt_universe *universe)
{
    const stars *stars = &universe->stars;
    const uint32_t members = bodies_count(&universe->matter).members;
    double *cells = calloc(members + 1, sizeof *cells);
    uint32_t *shining = calloc(members + 1, sizeof *shining);
    stars_census census = {0};
    for (uint32_t index = 0; index < stars->totals.lots; index++) {
        const lot each = lot_at(stars, index);
        cells[each.body] += each.cells;
        shining[each.body] += kind_shines(each.kind) ? each.count : 0;
        census.kinds[each.kind] += each.count;
        census.lots += each.count > 0;
    }
    for (uint32_t member = 0; member < members; member++) {
        const bool gone = body_slot(&universe->matter, member) == VACANT;
        assert_near(cells[member], gone ? 0 : body_record_of(&universe->matter, member)->locked,
                    1e-10);
        if (!gone) assert_int_equal(stars_shining_in(stars, member), shining[member]);
    }
    assert_memory_equal(census.kinds, stars->census.kinds, sizeof census.kinds);
    assert_int_equal(census.lots, stars->census.lots);
    free(cells);
    free(shining);
}

static void lots_and_census_hold_through_a_life_a_copy_and_the_decay(void **state)
{
    (void)state;
    bpt_universe *universe =
        universe_at(BPT_MILESTONE_SPACETIME, "model_level=4 star_budget=60000 seed=3");
    bpt_universe *copy;
    assert_ok(bpt_universe_clone(universe, NULL, &copy));
    while (bpt_universe_epoch(universe) != BPT_EPOCH_DISSIPATED) {
        assert_lots_hold_the_bodies_stars(universe);
        assert_lots_hold_the_bodies_stars(copy);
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
    assert_lots_hold_the_bodies_stars(universe);
    bpt_universe_destroy(universe);
}

static void a_lot_keeps_the_id_that_its_birth_reported_and_no_other_gets_it(void **state)
{
    (void)state;
    enum { ROOM = 1 << 15 };
    static bpt_event events[ROOM], births[ROOM];
    static bpt_lot lots[ROOM];
    bpt_universe *universe =
        universe_at(BPT_MILESTONE_PHYSICAL_NOVA, "model_level=3 star_budget=5000");
    assert_ok(bpt_universe_hold_events(universe, ROOM));
    for (int half = 0; half < 2; half++) {
        assert_ok(bpt_universe_step(universe, 30));
        const size_t reported = bpt_universe_take_events(universe, events, ROOM, NULL);
        for (const bpt_event *event = events; event < events + reported; event++) {
            if (event->kind != BPT_EVENT_STARS_BORN) continue;
            assert_int_equal(births[event->other].count, 0);
            births[event->other] = *event;
        }
        const size_t count = bpt_universe_lots(universe, lots, ROOM);
        assert_true(count > 500);
        for (const bpt_lot *lot = lots; lot < lots + count; lot++) {
            const bpt_event *birth = &births[lot->id];
            assert_true(birth->tick == lot->born_tick && birth->count == lot->count &&
                        birth->mass == lot->birth_mass);
        }
        size_t body_count;
        bpt_body *bodies = bodies_of(universe, &body_count);
        for (size_t i = 0; i < body_count; i++) {
            bodies[i].id = BPT_NO_ID;
            bodies[i].mass += 0.01;
        }
        assert_ok(bpt_universe_set_bodies(universe, bodies, body_count));
        free(bodies);
    }
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lots_follow_a_merger_and_die_in_their_new_body),
        cmocka_unit_test(lots_and_census_hold_through_a_life_a_copy_and_the_decay),
        cmocka_unit_test(replacing_the_bodies_takes_their_stars_away),
        cmocka_unit_test(a_lot_keeps_the_id_that_its_birth_reported_and_no_other_gets_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
