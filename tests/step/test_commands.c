/* What each command does, and the log that replays them. */
#include "hazards/trial.h"

#include <time.h>

/* A flat square of 32 cells without forces, where a body keeps its velocity. */
#define STILL                                                                                      \
    TINY " skin=flat expansion=false gravity=0 cooling=false mergers=false stars=false "           \
         "site_density=0"
static const double CELL = 1.0 / 32;

/* Bodies 1 and 3 cells round the ring from (0.5, 0.5), 2 cells down the tube, and far away. */
static bpt_universe *four_bodies(const char *settings)
{
    const bpt_body bodies[] = {{.ring = 0.5 + CELL, .tube = 0.5, .mass = 1, .red = 1},
                               {.ring = 0.5 + 3 * CELL, .tube = 0.5, .mass = 3},
                               {.ring = 0.5, .tube = 0.5 - 2 * CELL, .mass = 6, .v_ring = 0.5},
                               {.ring = 0.1, .tube = 0.1, .mass = 10}};
    bpt_universe *universe = universe_with(settings);
    step_to(universe, BIRTH);
    assert_ok(bpt_universe_set_bodies(universe, bodies, COUNT_OF(bodies)));
    return universe;
}

static void act(bpt_universe *universe, bpt_command command)
{
    command.tick = bpt_universe_tick(universe);
    assert_ok(bpt_universe_submit(universe, &command, 1));
    assert_ok(bpt_universe_step(universe, 1));
    assert_true(fabs(ledger_gap(universe)) < 1e-12);
}

/* The body with the `rank`-th id. */
static bpt_body body_number(const bpt_universe *universe, uint32_t rank)
{
    bpt_body bodies[8], body;
    const size_t count = bpt_universe_bodies(universe, bodies, COUNT_OF(bodies));
    uint32_t first = BPT_NO_ID;
    for (size_t i = 0; i < count; i++) first = bodies[i].id < first ? bodies[i].id : first;
    assert_ok(bpt_universe_body(universe, first + rank, &body));
    return body;
}

static void assert_moves(bpt_body body, double mass, double v_ring, double v_tube)
{
    assert_near(body.mass, mass, 1e-12);
    assert_near(body.v_ring, v_ring, 1e-6);
    assert_near(body.v_tube, v_tube, 1e-6);
}

static void a_push_adds_its_velocity_and_its_outward_speed_within_its_radius(void **state)
{
    (void)state;
    bpt_universe *universe = four_bodies(STILL);
    act(universe, (bpt_command){.kind = BPT_COMMAND_PUSH,
                                .ring = 0.5,
                                .tube = -0.5,
                                .radius = 2.5,
                                .v_tube = 0.25,
                                .speed = 1,
                                .mass = 99});
    assert_moves(body_number(universe, 0), 1, 1, 0.25);
    assert_moves(body_number(universe, 1), 3, 0, 0);
    assert_moves(body_number(universe, 2), 6, 0.5, 0.25 - 1);
    assert_true(ledger_of(universe).added == 0);

    /* Light's speed is 16 here. */
    for (int i = 0; i < 2; i++)
        act(universe, (bpt_command){.kind = BPT_COMMAND_PUSH, .radius = 1e300, .v_ring = 12});
    assert_near(body_number(universe, 3).v_ring, 16, 1e-5);
    bpt_universe_destroy(universe);
}

/* With a^2 dx/dt kept, a velocity falls as the scale factor squared. */
static void velocities_are_those_of_the_commands_tick_in_an_expanding_universe(void **state)
{
    (void)state;
    bpt_universe *universe = four_bodies(STILL " expansion=true gravity=auto");
    step_to(universe, BIRTH + 20);
    bpt_universe *pushed;
    const bpt_stats before = stats_of(universe);
    assert_ok(bpt_universe_clone(universe, NULL, &pushed));

    act(pushed, (bpt_command){.kind = BPT_COMMAND_PUSH, .radius = 100, .v_ring = 2});
    step_to(universe, BIRTH + 21);
    const bpt_stats after = stats_of(universe);
    assert_near(body_number(pushed, 3).v_ring - body_number(universe, 3).v_ring,
                2 * pow(before.scale_factor / after.scale_factor, 2), 1e-4);
    bpt_universe_destroy(universe);
    bpt_universe_destroy(pushed);
}

static void gas_is_shared_evenly_and_brings_its_momentum_metals_and_colour(void **state)
{
    (void)state;
    bpt_universe *universe = four_bodies(STILL);
    act(universe, (bpt_command){.kind = BPT_COMMAND_ADD_GAS,
                                .ring = 0.5,
                                .tube = 0.5,
                                .radius = 2.5,
                                .mass = 6,
                                .v_tube = 2,
                                .metals = 0.04F,
                                .blue = 1});
    const bpt_body first = body_number(universe, 0);
    assert_moves(first, 1 + 3, 0, 2 * 3.0 / 4);
    assert_near(first.metals, 0.04 * 3 / 4, 1e-7);
    assert_near(first.red, 0.25, 1e-3);
    assert_near(first.blue, 0.75, 1e-3);
    assert_moves(body_number(universe, 1), 3, 0, 0);
    assert_moves(body_number(universe, 2), 6 + 3, 0.5 * 6 / 9, 2 * 3.0 / 9);
    assert_true(ledger_of(universe).added == 6);
    bpt_universe_destroy(universe);
}

