/* Wall-clock seconds into ticks, glide and drawn time; and the speed meter. */
#include "shots.h"

typedef struct player {
    bpt_pacer pacer;
    bpt_view view;
    uint32_t ticks; /* Asked for so far. */
} player;

static player player_from(uint32_t tick, const char *settings)
{
    bpt_universe *universe = universe_after(tick, settings);
    player player = {.pacer.size = sizeof(bpt_pacer), .view = bpt_view_default()};
    assert_ok(bpt_pacer_start(&player.pacer, universe));
    bpt_universe_destroy(universe);
    return player;
}

static void play(player *player, int frames, double seconds_each)
{
    for (int frame = 0; frame < frames; frame++) {
        uint32_t ticks;
        assert_ok(bpt_pacer_advance(&player->pacer, seconds_each, &player->view, &ticks));
        assert_between(ticks, 0, player->pacer.max_ticks);
        assert_true(player->view.glide >= 0 && player->view.glide < 1);
        player->ticks += ticks;
    }
}

static void paced_the_filling_takes_twenty_seconds_and_any_life_a_hundred(void **state)
{
    (void)state;
    const char *settings[] = {"model_level=3", "bodies=1"};
    const uint32_t life_ticks[] = {64, 512};
    for (int i = 0; i < 2; i++) {
        player player = player_from(0, settings[i]);
        play(&player, 20 * 60, 1.0 / 60);
        assert_int_equal(player.ticks, DATA_NOVA);
        play(&player, 800, 1.0 / 60);
        assert_int_equal(player.ticks, BIRTH);
        play(&player, 100 * 60, 1.0 / 60);
        assert_int_equal(player.ticks, BIRTH + life_ticks[i]);
        assert_near(player.view.nova_seconds, 100, 1e-6);
        assert_near(player.view.seconds, 120 + 40.0 / 3, 1e-6);
        assert_near(bpt_pacer_seconds_to(&player.pacer, player.ticks), 120 + 40.0 / 3, 1e-9);
    }
}

static void a_fixed_pace_gives_four_ticks_a_flip_and_glides_between(void **state)
{
    (void)state;
    player player = player_from(0, "model_level=3");
    player.pacer.pace = BPT_PACE_FIXED;
    player.pacer.flips_per_second = 3;
    play(&player, 7, 0.1);
    assert_int_equal(player.ticks, 8);
    assert_near(player.view.glide, 0.4, 1e-12);
    assert_near(bpt_pacer_seconds_to(&player.pacer, 120), 10, 1e-12);

    player.pacer.flips_per_second = 0;
    play(&player, 10, 0.1);
    assert_int_equal(player.ticks, 8);
    assert_near(player.view.glide, 0.4, 1e-12);
    assert_near(player.view.seconds, 1.7, 1e-12);
}

static void a_slow_frame_is_caught_up_only_so_far(void **state)
{
    (void)state;
    player player = player_from(0, "model_level=3");
    play(&player, 1, 60);
    assert_int_equal(player.ticks, 8);
    play(&player, 1, 0);
    assert_int_equal(player.ticks, 8);
}

static void flat_out_runs_to_the_last_tick_and_stops(void **state)
{
    (void)state;
    player player = player_from(0, "model_level=3");
    player.pacer.pace = BPT_PACE_FLAT_OUT;
    player.pacer.max_ticks = 30;
    player.pacer.last_tick = 100;
    play(&player, 2, 0);
    assert_int_equal(player.ticks, 60);
    play(&player, 5, 0.01);
    assert_int_equal(player.ticks, 100);
    assert_near(player.view.glide, 0, 0);
    player.pacer.last_tick = UINT32_MAX;
    play(&player, 50, 0.01);
    assert_int_equal(player.ticks, BIRTH + 64 + 32 + 192);
}

static void drawn_time_starts_again_at_each_nova(void **state)
{
    (void)state;
    player player = player_from(DATA_NOVA - 1, "model_level=3");
    play(&player, 1, 1);
    assert_near(player.view.nova_seconds, 1 - 20.0 / 96, 1e-9);
    player = player_from(BIRTH - 2, "model_level=3");
    player.pacer.pace = BPT_PACE_FIXED;
    player.pacer.flips_per_second = 1;
    play(&player, 4, 0.2);
    assert_near(player.view.nova_seconds, 0.3, 1e-9);
}

static void a_view_without_a_drawn_time_is_the_paced_one(void **state)
{
    (void)state;
    player player = player_from(BIRTH + 1, SMALL);
    play(&player, 1, 0);
    assert_near(player.view.nova_seconds, 100.0 / 128, 1e-9);
    bpt_universe *universe = universe_after(BIRTH + 1, SMALL);
    const shot paced = shot_of(universe, player.view);
    player.view.nova_seconds = -1;
    const shot implied = shot_of(universe, player.view);
    assert_same_shots(paced, implied);
    shot_free(paced);
    shot_free(implied);
    bpt_universe_destroy(universe);
}

static void a_bad_pace_or_time_is_refused(void **state)
{
    (void)state;
    player player = player_from(0, "model_level=3");
    uint32_t ticks;
    assert_refused(bpt_pacer_advance(&player.pacer, -1, &player.view, &ticks), BPT_ERROR_ARGUMENT,
                   "seconds is -1");
    assert_refused(bpt_pacer_advance(&player.pacer, NAN, &player.view, &ticks), BPT_ERROR_ARGUMENT,
                   "seconds");
    player.pacer.flips_per_second = -2;
    assert_refused(bpt_pacer_advance(&player.pacer, 1, &player.view, &ticks), BPT_ERROR_ARGUMENT,
                   "flips_per_second");
    bpt_pacer idle = {.size = sizeof idle};
    assert_refused(bpt_pacer_advance(&idle, 1, &player.view, &ticks), BPT_ERROR_STATE,
                   "bpt_pacer_start");
}

static void the_speed_line_averages_over_two_seconds(void **state)
{
    (void)state;
    /* Each 16th of a second: two ticks in 5 ms, and drawing in 7.5. A Pulse is eight ticks. */
    bpt_speed speed = {0};
    for (int frame = 0; frame < 31; frame++) bpt_speed_count(&speed, 0.0625, 0.005, 2, 0.0075);
    assert_near(speed.frames_per_second, 0, 0);
    bpt_speed_count(&speed, 0.0625, 0.005, 2, 0.0075);
    char text[BPT_TEXT_SIZE];
    assert_ok(bpt_speed_text(&speed, 21.4e6, text));
    assert_string_equal(text, "physics 20.0 ms/Pulse · drawing 7.5 ms · 16 fps · busy 20% · 21 MB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paced_the_filling_takes_twenty_seconds_and_any_life_a_hundred),
        cmocka_unit_test(a_fixed_pace_gives_four_ticks_a_flip_and_glides_between),
        cmocka_unit_test(a_slow_frame_is_caught_up_only_so_far),
        cmocka_unit_test(flat_out_runs_to_the_last_tick_and_stops),
        cmocka_unit_test(drawn_time_starts_again_at_each_nova),
        cmocka_unit_test(a_view_without_a_drawn_time_is_the_paced_one),
        cmocka_unit_test(a_bad_pace_or_time_is_refused),
        cmocka_unit_test(the_speed_line_averages_over_two_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
