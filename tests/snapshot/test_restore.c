/* A snapshot or a clone from any tick goes on as its original did. */
#include "hazards/trial.h"
#include "snapshot/format.h"
#include "snapshot/stored_config.h"

enum { MOST_TICKS = 512, TICKS_FOLLOWED = BPT_TICKS_PER_FLIP + 1 };

/* One run, as it stood at each tick. */
typedef struct record {
    uint32_t last;
    forgery snapshots[MOST_TICKS];
    uint64_t digests[MOST_TICKS], looks[MOST_TICKS];
} record;

static int record_a_run(void **state)
{
    record *run = *state = calloc(1, sizeof *run);
    bpt_universe *universe = steered_universe(TINY, NULL);
    run->last = last_tick(universe);
    assert_true(run->last < MOST_TICKS);
    for (uint32_t tick = 0; tick <= run->last; tick++) {
        step_to(universe, tick);
        run->snapshots[tick] = snapshot_of(universe);
        run->digests[tick] = bpt_universe_digest(universe);
        run->looks[tick] = looks_of(universe, NULL);
    }
    bpt_universe_destroy(universe);
    return 0;
}

static int forget_the_run(void **state)
{
    record *run = *state;
    for (uint32_t tick = 0; tick <= run->last; tick++) free(run->snapshots[tick].bytes);
    free(run);
    return 0;
}

static void restore_tick(bpt_universe *universe, const record *run, uint32_t tick)
{
    assert_ok(
        bpt_universe_restore(universe, run->snapshots[tick].bytes, run->snapshots[tick].size));
}

static void assert_on_track(const bpt_universe *universe, const record *run)
{
    const uint32_t tick = bpt_universe_tick(universe);
    if (bpt_universe_digest(universe) != run->digests[tick]) fail_msg("the digest at %u", tick);
    if (looks_of(universe, NULL) != run->looks[tick]) fail_msg("the readings at %u", tick);
}

/* The jumps go both ways, so whatever one tick leaves behind meets every other epoch. */
static void every_tick_restores_over_any_other_and_goes_on(void **state)
{
    const record *run = *state;
    enum { PRIME_STRIDE = 193 };
    bpt_universe *universe = universe_with(TINY);
    for (uint32_t i = 0; i <= run->last; i++) {
        const uint32_t tick = i * PRIME_STRIDE % (run->last + 1);
        restore_tick(universe, run, tick);
        assert_int_equal(bpt_universe_tick(universe), tick);
        assert_on_track(universe, run);
        step_to(universe, tick + TICKS_FOLLOWED < run->last ? tick + TICKS_FOLLOWED : run->last);
        assert_on_track(universe, run);
    }
    bpt_universe_destroy(universe);
}

static void new_universes_from_each_side_of_each_milestone_reach_the_same_end(void **state)
{
    const record *run = *state;
    bpt_universe *clock = universe_with(TINY);
    for (bpt_milestone milestone = 0; milestone < BPT_MILESTONE_COUNT; milestone++) {
        const uint32_t at = bpt_universe_milestone_tick(clock, milestone);
        for (uint32_t tick = at - 1; tick <= at + 1 && tick <= run->last; tick++) {
            const forgery snapshot = run->snapshots[tick];
            bpt_universe *loaded, *clone;
            assert_ok(bpt_universe_from_snapshot(snapshot.bytes, snapshot.size, NULL, &loaded));
            assert_on_track(loaded, run);
            assert_ok(bpt_universe_clone(loaded, NULL, &clone));
            assert_int_equal(finish(loaded), run->digests[run->last]);
            assert_on_track(clone, run);
            assert_int_equal(finish(clone), run->digests[run->last]);
        }
    }
    bpt_universe_destroy(clock);
}

