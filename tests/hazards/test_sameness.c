/* One config with its inputs gives one digest, however it is run; and other inputs give another. */
#include "hazards/trial.h"

#include <fenv.h>

/* Between them: both skins, few and many bodies a cell, a ragged last vector, many bands. */
static const char *const CONFIGS[] = {
    TINY " bodies=5003 hole=0.5",
    "model_level=4 seed=2",
    "model_level=4 skin=flat bodies=1500 star_budget=200000",
    TINY " span=4 expansion=false gravity=0.02 life=5",
};

/* Folds the digest at every milestone into one number, and destroys the universe. */
static uint64_t whole_story(bpt_universe *universe)
{
    uint64_t story = 0;
    for (bpt_milestone milestone = 0; milestone < BPT_MILESTONE_COUNT; milestone++) {
        assert_ok(bpt_universe_run(universe, milestone));
        story = story * 3 + bpt_universe_digest(universe);
    }
    bpt_universe_destroy(universe);
    return story;
}

static void one_two_and_five_threads_at_every_width_give_one_digest(void **state)
{
    (void)state;
    static const uint32_t THREADS[] = {1, 2, 5};
    for (size_t config = 0; config < COUNT_OF(CONFIGS); config++) {
        const uint64_t expected = whole_story(steered_universe(CONFIGS[config], NULL));
        for (uint32_t variant = 1; variant < 3 * COUNT_OF(THREADS); variant++) {
            bpt_host host = host_of_threads(THREADS[variant / 3]);
            host.max_lanes = 16 >> variant % 3;
            assert_int_equal(whole_story(steered_universe(CONFIGS[config], &host)), expected);
        }
    }
}

/* The library's pool wakes no more threads than there are cores, so this is the harder case. */
static void five_jobs_at_once_give_that_digest_too(void **state)
{
    (void)state;
    const bpt_host host = host_of_eager_jobs(5);
    assert_int_equal(whole_story(steered_universe(CONFIGS[0], &host)),
                     whole_story(steered_universe(CONFIGS[0], NULL)));
}

static void random_slices_with_reading_and_drawing_give_the_digest_of_one_call(void **state)
{
    (void)state;
    bpt_scene *scene;
    bpt_event events[4];
    uint64_t dice = 0;
    assert_ok(bpt_scene_create(NULL, &scene));

    for (size_t config = 0; config < COUNT_OF(CONFIGS); config++) {
        bpt_universe *sliced = steered_universe(CONFIGS[config], NULL);
        bpt_universe *whole = steered_universe(CONFIGS[config], NULL);
        const uint32_t returned = bpt_universe_milestone_tick(sliced, BPT_MILESTONE_RETURNED);
        assert_ok(bpt_universe_hold_events(sliced, 10));

        while (bpt_universe_tick(sliced) < returned) {
            assert_ok(bpt_universe_step(sliced, roll_below(&dice, 14)));
            looks_of(sliced, scene);
            bpt_universe_take_events(sliced, events, COUNT_OF(events), NULL);
            free(snapshot_of(sliced).bytes);
        }
        step_to(whole, bpt_universe_tick(sliced));
        assert_int_equal(bpt_universe_digest(sliced), bpt_universe_digest(whole));
        assert_int_equal(looks_of(sliced, scene), looks_of(whole, scene));
        assert_int_equal(finish(sliced), finish(whole));
    }
    bpt_scene_destroy(scene);
}

/* ---- The host's float mode */

static void flush_subnormals(void)
{
#if defined(__x86_64__)
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#elif defined(__aarch64__)
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(control | 1 << 24));
#endif
}

/* Tells the modes apart by what arithmetic does, since the library sets the register itself. */
static uint64_t mode_in_effect(void)
{
    volatile float one = 1, tiny = 0x1p-126F, crumb = 0x1.8p-24F;
    return (uint64_t)(tiny / 2 == 0) | (uint64_t)(one + crumb > one) << 1 |
           (uint64_t)(-one - crumb < -one) << 2;
}

/* Goes through every kind of call in the present mode, which must hold after each. */
static uint64_t story_in_this_mode(const bpt_host *host, const bpt_command *commands, size_t count)
{
    const uint64_t mode = mode_in_effect();
    uint64_t story = 0;
    bpt_scene *scene;
    bpt_universe *universe = universe_on(host, TINY " hole=0.3 well_share=0.0021");
    assert_ok(bpt_scene_create(host, &scene));
    assert_ok(bpt_universe_submit(universe, commands, count));

    while (bpt_universe_epoch(universe) != BPT_EPOCH_DISSIPATED) {
        const forgery snapshot = snapshot_of(universe);
        assert_ok(bpt_universe_restore(universe, snapshot.bytes, snapshot.size));
        free(snapshot.bytes);
        assert_ok(bpt_universe_launch(universe, 9));
        assert_ok(bpt_universe_wait(universe));
        (void)bpt_universe_step(universe, 14);
        story = story * 3 + bpt_universe_digest(universe) + looks_of(universe, scene);
        assert_int_equal(mode_in_effect(), mode);
    }
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
    return story;
}

