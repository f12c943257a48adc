/* Running out of memory at any point, and the stated limits, which are met before any is taken. */
#include "hazards/trial.h"

#include <stdio.h>

/* One go through everything that allocates, with one allocation refused. */
typedef struct outing {
    purse purse;
    bpt_host host;
    int refusals;
} outing;

static bool was_refused(outing *outing, bpt_status status)
{
    if (status == BPT_OK) return false;
    assert_refused(status, BPT_ERROR_MEMORY, "memory");
    assert_int_equal(++outing->refusals, 1);
    return true;
}

/* A refused call must leave everything fit for the same call to be made again. */
#define INSIST(outing, call)                                                                       \
    do {                                                                                           \
    } while (was_refused(outing, call))

/* ...and a refused call on a universe must leave its digest as it was. */
#define INSIST_ON(outing, universe, call)                                                          \
    for (const uint64_t before = bpt_universe_digest(universe); was_refused(outing, call);)        \
    assert_int_equal(bpt_universe_digest(universe), before)

static bpt_status step_in_background(bpt_universe *universe)
{
    assert_ok(bpt_universe_launch(universe, 1));
    return bpt_universe_wait(universe);
}

static void give_inputs(outing *outing, bpt_universe *universe)
{
    enum { CELLS = 32 * 32, CROWD = 600 };
    static const uint8_t PAINTING[] = {0, 200, 90, 255};
    float amount[CELLS];
    for (int cell = 0; cell < CELLS; cell++) amount[cell] = (float)(1 + cell % 3);
    INSIST_ON(outing, universe, bpt_universe_hold_events(universe, 100));
    INSIST_ON(outing, universe, bpt_universe_paint(universe, PAINTING, 1, 1));
    INSIST_ON(outing, universe, bpt_universe_set_field(universe, NULL, amount, CELLS));

    /* Enough newcomers to outgrow whatever room there is. */
    static bpt_command commands[CROWD];
    for (uint32_t i = 0; i < CROWD; i++)
        commands[i] = (bpt_command){.tick = BIRTH + 1 + i % 3,
                                    .kind = BPT_COMMAND_ADD_GAS + i / 3 % 3,
                                    .ring = i * 0.618,
                                    .tube = i * 0.01,
                                    .mass = 2};
    INSIST_ON(outing, universe, bpt_universe_submit(universe, commands, 5));
    INSIST_ON(outing, universe, bpt_universe_submit(universe, commands, CROWD));
}

static void replace_contents(outing *outing, bpt_universe *universe)
{
    enum { BODIES = 2000, WELLS = 700 };
    static bpt_body bodies[BODIES];
    static bpt_well wells[WELLS];
    for (int i = 0; i < BODIES; i++)
        bodies[i] = (bpt_body){.ring = i * 0.618, .tube = i * 0.0005, .mass = 1};
    for (int i = 0; i < WELLS; i++)
        wells[i] = (bpt_well){.ring = i * 0.618, .tube = i * 0.001, .mass = 0.1};
    INSIST_ON(outing, universe, bpt_universe_set_bodies(universe, bodies, BODIES));
    INSIST_ON(outing, universe, bpt_universe_set_wells(universe, wells, WELLS));
}

/* Hands a universe on through every kind of copy, and returns the last. */
static bpt_universe *hand_on(outing *outing, bpt_universe *universe, const char *path)
{
    bpt_universe *clone, *loaded, *same, *other;
    INSIST(outing, bpt_universe_clone(universe, NULL, &clone));
    assert_ok(bpt_universe_save(clone, path));
    INSIST(outing, bpt_universe_load(path, &outing->host, &loaded));
    const forgery snapshot = snapshot_of(loaded);

    bpt_config *config;
    INSIST(outing, bpt_config_create(&outing->host, &config));
    bpt_config_assign(config, bpt_universe_config(universe));
    INSIST(outing, bpt_universe_create(config, &outing->host, &same));
    assert_ok(bpt_config_set(config, "seed", "5"));
    INSIST(outing, bpt_universe_create(config, &outing->host, &other));
    step_to(same, DATA_NOVA);
    INSIST_ON(outing, same, bpt_universe_restore(same, snapshot.bytes, snapshot.size));

    assert_ok(bpt_universe_snapshot(same, snapshot.bytes + 1, snapshot.size));
    INSIST_ON(outing, other, bpt_universe_restore(other, snapshot.bytes + 1, snapshot.size));

    free(snapshot.bytes);
    bpt_config_destroy(config);
    bpt_universe_destroy(universe);
    bpt_universe_destroy(clone);
    bpt_universe_destroy(loaded);
    bpt_universe_destroy(same);
    return other;
}

