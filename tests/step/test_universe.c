/* The clock, the events and the ids of a universe, and the numbers that sum it up. */
#include "step/universe.h"
#include "support/testing.h"
#include "support/universes.h"

static const char *const SMALL = "model_level=4 star_budget=5000";
enum { SMALL_BODIES = 4096, SMALL_LIFE = 128, MOST_EVENTS = 1 << 16 };

static bpt_event happened[MOST_EVENTS];

static size_t step_and_take(bpt_universe *universe, uint32_t ticks)
{
    uint64_t dropped;
    assert_ok(bpt_universe_step(universe, ticks));
    const size_t count = bpt_universe_take_events(universe, happened, MOST_EVENTS, &dropped);
    assert_int_equal(dropped, 0);
    return count;
}

static bpt_universe *listened_to(const char *settings)
{
    bpt_universe *universe = universe_with(settings);
    assert_ok(bpt_universe_hold_events(universe, MOST_EVENTS));
    return universe;
}

static void epochs_last_as_long_as_the_timeline_says(void **state)
{
    (void)state;
    static const uint32_t TICKS[] = {24 * 4, 16 * 4, 16 * 4, 8 * 4, 1, 3 * 16 * 4 - 1};
    bpt_universe *universe = universe_with("level=3");
    for (uint32_t epoch = 0; epoch < BPT_EPOCH_DISSIPATED; epoch++) {
        for (uint32_t tick = 0; tick < TICKS[epoch]; tick++) {
            assert_int_equal(bpt_universe_epoch(universe), epoch);
            if (epoch < BPT_EPOCH_RETURNED)
                assert_near(stats_of(universe).epoch_progress, (double)tick / TICKS[epoch], 0);
            assert_ok(bpt_universe_step(universe, 1));
        }
    }
    assert_string_equal(bpt_epoch_name(bpt_universe_epoch(universe)), "dissipated");
    const uint64_t digest = bpt_universe_digest(universe);
    assert_refused(bpt_universe_step(universe, 1), BPT_ERROR_STATE, "dissipated");
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_RETURNED));
    assert_int_equal(bpt_universe_digest(universe), digest);
    bpt_universe_destroy(universe);
}

static void each_milestone_is_reported_once_at_its_tick(void **state)
{
    (void)state;
    static const uint32_t TICKS[] = {96, 160, 176, 224, 256, 448};
    bpt_universe *universe = listened_to("level=3");
    const size_t count = step_and_take(universe, UINT32_MAX);
    uint32_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        if (happened[i].kind != BPT_EVENT_MILESTONE) continue;
        assert_int_equal(happened[i].id, seen);
        assert_int_equal(happened[i].tick, TICKS[seen % BPT_MILESTONE_COUNT]);
        assert_int_equal(bpt_universe_milestone_tick(universe, seen++), happened[i].tick);
    }
    assert_int_equal(seen, BPT_MILESTONE_COUNT);
    bpt_universe_destroy(universe);
}

static void milestones_are_found_by_name(void **state)
{
    (void)state;
    bpt_milestone found;
    assert_ok(bpt_milestone_find(" Physical Nova", &found));
    assert_int_equal(found, BPT_MILESTONE_PHYSICAL_NOVA);
    for (uint32_t i = 0; i < BPT_MILESTONE_COUNT; i++)
        assert_refused(bpt_milestone_find("end", &found), BPT_ERROR_ARGUMENT,
                       bpt_milestone_name(i));
    assert_null(bpt_milestone_name(BPT_MILESTONE_COUNT));
}

