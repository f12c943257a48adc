/* Stepping on another thread: the same result, and safe under every misuse. */
#include "hazards/trial.h"
#include "step/universe.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>

/* The linker sends the library's pthread_create here (rules.mk), so that it can be made to fail. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
static bool no_threads_left;
int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
int __wrap_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *context)
{
    return no_threads_left ? EAGAIN : __real_pthread_create(thread, attributes, start, context);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* A job system that holds a step in the middle of a tick for as long as it is shut. */
typedef struct gate {
    atomic_bool shut, reached;
} gate;

static void run_through_gate(void *user, uint32_t count, bpt_job *job, void *context)
{
    gate *gate = user;
    for (gate->reached = gate->shut; gate->shut;) sched_yield();
    for (uint32_t index = 0; index < count; index++) job(context, index);
}

static const char CONFIG[] = "model_level=4 life=12";
enum { HELD_TICK = BIRTH + 10 };

static bpt_universe *held_in_flight(gate *gate, uint32_t ticks)
{
    bpt_host host = host_of_threads(2);
    host.user = gate;
    host.parallel_for = run_through_gate;
    bpt_universe *universe = steered_universe(CONFIG, &host);
    assert_ok(bpt_universe_hold_events(universe, 4));
    step_to(universe, HELD_TICK);

    gate->shut = true;
    assert_ok(bpt_universe_launch(universe, ticks));
    while (!gate->reached) assert_int_equal(bpt_universe_poll(universe), BPT_FLIGHT_RUNNING);
    return universe;
}

static uint64_t plain_digest_at(uint32_t tick)
{
    bpt_universe *universe = steered_universe(CONFIG, NULL);
    step_to(universe, tick);
    const uint64_t digest = bpt_universe_digest(universe);
    bpt_universe_destroy(universe);
    return digest;
}

