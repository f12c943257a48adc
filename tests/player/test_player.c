/* Playing, pausing and seeking, with a thread and without. */
#include "core/math/random.h"
#include "player/playing.h"

#include <bpt/scene_text.h>
#include <bpt/snapshot.h>
#include <fenv.h>
#include <stdio.h>

enum { LAST_TICK = BIRTH + 64 + 32 + 192 };

static double draw(uint64_t *seed, double high)
{
    return high * (double)(random_mix(++*seed) >> 11) * 0x1p-53;
}

/* Of a universe that is simply stepped. */
static void record_digests(bpt_universe *universe, uint64_t digests[LAST_TICK + 1])
{
    for (uint32_t tick = 0; tick <= LAST_TICK; tick++) {
        step_to(universe, tick);
        digests[tick] = bpt_universe_digest(universe);
    }
    bpt_universe_destroy(universe);
}

static uint32_t ticks_stepped(bpt_player *player)
{
    bpt_timings timings = {.size = sizeof timings};
    assert_ok(bpt_scene_timings(bpt_player_scene(player), &timings));
    return timings.ticks;
}

static void the_filling_takes_twenty_seconds(void **state)
{
    (void)state;
    bpt_player *player = player_with(TINY, FOREGROUND);
    for (int frame = 1; frame <= 1200; frame++) {
        const bpt_view view = update(player, 1 / 60.0);
        assert_near(playback_of(player).time, frame * DATA_NOVA / 1200.0, 1e-6);
        assert_near(view.seconds, frame / 60.0, 1e-6);
    }
    assert_near(playback_of(player).flips_per_second, 1.2, 1e-9);
    assert_ok(bpt_player_set_pace(player, BPT_PACE_FIXED, 3));
    update(player, 0.5);
    assert_near(playback_of(player).time, DATA_NOVA + 6, 1e-6);
    update(player, 1000);
    assert_between(playback_of(player).time, DATA_NOVA + 14, DATA_NOVA + 15);
    bpt_player_destroy(player);
}

static void drawn_time_never_goes_back_and_each_tick_is_stepped_once(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (uint32_t mode = 0; mode < MODES; mode++) {
        bpt_player *player = player_with(TINY, mode);
        assert_ok(bpt_player_set_pace(player, BPT_PACE_FIXED, 10));
        bpt_view last = update(player, 0);
        for (double time = 0; !playback_of(player).ended;) {
            if (draw(&seed, 1) < 0.1) assert_ok(bpt_player_pause(player, draw(&seed, 1) < 0.3));
            const bpt_view view = update(player, draw(&seed, 0.05));
            const bpt_playback now = playback_of(player);
            bpt_stats stats = {.size = sizeof stats};
            assert_ok(bpt_scene_stats(bpt_player_scene(player), &stats));
            assert_true(stats.tick + view.glide == now.time && view.glide < 1);
            assert_between(now.time, time, now.paused ? time : time + 9);
            assert_true(view.seconds >= last.seconds);
            time = now.time;
            last = view;
        }
        assert_true(playback_of(player).time == LAST_TICK);
        assert_int_equal(ticks_stepped(player), LAST_TICK);
        bpt_player_destroy(player);
    }
}

static void nothing_that_a_host_does_changes_a_digest(void **state)
{
    (void)state;
    uint64_t digests[LAST_TICK + 1], seed = 2;
    record_digests(universe_with(TINY), digests);
    for (uint32_t mode = 0; mode < MODES; mode++) {
        bpt_player *player = player_with(TINY, mode);
        for (int move = 0; move < 600; move++) {
            const bpt_playback before = playback_of(player);
            switch ((int)draw(&seed, 16)) {
            case 0: assert_ok(bpt_player_seek(player, draw(&seed, LAST_TICK + 20))); break;
            case 1:
                assert_ok(bpt_player_seek(player, fmax(0, before.time + draw(&seed, 4) - 2)));
                break;
            case 2: assert_ok(bpt_player_pause(player, draw(&seed, 1) < 0.3)); break;
            case 3:
                assert_ok(bpt_player_set_pace(player, (int)draw(&seed, 3), draw(&seed, 50)));
                break;
            case 4: assert_ok(bpt_player_set_last_tick(player, (uint32_t)draw(&seed, 1000))); break;
            case 5: assert_int_equal(drawn_digest(player), digests[(uint32_t)before.goal]); break;
            default:
                update(player, draw(&seed, 0.2));
                assert_true(before.seeking || playback_of(player).time >= before.time);
            }
        }
        bpt_player_destroy(player);
    }
}