static void a_body_or_gas_with_no_taker_gets_the_next_id(void **state)
{
    (void)state;
    bpt_universe *universe = four_bodies(STILL);
    bpt_command command = {.kind = BPT_COMMAND_ADD_GAS,
                           .ring = 0.8,
                           .tube = 0.8,
                           .radius = 1,
                           .mass = 7,
                           .v_ring = 1,
                           .green = 1};
    act(universe, command);
    command.kind = BPT_COMMAND_ADD_BODY;
    command.mass = 8;
    act(universe, command);

    assert_moves(body_number(universe, 4), 7, 1, 0);
    assert_moves(body_number(universe, 5), 8, 1, 0);
    assert_near(body_number(universe, 5).ring, 0.8 + CELL / BPT_TICKS_PER_FLIP, 1e-7);
    assert_true(body_number(universe, 5).green == 1);
    assert_true(ledger_of(universe).added == 15);
    bpt_universe_destroy(universe);
}

static void a_well_is_awake_and_pulls_at_once(void **state)
{
    (void)state;
    bpt_universe *universe = four_bodies(STILL " gravity=0.0001");
    act(universe,
        (bpt_command){
            .kind = BPT_COMMAND_ADD_WELL, .ring = 0.1 + 4 * CELL, .tube = 0.1, .mass = 1000});
    bpt_well well;
    assert_int_equal(bpt_universe_wells(universe, &well, 1), 1);
    assert_true(well.awake && well.mass == 1000 && ledger_of(universe).added == 1000);

    /* G m / d for a tick, less the pull of the mean density within d. */
    const double expected = 0.0001 * 1000 / 4 * (1 - M_PI * 16 / 1024) / BPT_TICKS_PER_FLIP;
    assert_near(body_number(universe, 3).v_ring, expected, 0.05 * expected);
    bpt_universe_destroy(universe);
}

static void a_supernova_pushes_heats_and_is_reported(void **state)
{
    (void)state;
    bpt_universe *universe = four_bodies(STILL " gravity=0.001 heating_time=100");
    bpt_universe *calm;
    bpt_event event;
    assert_ok(bpt_universe_clone(universe, NULL, &calm));
    assert_ok(bpt_universe_hold_events(universe, 1));
    act(universe,
        (bpt_command){
            .kind = BPT_COMMAND_SUPERNOVA, .ring = 0.1 - 0.1 * CELL, .tube = 0.1, .count = 2});
    step_to(calm, BIRTH + 1);

    assert_true(body_number(universe, 3).v_ring > body_number(calm, 3).v_ring + 0.01);
    assert_true(body_number(universe, 3).flags & BPT_BODY_HOT);
    assert_false(body_number(universe, 0).flags & BPT_BODY_HOT);
    assert_int_equal(bpt_universe_take_events(universe, &event, 1, NULL), 1);
    assert_true(event.kind == BPT_EVENT_SUPERNOVA && event.count == 2 && event.id == BPT_NO_ID);
    assert_true(ledger_of(universe).added == 0);
    bpt_universe_destroy(universe);
    bpt_universe_destroy(calm);
}

static void peers_agree_at_every_tick_whenever_and_in_whatever_order_they_hear(void **state)
{
    (void)state;
    enum { COUNT = 150, TICKS = 12 };
    bpt_command commands[COUNT], logs[2][COUNT];
    bpt_universe *early = universe_with(TINY), *late = universe_with(TINY);
    uint64_t dice = 0;
    for (int i = 0; i < COUNT; i++) {
        commands[i] = roll_command(&dice, early, 1);
        commands[i].tick = BIRTH + commands[i].tick % TICKS;
    }
    assert_ok(bpt_universe_submit(early, commands, COUNT));

    for (uint32_t tick = BIRTH; tick < BIRTH + TICKS; tick++) {
        step_to(early, tick);
        step_to(late, tick);
        for (int i = COUNT; i-- > 0;) {
            bpt_command heard = commands[i];
            if (heard.kind != BPT_COMMAND_PUSH) heard.speed = NAN;
            if (heard.tick == tick) assert_ok(bpt_universe_submit(late, &heard, 1));
        }
        assert_int_equal(bpt_universe_digest(early), bpt_universe_digest(late));
    }
    assert_int_equal(bpt_universe_commands(early, logs[0], COUNT), COUNT);
    assert_int_equal(bpt_universe_commands(late, logs[1], COUNT), COUNT);
    assert_memory_equal(logs[0], logs[1], sizeof logs[0]);
    assert_int_equal(finish(early), finish(late));
}