static uint64_t go_out(outing *outing, const char *path)
{
    outing->host = host_of_purse(&outing->purse, 2);
    bpt_universe *model = universe_with(TINY " bodies=100 life=4"), *universe;
    bpt_scene *scene;
    INSIST(outing, bpt_universe_create(bpt_universe_config(model), &outing->host, &universe));
    INSIST(outing, bpt_scene_create(&outing->host, &scene));
    bpt_universe_destroy(model);

    give_inputs(outing, universe);
    INSIST(outing, bpt_universe_run(universe, BPT_MILESTONE_PHYSICAL_NOVA));
    INSIST(outing, bpt_scene_capture(scene, universe));
    for (int tick = 0; tick < 5; tick++) INSIST_ON(outing, universe, step_in_background(universe));
    replace_contents(outing, universe);
    for (int tick = 0; tick < 5; tick++)
        INSIST_ON(outing, universe, bpt_universe_step(universe, 1));
    INSIST(outing, bpt_scene_capture(scene, universe));
    INSIST(outing, bpt_universe_density(universe, &(float){0}, 1, 1));

    universe = hand_on(outing, universe, path);
    INSIST(outing, bpt_universe_run(universe, BPT_MILESTONE_RETURNED));
    const uint64_t digest = bpt_universe_digest(universe);
    bpt_universe_destroy(universe);
    bpt_scene_destroy(scene);
    assert_int_equal(outing->purse.blocks, 0);
    return digest;
}

static void failing_each_allocation_in_turn_gives_an_error_no_leak_and_the_same_end(void **folder)
{
    char path[256];
    (void)snprintf(path, sizeof path, "%s/handed-on.bpt", (const char *)*folder);
    outing easy = {0};
    const uint64_t expected = go_out(&easy, path);
    assert_true(easy.purse.calls > 50);

    for (long call = 1; call <= easy.purse.calls; call++) {
        outing hard = {.purse.refused_call = call};
        assert_int_equal(go_out(&hard, path), expected);
        assert_int_equal(hard.refusals, 1);
    }
}