/* The events alone must account for which ids are alive. */
static void an_id_names_one_body_until_an_event_says_where_it_went(void **state)
{
    (void)state;
    static bool gone[SMALL_BODIES];
    bpt_universe *universe = listened_to(SMALL);
    step_and_take(universe, PHYSICAL_NOVA_TICK);
    size_t living = SMALL_BODIES;
    while (living > 0) {
        const size_t events = step_and_take(universe, 3);
        for (const bpt_event *event = happened; event < happened + events; event++) {
            if (event->kind != BPT_EVENT_MERGER && event->kind != BPT_EVENT_SWALLOWED) continue;
            assert_false(gone[event->id]);
            gone[event->id] = true;
            living--;
            if (event->kind == BPT_EVENT_MERGER) assert_false(gone[event->other]);
        }
        assert_int_equal(bpt_universe_bodies(universe, NULL, 0), living);
        for (uint32_t id = 0; id < SMALL_BODIES; id++) {
            bpt_body body = {.id = id};
            assert_int_equal(bpt_universe_body(universe, id, &body),
                             gone[id] ? BPT_ERROR_NOT_FOUND : BPT_OK);
            assert_int_equal(body.id, id);
        }
    }
    assert_between((double)stats_of(universe).mergers, 100, SMALL_BODIES);
    bpt_universe_destroy(universe);
}

/* Bodies change slots at every sort; an id that jumped to another body would jump in place. */
static void an_id_follows_its_body_through_the_sorts(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_SPACETIME, "level=4 skin=flat mergers=off");
    for (int flip = 0; flip < 8; flip++) {
        size_t count;
        bpt_body *bodies = bodies_of(universe, &count);
        assert_ok(bpt_universe_step(universe, 1 + BPT_TICKS_PER_FLIP));
        for (const bpt_body *was = bodies; was < bodies + count; was++) {
            bpt_body now;
            assert_ok(bpt_universe_body(universe, was->id, &now));
            assert_near(64 * remainder(now.ring - was->ring, 1), 0, 2);
            assert_true(now.spin == was->spin && now.red == was->red && now.blue == was->blue);
        }
        free(bodies);
    }
    bpt_universe_destroy(universe);
}

static void a_full_event_buffer_keeps_the_oldest_and_counts_the_rest(void **state)
{
    (void)state;
    bpt_universe *all = listened_to(SMALL);
    bpt_universe *few = universe_with(SMALL);
    assert_ok(bpt_universe_hold_events(few, 5));
    const size_t count = step_and_take(all, 200);
    assert_ok(bpt_universe_step(few, 200));
    bpt_event taken[8];
    uint64_t dropped;
    assert_int_equal(bpt_universe_take_events(few, taken, 3, &dropped), 3);
    assert_int_equal(dropped, count - 5);
    assert_memory_equal(taken, happened, 3 * sizeof *taken);

    const bpt_event fifth = happened[4];
    const size_t later = step_and_take(all, 8);
    assert_ok(bpt_universe_step(few, 8));
    assert_int_equal(bpt_universe_take_events(few, taken, 8, &dropped), 5);
    assert_int_equal(dropped, later - 3);
    assert_memory_equal(&taken[1], &fifth, sizeof fifth);
    assert_memory_equal(&taken[2], happened, 3 * sizeof *taken);
    assert_int_equal(bpt_universe_digest(few), bpt_universe_digest(all));
    assert_refused(bpt_universe_hold_events(few, SIZE_MAX), BPT_ERROR_LIMIT, "events");
    bpt_universe_destroy(all);
    bpt_universe_destroy(few);
}

static void the_brightest_flashes_of_a_tick_are_kept_for_16_flips(void **state)
{
    (void)state;
    static flash_history history;
    for (uint32_t i = 0; i < 100; i++) {
        const uint32_t stars = 1 + i * 37 % 100;
        flashes_note(&history,
                     &(bpt_event){300, BPT_EVENT_SUPERNOVA, stars, 0, 0.25, 0, 10, stars, 0, 0});
        flashes_note(&history, &(bpt_event){.tick = 300, .kind = BPT_EVENT_STARS_BORN});
    }
    flashes_note(&history, &(bpt_event){300, BPT_EVENT_MERGER, 4, 9, 0, 0, 2.5F, 0, 0, 0});
    for (uint32_t tick = 301; tick < 364; tick++) flashes_begin_tick(&history, tick);
    const flash_batch *blasts = flashes_at(&history, 300, FLASH_SUPERNOVA);
    assert_int_equal(blasts->count, FLASHES_A_TICK);
    for (uint32_t rank = 0; rank < FLASHES_A_TICK; rank++) {
        assert_int_equal(blasts->flashes[rank].body, 100 - rank);
        assert_near(blasts->flashes[rank].strength, 10 * (100 - rank), 0);
        assert_int_equal(blasts->flashes[rank].at.ring, 1U << 30);
    }
    assert_int_equal(flashes_at(&history, 300, FLASH_MERGER)->flashes[0].body, 9);
    assert_int_equal(flashes_at(&history, 300, FLASH_NEBULA)->count, 0);
    flashes_begin_tick(&history, 364);
    assert_int_equal(blasts->count, 0);
}

