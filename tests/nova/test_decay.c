/* The decay: matter spirals into the wells, the wells drain, and space remains. */
#include "support/testing.h"
#include "support/true_length.h"
#include "support/universes.h"

#include <bpt/snapshot.h>

static const char *const SMALL = "model_level=4 star_budget=5000";
enum { SMALL_BODIES = 4096, STAGE_TICKS = 64 };

static void while_returning_the_universe_is_held_as_it_stood(void **state)
{
    (void)state;
    size_t count;
    bpt_universe *universe = universe_at(BPT_MILESTONE_FINAL_WELL, SMALL);
    bpt_body *stood = bodies_of(universe, &count);
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_RETURNED));
    bpt_body *held = bodies_of(universe, &count);
    for (size_t i = 0; i < count; i++) {
        assert_true(held[i].ring == stood[i].ring && held[i].mass == stood[i].mass);
        assert_near(held[i].v_ring, stood[i].v_ring, 1e-6);
    }
    free(stood);
    free(held);
    bpt_universe_destroy(universe);
}

static void falling_bodies_move_just_as_their_velocities_say(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_RETURNED, SMALL);
    const bpt_scale scale = scale_of(universe);
    assert_ok(bpt_universe_step(universe, 1));
    for (int tick = 1; tick < STAGE_TICKS; tick++) {
        size_t count;
        bpt_body *bodies = bodies_of(universe, &count);
        assert_ok(bpt_universe_step(universe, 1));
        for (const bpt_body *was = bodies; was < bodies + count; was++) {
            bpt_body now;
            if (bpt_universe_body(universe, was->id, &now) != BPT_OK) continue;
            const double ring = was->v_ring / (8 * M_PI * axis_distance(&scale, was->tube));
            const double tube = was->v_tube / (8 * M_PI * scale.tube_radius);
            assert_near(true_length(&scale, &now, was->ring + ring, was->tube + tube), 0, 1e-4);
        }
        free(bodies);
    }
    bpt_universe_destroy(universe);
}

static void bodies_are_swallowed_at_their_wells_all_through_the_stage(void **state)
{
    (void)state;
    static bpt_event events[SMALL_BODIES];
    bpt_universe *universe = universe_at(BPT_MILESTONE_RETURNED, SMALL);
    const bpt_scale scale = scale_of(universe);
    const bpt_ledger before = ledger_of(universe);
    const uint32_t start = bpt_universe_tick(universe);
    const uint32_t bodies = stats_of(universe).bodies;
    bpt_body places[24] = {0};
    size_t count;
    bpt_well *wells = wells_of(universe, &count);
    for (size_t i = 0; i < count; i++)
        if (wells[i].awake)
            places[wells[i].id] = (bpt_body){.ring = wells[i].ring, .tube = wells[i].tube};

    assert_ok(bpt_universe_hold_events(universe, SMALL_BODIES));
    assert_ok(bpt_universe_step(universe, STAGE_TICKS));
    assert_int_equal(bpt_universe_take_events(universe, events, SMALL_BODIES, NULL), bodies);
    uint32_t by_quarter[4] = {0};
    for (const bpt_event *event = events; event < events + bodies; event++) {
        assert_true(event->kind == BPT_EVENT_SWALLOWED && event->other < 24);
        assert_near(true_length(&scale, &places[event->other], event->ring, event->tube), 0, 1e-3);
        by_quarter[(event->tick - start - 1) / (STAGE_TICKS / 4)]++;
    }
    for (int i = 1; i < 4; i++) assert_near((double)by_quarter[i] / bodies, 1.0 / 3, 0.04);
    assert_near(ledger_of(universe).wells, before.initial - before.radiated, 1e-8);
    assert_int_equal(bpt_universe_lots(universe, NULL, 0), 0);
    free(wells);
    bpt_universe_destroy(universe);
}

/* Bodies on a lattice that nothing has moved, with two woken wells and one that sleeps. */
static const bpt_well WELLS[] = {{.ring = 0.1, .tube = 0.2, .mass = 1, .awake = 1},
                                 {.ring = 0.7, .tube = 0.5, .mass = 1, .awake = 1},
                                 {.ring = 0.4, .tube = 0.8, .mass = 1}};