static void the_hosts_float_mode_changes_nothing_and_is_kept(void **state)
{
    (void)state;
    static const int ROUNDINGS[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    bpt_command commands[20];
    uint64_t dice = 0;
    bpt_universe *model = steered_universe(TINY, NULL);
    for (size_t i = 0; i < COUNT_OF(commands); i++) commands[i] = roll_command(&dice, model, 1);
    commands[0].ring = 0x1p-1070;
    commands[1].tube = -0.0;
    bpt_universe_destroy(model);

    fenv_t usual;
    fegetenv(&usual);
    const uint64_t usual_mode = mode_in_effect();
    const uint64_t expected = story_in_this_mode(NULL, commands, COUNT_OF(commands));
    for (size_t i = 0; i < COUNT_OF(ROUNDINGS); i++) {
        /* New threads inherit the mode, the host's jobs among them. */
        const bpt_host host = i == 1 ? host_of_eager_jobs(2) : host_of_threads(2);
        fesetround(ROUNDINGS[i]);
        if (i % 2 == 0) flush_subnormals();
        const uint64_t mode = mode_in_effect();
        const uint64_t story = story_in_this_mode(&host, commands, COUNT_OF(commands));
        fesetenv(&usual);
        assert_int_not_equal(mode, usual_mode);
        assert_int_equal(story, expected);
    }
}

/* ---- What the digest tells apart */

/* One bit for each module in which two universes differ. */
static unsigned differences(const bpt_universe *a, const bpt_universe *b)
{
    unsigned modules = 0;
    for (bpt_module module = 0; module < BPT_MODULE_COUNT; module++)
        if (bpt_universe_module_digest(a, module) != bpt_universe_module_digest(b, module))
            modules |= 1U << module;
    assert_int_equal(modules != 0, bpt_universe_digest(a) != bpt_universe_digest(b));
    return modules;
}

static void module_digests_show_where_two_peers_first_part(void **state)
{
    (void)state;
    bpt_universe *a = universe_with(TINY), *b = universe_with(TINY);
    const bpt_command nudge = {.tick = BIRTH, .kind = BPT_COMMAND_PUSH, .radius = 2, .speed = 0.01};
    assert_ok(bpt_universe_submit(b, &nudge, 1));
    step_to(a, BIRTH);
    step_to(b, BIRTH);
    assert_int_equal(differences(a, b), 0);

    step_to(a, BIRTH + 1);
    step_to(b, BIRTH + 1);
    const unsigned expected = 1U << BPT_MODULE_COMMANDS | 1U << BPT_MODULE_MATTER;
    assert_int_equal(differences(a, b) & ~(1U << BPT_MODULE_STARS), expected);
    bpt_universe_destroy(a);
    bpt_universe_destroy(b);
}

static void a_painting_a_tick_and_a_parameter_each_show_in_their_own_module(void **state)
{
    (void)state;
    static const uint8_t RED[] = {255, 0, 0, 255};
    bpt_universe *plain = universe_with(TINY);
    bpt_universe *others[] = {universe_with(TINY), universe_with(TINY),
                              universe_with(TINY " cooling_rate=3"),
                              universe_with(TINY " bodies=1024 life=16")};
    assert_ok(bpt_universe_paint(others[0], RED, 1, 1));
    step_to(others[1], 1);

    /* The last one only spells out two defaults. */
    const unsigned expected[] = {1U << BPT_MODULE_NOVA, 1U << BPT_MODULE_STEP,
                                 1U << BPT_MODULE_CONFIG, 0};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(differences(plain, others[i]), expected[i]);
        bpt_universe_destroy(others[i]);
    }
    assert_string_equal(bpt_module_name(BPT_MODULE_MATTER), "matter");
    assert_null(bpt_module_name(BPT_MODULE_COUNT));
    assert_int_equal(bpt_universe_module_digest(plain, BPT_MODULE_COUNT), 0);
    bpt_universe_destroy(plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_two_and_five_threads_at_every_width_give_one_digest),
        cmocka_unit_test(five_jobs_at_once_give_that_digest_too),
        cmocka_unit_test(random_slices_with_reading_and_drawing_give_the_digest_of_one_call),
        cmocka_unit_test(the_hosts_float_mode_changes_nothing_and_is_kept),
        cmocka_unit_test(module_digests_show_where_two_peers_first_part),
        cmocka_unit_test(a_painting_a_tick_and_a_parameter_each_show_in_their_own_module),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