static void the_statistics_agree_with_the_contents(void **state)
{
    (void)state;
    static bpt_lot lots[1 << 14];
    bpt_universe *universe = universe_at(BPT_MILESTONE_SPACETIME, SMALL);
    const bpt_stats stats = stats_of(universe);
    bpt_stats counted = {0};
    double suns = 0;
    assert_int_equal(bpt_universe_lots(universe, lots, 1 << 14), stats.lots);
    for (const bpt_lot *lot = lots; lot < lots + stats.lots; lot++) {
        counted.kinds[lot->kind] += lot->count;
        suns += lot->count * lot->mass;
    }
    assert_memory_equal(counted.kinds, stats.kinds, sizeof stats.kinds);
    const bpt_ledger ledger = ledger_of(universe);
    assert_near(suns * scale_of(universe).cells_per_sun / (ledger.stars + ledger.remnants), 1,
                1e-6);

    size_t count;
    bpt_well *wells = wells_of(universe, &count);
    for (const bpt_well *well = wells; well < wells + count; well++) {
        counted.wells += well->awake;
        counted.heaviest_well = fmax(counted.heaviest_well, well->awake * well->mass);
    }
    assert_int_equal(stats.wells, counted.wells);
    assert_int_equal(stats.well_sites, count - counted.wells);
    assert_near(stats.heaviest_well, counted.heaviest_well, 0);
    assert_int_equal(stats.bodies + stats.mergers, SMALL_BODIES);
    assert_near(stats.age_gyr, 11.0 / 4, 1e-12);
    assert_near(stats.scale_factor, bpt_law_expansion(0.25, 0.0061), 1e-12);
    assert_near(stats.true_stars_born / (double)stats.stars_born, 1.2e22 / 5000, 0.01e18);
    free(wells);
    bpt_universe_destroy(universe);
}

static void the_history_adds_up_to_the_totals_and_shows_the_peak(void **state)
{
    (void)state;
    bpt_history_row rows[SMALL_LIFE];
    bpt_universe *universe = universe_at(BPT_MILESTONE_RETURNED, SMALL);
    const bpt_stats stats = stats_of(universe);
    assert_int_equal(bpt_universe_history(universe, rows, SMALL_LIFE), SMALL_LIFE);
    uint64_t born_by[SMALL_LIFE + 1] = {0};
    uint64_t supernovae = 0;
    for (uint32_t i = 0; i < SMALL_LIFE; i++) {
        assert_int_equal(rows[i].tick, PHYSICAL_NOVA_TICK + 1 + i);
        born_by[i + 1] = born_by[i] + rows[i].stars_born;
        supernovae += rows[i].supernovae;
    }
    assert_int_equal(born_by[SMALL_LIFE], stats.stars_born);
    assert_int_equal(supernovae, stats.supernovae);
    assert_int_equal(rows[SMALL_LIFE - 1].bodies, stats.bodies);
    assert_int_equal(rows[SMALL_LIFE - 1].wells, stats.wells);
    const uint32_t peak = stats.peak_tick - PHYSICAL_NOVA_TICK;
    assert_between(peak, 6, SMALL_LIFE - 6);
    for (uint32_t i = 0; i + 12 <= SMALL_LIFE; i++)
        assert_true(born_by[i + 12] - born_by[i] <= born_by[peak + 6] - born_by[peak - 6]);
    bpt_universe_destroy(universe);
}