static void a_life_stepped_in_the_background_while_drawn_equals_the_plain_one(void **state)
{
    (void)state;
    const bpt_host host = host_of_threads(2);
    bpt_universe *universe = steered_universe(CONFIG, &host);
    bpt_point points[64];
    const bpt_buffers buffers = {sizeof buffers, .capacity.points = 64, .points = points};
    bpt_scene *scene;
    uint64_t dice = 0;
    assert_ok(bpt_scene_create(&host, &scene));

    while (bpt_universe_epoch(universe) != BPT_EPOCH_DISSIPATED) {
        const uint32_t captured = bpt_universe_tick(universe);
        assert_ok(bpt_scene_capture(scene, universe));
        assert_ok(bpt_universe_launch(universe, 1 + roll_below(&dice, 20)));
        do {
            bpt_frame frame = {.size = sizeof frame};
            assert_ok(bpt_scene_emit(scene, NULL, &buffers, &frame));
            assert_int_equal(frame.tick, captured);
            assert_in_range(bpt_universe_tick(universe), captured, captured + 20);
        } while (bpt_universe_poll(universe) == BPT_FLIGHT_RUNNING);
        assert_int_equal(bpt_universe_poll(universe), BPT_FLIGHT_LANDED);
        assert_ok(bpt_universe_wait(universe));
        assert_int_equal(bpt_universe_poll(universe), BPT_FLIGHT_NONE);
    }

    /* The thread's error reaches the caller, message and all. */
    assert_ok(bpt_universe_launch(universe, 1));
    assert_refused(bpt_universe_wait(universe), BPT_ERROR_STATE, "dissipated");
    assert_ok(bpt_universe_wait(universe));
    assert_int_equal(bpt_universe_digest(universe), plain_digest_at(last_tick(universe)));
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

#define assert_kept_out(call) assert_refused(call, BPT_ERROR_STATE, "in flight")

static void every_change_is_refused_during_a_step(void **state)
{
    (void)state;
    gate gate = {0};
    bpt_universe *universe = held_in_flight(&gate, 3);
    uint8_t bytes[64] = {0};

    assert_kept_out(bpt_universe_launch(universe, 1));
    assert_kept_out(bpt_universe_step(universe, 1));
    assert_kept_out(bpt_universe_run(universe, BPT_MILESTONE_RETURNED));
    assert_kept_out(bpt_universe_paint(universe, bytes, 1, 1));
    assert_kept_out(bpt_universe_set_field(universe, NULL, NULL, 4096));
    assert_kept_out(bpt_universe_set_bodies(universe, NULL, 0));
    assert_kept_out(bpt_universe_set_wells(universe, NULL, 0));
    assert_kept_out(bpt_universe_hold_events(universe, 1));
    assert_kept_out(bpt_universe_restore(universe, bytes, sizeof bytes));
    assert_int_equal(bpt_universe_tick(universe), HELD_TICK);
    assert_int_equal(bpt_universe_epoch(universe), BPT_EPOCH_EXPANDING);
    assert_int_equal(scale_of(universe).life_ticks, 12 * BPT_TICKS_PER_FLIP);

    gate.shut = false;
    assert_ok(bpt_universe_wait(universe));
    assert_int_equal(bpt_universe_digest(universe), plain_digest_at(HELD_TICK + 3));
    bpt_universe_destroy(universe);
}

enum { WAYS_TO_READ = 16 };

static uint64_t read_one_way(const bpt_universe *universe, int way)
{
    static uint8_t snapshot[1 << 22];
    bpt_universe *clone = NULL;
    bpt_scene *scene;
    looks seen = {0};
    float density;
    size_t count;
    switch (way) {
    case 0: return bpt_universe_digest(universe);
    case 1: return bpt_universe_module_digest(universe, BPT_MODULE_MATTER);
    case 2: return bpt_universe_snapshot_size(universe);
    case 3: return bpt_universe_bodies(universe, NULL, 0);
    case 4: return bpt_universe_lots(universe, NULL, 0);
    case 5: return bpt_universe_wells(universe, NULL, 0);
    case 6: return bpt_universe_galaxies(universe, NULL, 0);
    case 7: return bpt_universe_history(universe, NULL, 0);
    case 8: return bpt_universe_commands(universe, NULL, 0);
    case 9: return stats_of(universe).tick;
    case 10: return (uint64_t)(1e6 * ledger_of(universe).gas);
    case 11:
        assert_ok(bpt_universe_density(universe, &density, 1, 1));
        return (uint64_t)(1e6 * density);
    case 12: assert_ok(bpt_universe_bodies_near(universe, 0, 0, 9, NULL, 0, &count)); return count;
    case 13:
        assert_ok(bpt_universe_snapshot(universe, snapshot, sizeof snapshot));
        return forge_get(snapshot + FORGE_CHECKSUM, 8);
    case 14: assert_ok(bpt_universe_clone(universe, NULL, &clone)); return finish(clone);
    default:
        assert_ok(bpt_scene_create(NULL, &scene));
        assert_ok(bpt_scene_capture(scene, universe));
        look_at_frame(&seen, scene);
        bpt_scene_destroy(scene);
        return seen.hash;
    }
}

static void every_read_lets_the_step_end_first(void **state)
{
    (void)state;
    bpt_universe *flown = steered_universe(CONFIG, NULL), *plain = steered_universe(CONFIG, NULL);
    step_to(flown, BIRTH);
    for (int way = 0; way < WAYS_TO_READ; way++) {
        step_to(plain, bpt_universe_tick(flown) + 3);
        assert_ok(bpt_universe_launch(flown, 3));
        const uint64_t read = read_one_way(flown, way);
        assert_int_equal(bpt_universe_poll(flown), BPT_FLIGHT_LANDED);
        assert_int_equal(read, read_one_way(plain, way));
        assert_ok(bpt_universe_wait(flown));
    }
    assert_int_equal(finish(flown), finish(plain));
}

/* The step is held in the middle of a tick, so a call that waited for it would never return. */
static void commands_and_events_pass_during_a_step(void **state)
{
    (void)state;
    gate gate = {0};
    bpt_universe *flown = held_in_flight(&gate, 3), *plain = steered_universe(CONFIG, NULL);
    bpt_command command = {.tick = HELD_TICK, .kind = BPT_COMMAND_ADD_BODY, .mass = 9};
    assert_refused(bpt_universe_submit(flown, &command, 1), BPT_ERROR_STATE, "has passed");
    command.tick++;
    assert_ok(bpt_universe_submit(flown, &command, 1));
    assert_ok(bpt_universe_submit(plain, &command, 1));

    bpt_event event;
    assert_int_equal(bpt_universe_take_events(flown, &event, 1, NULL), 1);
    assert_int_equal(event.tick, DATA_NOVA);

    gate.shut = false;
    assert_ok(bpt_universe_wait(flown));
    assert_int_equal(finish(flown), finish(plain));
}

static void *step_and_read(void *context)
{
    static uint8_t snapshot[1 << 22];
    bpt_universe *universe = context;
    if (bpt_universe_snapshot(universe, snapshot, sizeof snapshot) == BPT_OK &&
        bpt_universe_run(universe, BPT_MILESTONE_SPACETIME) == BPT_OK &&
        bpt_universe_digest(universe) != 0)
        (void)bpt_universe_run(universe, BPT_MILESTONE_DISSIPATED);
    return NULL;
}

/* Whatever the timing, a command is either refused or acts at its tick, and no event is lost. */
static void a_host_that_races_the_step_gets_the_run_of_its_log(void **state)
{
    (void)state;
    enum { MOST_EVENTS = 1 << 18, MOST_COMMANDS = 200 };
    bpt_universe *raced = universe_with(CONFIG), *replay = universe_with(CONFIG);
    bpt_event *taken = calloc(MOST_EVENTS, sizeof *taken), *all = calloc(MOST_EVENTS, sizeof *all);
    assert_ok(bpt_universe_hold_events(raced, MOST_EVENTS));
    assert_ok(bpt_universe_hold_events(replay, MOST_EVENTS));

    pthread_t stepper;
    size_t count = 0;
    uint64_t dice = 0;
    assert_int_equal(pthread_create(&stepper, NULL, step_and_read, raced), 0);
    for (uint32_t sent = 0; bpt_universe_epoch(raced) != BPT_EPOCH_DISSIPATED; sched_yield()) {
        bpt_command command = roll_command(&dice, replay, 0);
        command.tick = bpt_universe_tick(raced) + roll_below(&dice, 3);
        if (sent < MOST_COMMANDS && bpt_universe_submit(raced, &command, 1) == BPT_OK) {
            assert_ok(bpt_universe_submit(replay, &command, 1));
            sent++;
        }
        count += bpt_universe_take_events(raced, taken + count, MOST_EVENTS - count, NULL);
    }
    pthread_join(stepper, NULL);
    count += bpt_universe_take_events(raced, taken + count, MOST_EVENTS - count, NULL);

    step_to(replay, last_tick(replay));
    assert_int_equal(bpt_universe_take_events(replay, all, MOST_EVENTS, NULL), count);
    assert_memory_equal(taken, all, count * sizeof *all);
    assert_int_equal(finish(raced), finish(replay));
    free(taken);
    free(all);
}

static void *read_the_digest(void *context)
{
    (void)bpt_universe_digest(context);
    return NULL;
}

/* Opens the gate once the cancel has been asked for, which a host could not see. */
static void *open_on_cancel(void *context)
{
    const bpt_universe *universe = context;
    while (!atomic_load(&universe->flight.cancelled)) sched_yield();
    ((gate *)universe->workers.host.user)->shut = false;
    return NULL;
}

static void cancel_stops_at_the_end_of_the_tick_even_while_a_read_waits(void **state)
{
    (void)state;
    gate gate = {0};
    bpt_universe *universe = held_in_flight(&gate, UINT32_MAX);
    pthread_t keeper, reader;
    assert_int_equal(pthread_create(&reader, NULL, read_the_digest, universe), 0);
    assert_int_equal(pthread_create(&keeper, NULL, open_on_cancel, universe), 0);
    assert_ok(bpt_universe_cancel(universe));
    pthread_join(keeper, NULL);
    pthread_join(reader, NULL);
    assert_int_equal(bpt_universe_tick(universe), HELD_TICK + 1);
    assert_int_equal(bpt_universe_digest(universe), plain_digest_at(HELD_TICK + 1));

    /* A cancel with nothing in flight does not touch the next step. */
    assert_ok(bpt_universe_cancel(universe));
    assert_ok(bpt_universe_launch(universe, UINT32_MAX));
    assert_ok(bpt_universe_wait(universe));
    assert_int_equal(bpt_universe_digest(universe), plain_digest_at(last_tick(universe)));
    bpt_universe_destroy(universe);
}

static void destroying_a_universe_in_flight_leaves_nothing_behind(void **state)
{
    (void)state;
    purse purse = {0};
    const bpt_host host = host_of_purse(&purse, 2);
    bpt_universe *universe = steered_universe(CONFIG, &host);
    assert_ok(bpt_universe_launch(universe, UINT32_MAX));
    while (bpt_universe_tick(universe) < BIRTH) sched_yield();
    bpt_universe_destroy(universe);
    assert_int_equal(purse.blocks, 0);
}

static void where_no_thread_can_start_the_caller_steps(void **state)
{
    (void)state;
    const bpt_host host = host_of_threads(3);
    no_threads_left = true;
    bpt_universe *universe = steered_universe(CONFIG, &host);
    assert_ok(bpt_universe_launch(universe, HELD_TICK));
    no_threads_left = false;

    assert_int_equal(bpt_universe_poll(universe), BPT_FLIGHT_LANDED);
    assert_ok(bpt_universe_wait(universe));
    assert_int_equal(bpt_universe_digest(universe), plain_digest_at(HELD_TICK));
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_life_stepped_in_the_background_while_drawn_equals_the_plain_one),
        cmocka_unit_test(every_change_is_refused_during_a_step),
        cmocka_unit_test(every_read_lets_the_step_end_first),
        cmocka_unit_test(commands_and_events_pass_during_a_step),
        cmocka_unit_test(a_host_that_races_the_step_gets_the_run_of_its_log),
        cmocka_unit_test(cancel_stops_at_the_end_of_the_tick_even_while_a_read_waits),
        cmocka_unit_test(destroying_a_universe_in_flight_leaves_nothing_behind),
        cmocka_unit_test(where_no_thread_can_start_the_caller_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