static void a_restored_universe_draws_the_same_frames(void **state)
{
    const record *run = *state;
    bpt_scene *scene;
    bpt_universe *lived = steered_universe(TINY, NULL), *restored = universe_with(TINY);
    assert_ok(bpt_scene_create(NULL, &scene));
    for (uint32_t tick = 0; tick <= run->last; tick += 13) {
        step_to(lived, tick);
        restore_tick(restored, run, run->last - tick);
        restore_tick(restored, run, tick);
        assert_int_equal(looks_of(restored, scene), looks_of(lived, scene));
    }
    bpt_scene_destroy(scene);
    bpt_universe_destroy(lived);
    bpt_universe_destroy(restored);
}

static void a_snapshots_bytes_depend_on_the_state_alone(void **state)
{
    const record *run = *state;
    purse purse = {0};
    bpt_host host = host_of_purse(&purse, 3);
    host.max_lanes = 4;
    bpt_universe *universe = universe_on(&host, TINY);
    restore_tick(universe, run, BIRTH + 50);
    restore_tick(universe, run, BIRTH + 10);
    step_to(universe, BIRTH + 30);

    const forgery snapshot = snapshot_of(universe), expected = run->snapshots[BIRTH + 30];
    assert_int_equal(snapshot.size, expected.size);
    assert_memory_equal(snapshot.bytes, expected.bytes, expected.size);
    free(snapshot.bytes);
    bpt_universe_destroy(universe);
}

static void restoring_another_config_keeps_the_handle_and_its_event_buffer(void **state)
{
    const record *run = *state;
    bpt_event event;
    bpt_universe *universe = steered_universe("model_level=4 skin=flat seed=9", NULL);
    assert_ok(bpt_universe_hold_events(universe, 1));
    step_to(universe, BIRTH + 5);

    restore_tick(universe, run, BIRTH - 1);
    assert_on_track(universe, run);
    assert_int_equal(bpt_universe_take_events(universe, &event, 1, NULL), 0);
    step_to(universe, BIRTH);
    assert_int_equal(bpt_universe_take_events(universe, &event, 1, NULL), 1);
    assert_int_equal(event.tick, BIRTH);
    assert_int_equal(finish(universe), run->digests[run->last]);
}

static void events_that_a_restore_or_a_resize_drops_are_counted(void **state)
{
    const record *run = *state;
    static const char *const CONFIGS[] = {TINY, TINY " seed=5"};
    for (size_t i = 0; i < COUNT_OF(CONFIGS); i++) {
        bpt_universe *universe = universe_with(CONFIGS[i]);
        uint64_t dropped;
        assert_ok(bpt_universe_hold_events(universe, 1));
        step_to(universe, BIRTH); /* Two milestones: one is held, and one finds no room. */
        restore_tick(universe, run, BIRTH - 1);
        assert_int_equal(bpt_universe_take_events(universe, NULL, 0, &dropped), 0);
        assert_int_equal(dropped, 2);

        step_to(universe, BIRTH);
        assert_ok(bpt_universe_hold_events(universe, 5));
        assert_int_equal(bpt_universe_take_events(universe, NULL, 0, &dropped), 0);
        assert_int_equal(dropped, 1);
        bpt_universe_destroy(universe);
    }
}

static void a_painting_a_field_and_a_hosts_own_bodies_are_restored(void **state)
{
    (void)state;
    static const uint8_t PAINTING[] = {255, 0, 0, 255, 0, 0, 255, 100};
    float amount[32 * 32];
    for (size_t cell = 0; cell < COUNT_OF(amount); cell++) amount[cell] = (float)(cell % 5);
    const bpt_body bodies[] = {{.mass = 300, .ring = 0.1},
                               {.mass = 200, .ring = 0.11, .v_tube = 1}};

    for (int input = 0; input < 3; input++) {
        bpt_universe *given = steered_universe(TINY, NULL), *other = steered_universe(TINY, NULL);
        step_to(given, input == 0 ? 10 : input == 1 ? BIRTH - 3 : BIRTH + 30);
        step_to(other, BIRTH - 1);
        if (input == 0) assert_ok(bpt_universe_paint(given, PAINTING, 2, 1));
        if (input == 1) assert_ok(bpt_universe_set_field(given, NULL, amount, COUNT_OF(amount)));
        if (input == 2) assert_ok(bpt_universe_set_bodies(given, bodies, COUNT_OF(bodies)));

        const forgery snapshot = snapshot_of(given);
        assert_ok(bpt_universe_restore(other, snapshot.bytes, snapshot.size));
        free(snapshot.bytes);
        assert_int_equal(finish(other), finish(given));
    }
}