static void a_paused_moment_is_found_again_from_its_text(void **state)
{
    (void)state;
    bpt_player *played = player_with(TINY, BACKGROUND), *opened = player_with(TINY, FOREGROUND);
    assert_ok(bpt_player_set_pace(played, BPT_PACE_FIXED, 7));
    assert_ok(bpt_player_pause(opened, 1));
    for (uint32_t tick = 90; tick < 300; tick += 14) {
        assert_ok(bpt_player_pause(played, 0));
        while (playback_of(played).time < tick) update(played, 0.0173);
        assert_ok(bpt_player_pause(played, 1));
        char text[32];
        snprintf(text, sizeof text, "%.6f", playback_of(played).time);
        const uint64_t picture = picture_of(played);
        const double time = strtod(text, NULL);
        assert_int_equal(fesetround(FE_UPWARD), 0);
        go_to(opened, time);
        assert_int_equal(picture_of(opened), picture);
        fesetround(FE_TONEAREST);
    }
    bpt_player_destroy(played);
    bpt_player_destroy(opened);
}

static void a_seek_to_any_played_tick_takes_few_steps(void **state)
{
    (void)state;
    bpt_player *player = player_with(TINY, FOREGROUND);
    go_to(player, INFINITY);
    assert_int_equal(playback_of(player).reached_tick, LAST_TICK);
    for (uint32_t i = 0; i < 120; i++) {
        const uint32_t before = ticks_stepped(player);
        go_to(player, i * 173 % LAST_TICK);
        assert_between(ticks_stepped(player) - before, 0, 25);
    }
    bpt_player_destroy(player);
}

static void keyframes_keep_to_their_budget_and_spread_evenly(void **state)
{
    (void)state;
    uint64_t digests[LAST_TICK + 1];
    record_digests(universe_with(TINY), digests);
    bpt_player *roomy = player_with(TINY, FOREGROUND);
    const uint64_t first = playback_of(roomy).keyframe_bytes;
    go_to(roomy, LAST_TICK);
    const uint64_t all = playback_of(roomy).keyframe_bytes;
    bpt_player_destroy(roomy);

    bpt_universe *universe = universe_with(TINY);
    for (uint64_t thirds = 0; thirds < 3; thirds++) {
        bpt_player_options options = bpt_player_options_default();
        const bpt_host host = host_of_threads(1);
        bpt_player *player;
        options.background = 0;
        options.keyframe_bytes = all * thirds / 3;
        assert_ok(bpt_player_create(universe, &host, &options, &player));
        for (uint32_t tick = 0; tick <= LAST_TICK; tick += 8) {
            go_to(player, tick);
            assert_between(playback_of(player).keyframe_bytes, first,
                           fmax(first, options.keyframe_bytes));
        }
        for (int tick = LAST_TICK - 1; tick > 0; tick -= thirds ? 24 : 200) {
            const uint32_t before = ticks_stepped(player);
            go_to(player, tick);
            assert_int_equal(drawn_digest(player), digests[tick]);
            /* Twice the even spacing, which is 72 ticks with a third of the memory. */
            if (thirds) assert_between(ticks_stepped(player) - before, 0, 2 * 72.0 / thirds + 24);
        }
        bpt_player_destroy(player);
    }
    bpt_universe_destroy(universe);
}

static void without_a_thread_a_long_seek_comes_in_slices(void **state)
{
    (void)state;
    bpt_player *player = player_with(TINY, FOREGROUND);
    assert_ok(bpt_player_seek(player, 200.25));
    for (uint32_t slice = 1; slice <= 6; slice++) {
        update(player, 1);
        const bpt_playback now = playback_of(player);
        assert_true(now.seeking && now.time == 0 && now.goal == 200.25);
        assert_int_equal(now.reached_tick, 32 * slice);
    }
    assert_true(update(player, 1).glide == 0.25 && !playback_of(player).seeking);
    bpt_player_destroy(player);
}

static const bpt_command WELL = {
    .kind = BPT_COMMAND_ADD_WELL, .ring = 0.3, .tube = 0.1, .mass = 40};

static void commands_stay_in_the_run_across_seeks(void **state)
{
    (void)state;
    for (uint32_t mode = 0; mode < MODES; mode++) {
        bpt_player *player = player_with(TINY, mode);
        assert_refused(bpt_player_submit(player, &WELL, 1), BPT_ERROR_ARGUMENT, "outside the life");
        go_to(player, 215);
        go_to(player, 180.5);
        update(player, 0);
        assert_ok(bpt_player_submit(player, &WELL, 1));
        assert_false(playback_of(player).seeking);
        play_to(player, 210, 0.5);

        bpt_command late[] = {WELL, WELL};
        late[0].tick = 170, late[1].tick = 220, late[1].mass = -1;
        const uint64_t before = drawn_digest(player);
        assert_refused(bpt_player_submit(player, late, 2), BPT_ERROR_ARGUMENT, "mass");
        assert_int_equal(drawn_digest(player), before);
        late[1].mass = 9;
        assert_ok(bpt_player_submit(player, late, 2));
        assert_int_not_equal(drawn_digest(player), before);
        assert_true(playback_of(player).time == 210);

        const bpt_universe *played;
        bpt_command log[4];
        assert_ok(bpt_player_universe(player, &played));
        assert_int_equal(bpt_universe_commands(played, log, 4), 3);
        assert_between(log[1].tick, 180, 180 + mode);
        bpt_universe *plain = universe_with(TINY);
        uint64_t digests[LAST_TICK + 1];
        assert_ok(bpt_universe_submit(plain, log, 3));
        record_digests(plain, digests);
        static const uint32_t TICKS[] = {210, 20, 300, 171, 193, 170, 221};
        for (size_t i = 0; i < COUNT_OF(TICKS); i++) {
            go_to(player, TICKS[i]);
            assert_int_equal(drawn_digest(player), digests[TICKS[i]]);
        }
        bpt_player_destroy(player);
    }
}