static void a_config_and_its_log_replay_to_the_same_digest(void **state)
{
    (void)state;
    bpt_universe *played = steered_universe(TINY, NULL), *replayed;
    assert_ok(bpt_universe_run(played, BPT_MILESTONE_RETURNED));
    const size_t count = bpt_universe_commands(played, NULL, 0);
    bpt_command *log = malloc(count * sizeof *log);
    bpt_universe_commands(played, log, count);

    assert_ok(bpt_universe_create(bpt_universe_config(played), NULL, &replayed));
    assert_ok(bpt_universe_submit(replayed, log, count));
    free(log);
    const uint64_t digest = finish(played);
    assert_int_equal(finish(replayed), digest);
    assert_int_not_equal(finish(universe_with(TINY)), digest);
}

static void one_bad_command_is_named_and_keeps_its_whole_batch_out(void **state)
{
    (void)state;
    enum { NOW = BIRTH + 2, END = BIRTH + 64 };
    static const struct {
        bpt_command command;
        const char *cause;
    } CASES[] = {
        {{NOW, BPT_COMMAND_KIND_COUNT, .ring = 0}, "kind"},
        {{BIRTH - 1, BPT_COMMAND_PUSH, .ring = 0}, "outside the life"},
        {{END, BPT_COMMAND_PUSH, .ring = 0}, "outside the life"},
        {{NOW, BPT_COMMAND_PUSH, .ring = NAN}, "ring"},
        {{NOW, BPT_COMMAND_PUSH, .tube = -INFINITY}, "tube"},
        {{NOW, BPT_COMMAND_PUSH, .radius = -1}, "radius"},
        {{NOW, BPT_COMMAND_PUSH, .speed = -17}, "speed"},
        {{NOW, BPT_COMMAND_PUSH, .v_ring = 12, .v_tube = 12}, "velocity"},
        {{NOW, BPT_COMMAND_SUPERNOVA, .count = 0}, "count"},
        {{NOW, BPT_COMMAND_ADD_BODY, .mass = 0}, "mass"},
        {{NOW, BPT_COMMAND_ADD_BODY, .mass = 1e7}, "mass"},
        {{NOW, BPT_COMMAND_ADD_GAS, .mass = 1, .metals = 2}, "metals"},
        {{NOW, BPT_COMMAND_ADD_GAS, .mass = 1, .green = 255}, "green"},
        {{NOW, BPT_COMMAND_ADD_WELL, .mass = 1}, "wells"},
    };
    bpt_universe *universe = universe_with(TINY " wells=false");
    step_to(universe, NOW);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const bpt_command batch[] = {{.tick = END - 1}, CASES[i].command};
        assert_refused(bpt_universe_submit(universe, batch, 2), BPT_ERROR_ARGUMENT, CASES[i].cause);
        assert_non_null(strstr(bpt_error_message(), "command 1"));
    }
    assert_refused(bpt_universe_submit(universe, &(bpt_command){.tick = NOW - 1}, 1),
                   BPT_ERROR_STATE, "has passed");
    assert_int_equal(bpt_universe_commands(universe, NULL, 0), 0);
    bpt_universe_destroy(universe);
}

static double seconds_to_submit_singly(uint32_t count)
{
    bpt_universe *universe = universe_with(TINY);
    uint64_t dice = 0;
    bpt_command command = roll_command(&dice, universe, 0);
    const clock_t began = clock();
    for (uint32_t i = 0; i < count; i++) {
        command.tick = BIRTH + roll_below(&dice, 64);
        assert_ok(bpt_universe_submit(universe, &command, 1));
    }
    assert_int_equal(bpt_universe_commands(universe, &command, 1), count);
    const double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    assert_int_equal(command.tick, BIRTH);
    bpt_universe_destroy(universe);
    return seconds;
}

/* In processor time, with room for page faults: a log kept sorted at each submit takes 900 times.
 */
static void thirty_times_the_commands_in_any_order_is_not_quadratic(void **state)
{
    (void)state;
    const double few = seconds_to_submit_singly(2000), many = seconds_to_submit_singly(60000);
    if (many > 250 * few) fail_msg("%g s against %g s", many, few);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_push_adds_its_velocity_and_its_outward_speed_within_its_radius),
        cmocka_unit_test(velocities_are_those_of_the_commands_tick_in_an_expanding_universe),
        cmocka_unit_test(gas_is_shared_evenly_and_brings_its_momentum_metals_and_colour),
        cmocka_unit_test(a_body_or_gas_with_no_taker_gets_the_next_id),
        cmocka_unit_test(a_well_is_awake_and_pulls_at_once),
        cmocka_unit_test(a_supernova_pushes_heats_and_is_reported),
        cmocka_unit_test(peers_agree_at_every_tick_whenever_and_in_whatever_order_they_hear),
        cmocka_unit_test(a_config_and_its_log_replay_to_the_same_digest),
        cmocka_unit_test(one_bad_command_is_named_and_keeps_its_whole_batch_out),
        cmocka_unit_test(thirty_times_the_commands_in_any_order_is_not_quadratic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