static void a_snapshot_may_lie_at_any_address_in_a_larger_buffer(void **state)
{
    const record *run = *state;
    bpt_universe *universe = universe_with(TINY);
    restore_tick(universe, run, BIRTH + 20);
    const size_t size = bpt_universe_snapshot_size(universe);
    uint8_t *buffer = malloc(size + 16);

    for (size_t offset = 1; offset <= 8; offset++) {
        assert_ok(bpt_universe_snapshot(universe, buffer + offset, size));
        step_to(universe, BIRTH + 21);
        assert_ok(bpt_universe_restore(universe, buffer + offset, size + 8));
        assert_on_track(universe, run);
    }
    assert_refused(bpt_universe_snapshot(universe, buffer, size - 1), BPT_ERROR_LIMIT, "room");
    assert_refused(bpt_universe_snapshot(universe, NULL, size), BPT_ERROR_ARGUMENT, "NULL");
    free(buffer);
    bpt_universe_destroy(universe);
}

static void inspecting_gives_the_tick_the_digest_and_the_config(void **state)
{
    const record *run = *state;
    const forgery snapshot = run->snapshots[BIRTH + 7];
    bpt_snapshot_info info = {.size = sizeof info};
    bpt_config *config;
    double budget;
    assert_ok(bpt_config_create(NULL, &config));
    assert_ok(bpt_snapshot_inspect(snapshot.bytes, snapshot.size, NULL, &info, config));

    assert_int_equal(info.tick, BIRTH + 7);
    assert_int_equal(info.digest, run->digests[BIRTH + 7]);
    assert_int_equal(info.bytes, snapshot.size);
    assert_int_equal(info.format, BPT_SNAPSHOT_VERSION);
    assert_ok(bpt_config_get_number(config, "star_budget", &budget));
    assert_true(budget == 5000);
    bpt_config_destroy(config);
}

static void every_part_and_parameter_has_room_for_its_name(void **state)
{
    const record *run = *state;
    forged_section section;
    uint32_t count = 0;
    for (; forge_section_at(run->snapshots[0], count, &section); count++) {
        assert_true(strlen((const char *)section.entry) < FORGE_ENTRY_BYTES - 1);
        assert_ptr_equal(forge_section(run->snapshots[0], (char *)section.entry).entry,
                         section.entry);
    }
    assert_in_range(count, BPT_MODULE_COUNT, MAX_SECTIONS - 1);
    for (uint32_t i = 0; i < bpt_parameter_count(); i++)
        assert_true(strlen(bpt_parameter_at(i)->name) < PARAMETER_NAME_SIZE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tick_restores_over_any_other_and_goes_on),
        cmocka_unit_test(new_universes_from_each_side_of_each_milestone_reach_the_same_end),
        cmocka_unit_test(a_restored_universe_draws_the_same_frames),
        cmocka_unit_test(a_snapshots_bytes_depend_on_the_state_alone),
        cmocka_unit_test(restoring_another_config_keeps_the_handle_and_its_event_buffer),
        cmocka_unit_test(events_that_a_restore_or_a_resize_drops_are_counted),
        cmocka_unit_test(a_painting_a_field_and_a_hosts_own_bodies_are_restored),
        cmocka_unit_test(a_snapshot_may_lie_at_any_address_in_a_larger_buffer),
        cmocka_unit_test(inspecting_gives_the_tick_the_digest_and_the_config),
        cmocka_unit_test(every_part_and_parameter_has_room_for_its_name),
    };
    return cmocka_run_group_tests(tests, record_a_run, forget_the_run);
}