static const uint8_t GREEN[] = {0, 200, 90, 255};

static void a_painting_at_any_moment_holds_for_the_whole_run(void **state)
{
    (void)state;
    uint64_t plain[LAST_TICK + 1], painted[LAST_TICK + 1];
    bpt_universe *universe = universe_with(TINY);
    assert_ok(bpt_universe_paint(universe, GREEN, 1, 1));
    record_digests(universe, painted);
    record_digests(universe_with(TINY), plain);
    for (uint32_t mode = 0; mode < MODES; mode++) {
        bpt_player *player = player_with(TINY, mode);
        const uint64_t blank = picture_of(player);
        go_to(player, 200.5);
        assert_refused(bpt_player_paint(player, GREEN, 0, 1), BPT_ERROR_ARGUMENT, "sides");
        assert_int_equal(drawn_digest(player), plain[200]);
        assert_ok(bpt_player_paint(player, GREEN, 1, 1));
        assert_int_equal(drawn_digest(player), painted[200]);
        assert_true(playback_of(player).time == 200.5);
        go_to(player, 260);
        assert_int_equal(drawn_digest(player), painted[260]);
        go_to(player, 0);
        assert_int_equal(drawn_digest(player), painted[0]);
        assert_ok(bpt_player_paint(player, NULL, 0, 0));
        assert_true(playback_of(player).seeking);
        assert_int_equal(drawn_digest(player), plain[0]);
        assert_int_equal(picture_of(player), blank);
        bpt_player_destroy(player);
    }
}

static void it_seeks_to_before_its_start_with_its_painting(void **state)
{
    (void)state;
    static const uint8_t LOGO[] = {255, 0, 0, 255, 9, 9, 9, 0, 0, 40, 255, 128};
    static const uint32_t STARTS[] = {DATA_NOVA / 2, DATA_NOVA + 4, 200, LAST_TICK};
    const bpt_host host = host_of_threads(1);
    for (int painted = 0; painted < 2; painted++) {
        uint64_t digests[LAST_TICK + 1];
        bpt_universe *universe = steered_universe(TINY, &host), *twin;
        if (painted) assert_ok(bpt_universe_paint(universe, LOGO, 3, 1));
        assert_ok(bpt_universe_clone(universe, NULL, &twin));
        record_digests(twin, digests);
        for (size_t i = 0; i < sizeof STARTS / sizeof *STARTS; i++) {
            bpt_player *player;
            step_to(universe, STARTS[i]);
            assert_ok(bpt_player_create(universe, &host, NULL, &player));
            assert_true(playback_of(player).time == STARTS[i]);
            go_to(player, STARTS[i] - 20);
            assert_int_equal(drawn_digest(player), digests[STARTS[i] - 20]);
            bpt_player_destroy(player);
        }
        bpt_universe_destroy(universe);
    }
}

static void it_refuses_to_seek_to_before_an_edit(void **state)
{
    (void)state;
    const bpt_host host = host_of_threads(1);
    bpt_universe *universe = steered_universe(TINY, &host);
    step_to(universe, 200);
    bpt_body body;
    bpt_universe_bodies(universe, &body, 1);
    assert_ok(bpt_universe_remove_bodies(universe, &body.id, 1));

    bpt_player *player;
    assert_ok(bpt_player_create(universe, &host, NULL, &player));
    assert_refused(bpt_player_seek(player, 199.5), BPT_ERROR_STATE, "before tick 200");
    assert_int_equal(drawn_digest(player), bpt_universe_digest(universe));
    bpt_player_destroy(player);
    bpt_universe_destroy(universe);
}

/* A refused call is made again. A keyframe that is refused is merely not kept. */
#define INSIST(call)                                                                               \
    for (bpt_status status; (status = (call)) != BPT_OK;)                                          \
    assert_refused(status, BPT_ERROR_MEMORY, "memory")