static void a_body_closes_on_its_nearest_woken_well_and_circles_it(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_PHYSICAL_NOVA,
                                         "level=4 skin=flat expansion=off gravity=0 mergers=off "
                                         "well_friction=0");
    const bpt_scale scale = scale_of(universe);
    assert_ok(bpt_universe_set_wells(universe, WELLS, 3));
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_RETURNED));
    assert_ok(bpt_universe_step(universe, 1));
    size_t count;
    bpt_body *bodies = bodies_of(universe, &count);
    assert_int_equal(count, SMALL_BODIES);
    for (const bpt_body *body = bodies; body < bodies + count; body++) {
        const double first = true_length(&scale, body, WELLS[0].ring, WELLS[0].tube);
        const double second = true_length(&scale, body, WELLS[1].ring, WELLS[1].tube);
        if (fabs(first - second) < 0.01) continue;
        const bpt_well *well = &WELLS[second < first];
        const double x = 64 * remainder(body->ring - well->ring, 1);
        const double y = 64 * remainder(body->tube - well->tube, 1);
        const double distance = hypot(x, y);
        assert_near(hypot(x + body->v_ring / 4, y + body->v_tube / 4), distance * 62 / 63, 1e-4);
        assert_between(fabs(x * body->v_tube - y * body->v_ring) / distance, 0.01, 2);
    }
    free(bodies);
    bpt_universe_destroy(universe);
}

static void without_wells_the_mass_goes_straight_to_the_vacuum(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_RETURNED, "model_level=3 wells=off");
    assert_ok(bpt_universe_hold_events(universe, 1));
    assert_ok(bpt_universe_step(universe, STAGE_TICKS));
    bpt_event event;
    assert_int_equal(bpt_universe_take_events(universe, &event, 1, NULL), 1);
    assert_int_equal(event.other, BPT_NO_ID);
    assert_near(ledger_of(universe).vacuum, 1024, 1e-9);
    bpt_universe_destroy(universe);
}

static void the_wells_drain_evenly_and_then_the_field_fades(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_RETURNED, "model_level=3");
    assert_ok(bpt_universe_step(universe, STAGE_TICKS));
    const double swallowed = ledger_of(universe).wells;
    for (int tick = 1; tick <= 2 * STAGE_TICKS; tick++) {
        assert_ok(bpt_universe_step(universe, 1));
        const double stages = (double)tick / STAGE_TICKS;
        assert_near(ledger_of(universe).vacuum, swallowed * fmin(stages, 1), 1e-9);
        assert_near(stats_of(universe).fade, fmax(stages - 1, 0), 0);
        assert_int_equal(bpt_universe_wells(universe, NULL, 0) > 0, stages < 1);
    }
    bpt_universe_destroy(universe);
}

static void the_decay_is_the_same_on_any_host_and_after_a_copy(void **state)
{
    (void)state;
    const bpt_host other = {.size = sizeof other, .threads = 3, .max_lanes = 4};
    bpt_universe *universe = universe_at(BPT_MILESTONE_FINAL_WELL, SMALL);
    while (bpt_universe_epoch(universe) != BPT_EPOCH_DISSIPATED) {
        bpt_universe *copy;
        assert_ok(bpt_universe_clone(universe, &other, &copy));
        assert_ok(bpt_universe_step(universe, 11));
        assert_ok(bpt_universe_step(copy, 11));
        assert_int_equal(bpt_universe_digest(copy), bpt_universe_digest(universe));
        bpt_universe_destroy(copy);
    }
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(while_returning_the_universe_is_held_as_it_stood),
        cmocka_unit_test(falling_bodies_move_just_as_their_velocities_say),
        cmocka_unit_test(bodies_are_swallowed_at_their_wells_all_through_the_stage),
        cmocka_unit_test(a_body_closes_on_its_nearest_woken_well_and_circles_it),
        cmocka_unit_test(without_wells_the_mass_goes_straight_to_the_vacuum),
        cmocka_unit_test(the_wells_drain_evenly_and_then_the_field_fades),
        cmocka_unit_test(the_decay_is_the_same_on_any_host_and_after_a_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