static void a_frame_a_digest_a_snapshot_and_a_rollback_allocate_nothing(void **state)
{
    (void)state;
    purse purse = {0};
    const bpt_host host = host_of_purse(&purse, 2);
    bpt_universe *universe = steered_universe(TINY, &host);
    bpt_scene *scene;
    assert_ok(bpt_scene_create(&host, &scene));

    for (uint32_t tick = 0; tick + 3 <= last_tick(universe); tick += 29) {
        step_to(universe, tick);
        assert_ok(bpt_scene_capture(scene, universe));
        long calls = purse.calls;
        looks looks = {0};
        look_at_frame(&looks, scene);
        assert_null(looks.fault);
        const uint64_t digest = bpt_universe_digest(universe);
        const forgery snapshot = snapshot_of(universe);
        assert_int_equal(purse.calls, calls);

        step_to(universe, tick + 3);
        calls = purse.calls;
        assert_ok(bpt_universe_restore(universe, snapshot.bytes, snapshot.size));
        assert_int_equal(purse.calls, calls);
        assert_int_equal(bpt_universe_digest(universe), digest);
        free(snapshot.bytes);
    }
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

static void the_estimate_covers_the_peak_of_a_run_and_is_near_it(void **state)
{
    (void)state;
    static const char *const CONFIGS[] = {TINY,
                                          "model_level=4",
                                          "model_level=3 bodies=20000",
                                          "model_level=5 bodies=1000",
                                          "model_level=5 bodies=100",
                                          "model_level=3 span=2 level=10",
                                          "model_level=3 star_budget=1e6",
                                          "model_level=4 sound_speed=1e-5",
                                          "model_level=4 ripple_rms=40",
                                          "model_level=4 stars=false wells=false skin=flat"};
    for (size_t i = 0; i < COUNT_OF(CONFIGS); i++) {
        purse purse = {0};
        const bpt_host host = host_of_purse(&purse, 1 + i % 3);
        bpt_universe *universe = universe_on(&host, CONFIGS[i]);
        const long calls = purse.calls;
        uint64_t estimate;
        assert_ok(bpt_config_estimate_memory(bpt_universe_config(universe), &host, &estimate));
        assert_int_equal(purse.calls, calls);

        finish(universe);
        if (purse.peak > estimate || estimate > 2 * purse.peak)
            fail_msg("%s: a peak of %zu, estimated at %zu", CONFIGS[i], (size_t)purse.peak,
                     (size_t)estimate);
    }
}

static void a_command_that_adds_a_body_hardly_raises_the_peak(void **state)
{
    (void)state;
    purse purse = {0};
    const bpt_host host = host_of_purse(&purse, 1);
    bpt_universe *universe = universe_on(&host, "");
    const double created = (double)purse.peak;
    const bpt_command gas = {.tick = BIRTH, .kind = BPT_COMMAND_ADD_GAS, .mass = 1};
    assert_ok(bpt_universe_submit(universe, &gas, 1));
    step_to(universe, BIRTH + 1);
    assert_between((double)purse.peak / created, 1, 1.1);
    bpt_universe_destroy(universe);
}

/* Each input is one item long, so a call that looked before it refused would overrun. */
static void input_past_a_limit_is_refused_before_it_is_read_or_given_memory(void **state)
{
    (void)state;
    static const uint8_t PIXEL[4];
    static const bpt_body BODY;
    static const bpt_well WELL;
    static const bpt_command COMMAND;
    purse purse = {0};
    const bpt_host host = host_of_purse(&purse, 1);
    bpt_universe *young = universe_on(&host, TINY), *living = universe_on(&host, TINY);
    bpt_config *config;
    assert_ok(bpt_config_create(&host, &config));
    step_to(living, BIRTH);
    const long calls = purse.calls;

    assert_refused(bpt_universe_paint(young, PIXEL, BPT_MAX_PAINTING_SIDE + 1, 9), BPT_ERROR_LIMIT,
                   "16384");
    assert_refused(bpt_universe_set_bodies(living, &BODY, BPT_MAX_BODIES + 1), BPT_ERROR_LIMIT,
                   "33554432");
    assert_refused(bpt_universe_set_wells(living, &WELL, BPT_MAX_WELLS + 1), BPT_ERROR_LIMIT,
                   "1048576");
    assert_refused(bpt_universe_submit(living, &COMMAND, BPT_MAX_COMMANDS + 1), BPT_ERROR_LIMIT,
                   "1048576");

    for (uint32_t i = 0; i < bpt_parameter_count(); i++) {
        const bpt_parameter *parameter = bpt_parameter_at(i);
        assert_int_not_equal(bpt_config_set_number(config, parameter->name, 2 * parameter->maximum),
                             BPT_OK);
        assert_non_null(strstr(bpt_error_message(), parameter->name));
    }
    assert_int_equal(purse.calls, calls);
    bpt_config_destroy(config);
    bpt_universe_destroy(young);
    bpt_universe_destroy(living);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            failing_each_allocation_in_turn_gives_an_error_no_leak_and_the_same_end, make_folder,
            remove_folder),
        cmocka_unit_test(a_frame_a_digest_a_snapshot_and_a_rollback_allocate_nothing),
        cmocka_unit_test(the_estimate_covers_the_peak_of_a_run_and_is_near_it),
        cmocka_unit_test(a_command_that_adds_a_body_hardly_raises_the_peak),
        cmocka_unit_test(input_past_a_limit_is_refused_before_it_is_read_or_given_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