static uint64_t play_with_purse(const bpt_universe *universe, purse *purse, uint32_t mode)
{
    const bpt_host host = host_of_purse(purse, 1);
    bpt_player_options options = bpt_player_options_default();
    bpt_view view = bpt_view_default();
    bpt_command command = WELL;
    bpt_player *player;
    options.background = mode;
    command.tick = BIRTH + 20;
    INSIST(bpt_player_create(universe, &host, &options, &player));
    INSIST(bpt_player_submit(player, &command, 1));
    assert_ok(bpt_player_set_last_tick(player, BIRTH + 30));
    while (!playback_of(player).ended) INSIST(bpt_player_update(player, 9, &view));
    INSIST(bpt_player_paint(player, GREEN, 1, 1));
    const bpt_universe *played;
    INSIST(bpt_player_universe(player, &played));
    const uint64_t digest = bpt_universe_digest(played);
    bpt_player_destroy(player);
    assert_int_equal(purse->blocks, 0);
    return digest;
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, TINY);
    for (uint32_t mode = 0; mode < MODES; mode++) {
        purse whole = {0};
        const uint64_t digest = play_with_purse(universe, &whole, mode);
        for (long call = 1; call <= whole.calls; call++)
            assert_int_equal(play_with_purse(universe, &(purse){.refused_call = call}, mode),
                             digest);
    }
    bpt_universe_destroy(universe);
}

static void bad_input_is_named(void **state)
{
    (void)state;
    bpt_player *player = player_with(TINY, BACKGROUND);
    bpt_view view = bpt_view_default();
    assert_refused(bpt_player_update(player, NAN, &view), BPT_ERROR_ARGUMENT, "seconds");
    assert_refused(bpt_player_update(player, 0, NULL), BPT_ERROR_ARGUMENT, "view");
    assert_refused(bpt_player_seek(player, -1), BPT_ERROR_ARGUMENT, "time");
    assert_refused(bpt_player_seek(player, NAN), BPT_ERROR_ARGUMENT, "time");
    assert_refused(bpt_player_set_pace(player, BPT_PACE_FIXED, -1), BPT_ERROR_ARGUMENT, "flips");
    assert_refused(bpt_player_set_pace(player, 7, 1), BPT_ERROR_ARGUMENT, "bpt_pace");
    assert_refused(bpt_player_submit(player, &WELL, SIZE_MAX), BPT_ERROR_LIMIT, "commands");
    assert_refused(bpt_player_submit(player, NULL, 1), BPT_ERROR_ARGUMENT, "NULL");
    assert_refused(bpt_player_create(NULL, NULL, NULL, &player), BPT_ERROR_ARGUMENT, "universe");
    assert_true(playback_of(player).time == 0 && playback_of(player).pace == BPT_PACE_PACED);
    assert_ok(bpt_player_seek(player, LAST_TICK));
    update(player, 0);
    bpt_player_destroy(player);
}

static void speed_is_kept_for_each_epoch(void **state)
{
    (void)state;
    bpt_player *player = player_with(TINY, FOREGROUND);
    while (playback_of(player).time < BIRTH) {
        update(player, 0.5);
        const bool filling = playback_of(player).time < DATA_NOVA;
        assert_ok(bpt_player_count_frame(player, filling ? 0.5 : 0.25, filling ? 0.002 : 0.004));
    }
    bpt_speed filling, roaming, decaying;
    assert_ok(bpt_player_speed(player, BPT_EPOCH_FILLING, &filling));
    assert_ok(bpt_player_speed(player, BPT_EPOCH_ROAMING, &roaming));
    assert_ok(bpt_player_speed(player, BPT_EPOCH_DECAYING, &decaying));
    assert_near(filling.frames_per_second, 2, 1e-9);
    assert_near(roaming.drawing_ms, 4, 1e-9);
    assert_between(roaming.physics_ms_per_pulse, 1e-9, 1e4);
    assert_int_equal(decaying.frames, 0);
    bpt_player_destroy(player);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_filling_takes_twenty_seconds),
        cmocka_unit_test(drawn_time_never_goes_back_and_each_tick_is_stepped_once),
        cmocka_unit_test(nothing_that_a_host_does_changes_a_digest),
        cmocka_unit_test(a_paused_moment_is_found_again_from_its_text),
        cmocka_unit_test(a_seek_to_any_played_tick_takes_few_steps),
        cmocka_unit_test(keyframes_keep_to_their_budget_and_spread_evenly),
        cmocka_unit_test(without_a_thread_a_long_seek_comes_in_slices),
        cmocka_unit_test(commands_stay_in_the_run_across_seeks),
        cmocka_unit_test(a_painting_at_any_moment_holds_for_the_whole_run),
        cmocka_unit_test(it_seeks_to_before_its_start_with_its_painting),
        cmocka_unit_test(it_refuses_to_seek_to_before_an_edit),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(speed_is_kept_for_each_epoch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