static void the_ledger_closes_at_every_tick_and_would_show_a_leak(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, SMALL);
    assert_near(ledger_of(universe).initial, SMALL_BODIES + 24 * 0.05, 1e-9);
    universe->matter.body[17].gas += 0.5;
    assert_near(ledger_gap(universe), 0.5 / SMALL_BODIES, 1e-7);
    universe->matter.body[17].gas -= 0.5;
    while (bpt_universe_step(universe, 1) == BPT_OK) assert_near(ledger_gap(universe), 0, 1e-12);
    const bpt_ledger end = ledger_of(universe);
    assert_true(end.gas + end.stars + end.remnants + end.wells == 0 && end.radiated > 0);
    bpt_universe_destroy(universe);
}

static void the_summary_outlasts_the_decay(void **state)
{
    (void)state;
    bpt_stats summary = {.size = sizeof summary};
    bpt_universe *universe = universe_at(BPT_MILESTONE_FINAL_WELL, SMALL);
    assert_refused(bpt_universe_summary(universe, &summary), BPT_ERROR_STATE, "returned");
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_RETURNED));
    const bpt_stats returned = stats_of(universe);
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_DISSIPATED));
    assert_ok(bpt_universe_summary(universe, &summary));
    assert_memory_equal(&summary, &returned, sizeof summary);
    const bpt_stats end = stats_of(universe);
    assert_true(summary.bodies > 0 && end.bodies + end.lots + end.stars_shining + end.wells == 0);
    assert_near(end.fade, 1, 0);
    bpt_universe_destroy(universe);
}

static void the_next_universe_differs_in_its_seed_alone(void **state)
{
    (void)state;
    bpt_config *next = config_with("");
    uint64_t seeds[2];
    for (int i = 0; i < 2; i++) {
        bpt_universe *universe = universe_with(i ? "level=3 seed=8" : "level=3 seed=7");
        bpt_universe_next_config(universe, next);
        seeds[i] = next->values.seed;
        next->values.seed = universe->config.values.seed;
        assert_memory_equal(&next->values, &universe->config.values, sizeof next->values);
        bpt_universe_destroy(universe);
    }
    assert_between(__builtin_popcountll(seeds[0] ^ seeds[1]), 16, 48);
    bpt_config_destroy(next);
}

static void a_struct_must_state_its_size_and_may_be_longer(void **state)
{
    (void)state;
    struct {
        bpt_timings known;
        uint64_t later;
    } longer = {.later = 42};
    bpt_universe *universe = universe_at(BPT_MILESTONE_RETURNED, "level=3");
    assert_refused(bpt_universe_timings(universe, &longer.known), BPT_ERROR_ARGUMENT,
                   "timings.size is 0");
    longer.known.size = sizeof longer;
    assert_ok(bpt_universe_timings(universe, &longer.known));
    assert_true(longer.known.ticks == 256 && longer.later == 0);
    double by_phase = 0;
    double by_epoch = 0;
    for (int i = 0; i < BPT_PHASE_COUNT; i++) by_phase += longer.known.phase_seconds[i];
    for (int i = 0; i < BPT_EPOCH_COUNT; i++) by_epoch += longer.known.epoch_seconds[i];
    assert_near(by_phase / by_epoch, 1, 1e-6);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(epochs_last_as_long_as_the_timeline_says),
        cmocka_unit_test(each_milestone_is_reported_once_at_its_tick),
        cmocka_unit_test(milestones_are_found_by_name),
        cmocka_unit_test(an_id_names_one_body_until_an_event_says_where_it_went),
        cmocka_unit_test(an_id_follows_its_body_through_the_sorts),
        cmocka_unit_test(a_full_event_buffer_keeps_the_oldest_and_counts_the_rest),
        cmocka_unit_test(the_brightest_flashes_of_a_tick_are_kept_for_16_flips),
        cmocka_unit_test(the_statistics_agree_with_the_contents),
        cmocka_unit_test(the_history_adds_up_to_the_totals_and_shows_the_peak),
        cmocka_unit_test(the_ledger_closes_at_every_tick_and_would_show_a_leak),
        cmocka_unit_test(the_summary_outlasts_the_decay),
        cmocka_unit_test(the_next_universe_differs_in_its_seed_alone),
        cmocka_unit_test(a_struct_must_state_its_size_and_may_be_longer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
