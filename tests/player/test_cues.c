/* Cues, against the events and the galaxies of a universe that is simply stepped. */
#include "player/playing.h"

#include <bpt/galaxies.h>

#define LIVELY "model_level=5 life=32 star_budget=100000"

typedef struct tally {
    uint32_t counts[BPT_CUE_KIND_COUNT];
    uint64_t sum; /* Of a hash of each one's kind, tick and id. */
} tally;

static void add(tally *tally, uint32_t kind, uint32_t tick, uint32_t id)
{
    tally->counts[kind]++;
    tally->sum +=
        ((uint64_t)id << 20 | tick << 4 | kind) * (id + tick + UINT64_C(0x9e3779b97f4a7c15));
}

/* A survey finds a new quasar, and the picture begins to light it some ticks later. */
static void add_quasars(tally *tally, const bpt_universe *universe, bool *was_quasar)
{
    static bpt_galaxy galaxies[1024];
    const uint32_t tick = bpt_universe_tick(universe), survey_ticks = BPT_TICKS_PER_FLIP;
    if (tick % survey_ticks != 0 ||
        tick > bpt_universe_milestone_tick(universe, BPT_MILESTONE_FINAL_WELL))
        return;
    const size_t count = bpt_universe_galaxies(universe, galaxies, COUNT_OF(galaxies));
    assert_true(count <= COUNT_OF(galaxies));
    for (const bpt_galaxy *galaxy = galaxies; galaxy < galaxies + count; galaxy++) {
        if (galaxy->label == BPT_GALAXY_QUASAR && !was_quasar[galaxy->well])
            add(tally, BPT_CUE_QUASAR, tick + galaxy->well % survey_ticks, galaxy->well);
        was_quasar[galaxy->well] = galaxy->eddington >= 0.1;
    }
}

static tally expected_cues(void)
{
    static bool was_quasar[4096];
    tally all = {0};
    bpt_universe *universe = universe_with(LIVELY);
    assert_ok(bpt_universe_hold_events(universe, 100000));
    add(&all, BPT_CUE_NOVA, 0, 1);
    while (bpt_universe_step(universe, 1) == BPT_OK) {
        for (bpt_event e; bpt_universe_take_events(universe, &e, 1, NULL);) {
            if (e.kind == BPT_EVENT_SUPERNOVA) add(&all, BPT_CUE_SUPERNOVA, e.tick, e.id);
            if (e.kind == BPT_EVENT_GALAXY_MERGER)
                add(&all, BPT_CUE_GALAXY_MERGER, e.tick, e.other);
            if (e.kind != BPT_EVENT_MILESTONE) continue;
            const bool nova = e.id <= BPT_MILESTONE_SPACETIME;
            add(&all, nova ? BPT_CUE_NOVA : BPT_CUE_ENDING, e.tick, nova ? e.id + 2 : e.id);
        }
        add_quasars(&all, universe, was_quasar);
    }
    bpt_universe_destroy(universe);
    return all;
}

static void check_cue(bpt_player *player, const bpt_view *view, const bpt_cue *cue)
{
    const double ratio = cue->pitch / exp2(floor(log2(cue->pitch / 55.0))) / 55;
    assert_near(fabs(ratio - 1) * fabs(ratio - 1.125) * fabs(ratio - 1.25) * fabs(ratio - 1.5) *
                    fabs(ratio - 5 / 3.0),
                0, 1e-7);
    assert_between(cue->pitch, 55, 2000);
    assert_between(cue->loudness, 0.01, 1);
    assert_between(cue->seconds, 0.1, 10);
    double position[3] = {0};
    if (cue->kind == BPT_CUE_NOVA) assert_true(cue->pitch == 110.0F * (float)cue->id);
    if (cue->kind >= BPT_CUE_SUPERNOVA)
        assert_ok(bpt_scene_locate(bpt_player_scene(player), view, cue->ring, cue->tube, position));
    assert_memory_equal(position, cue->position, sizeof position);
}

static void each_comes_once_with_the_frame_that_draws_it(void **state)
{
    (void)state;
    const tally expected = expected_cues();
    for (int kind = 0; kind < BPT_CUE_KIND_COUNT; kind++) assert_true(expected.counts[kind] > 0);
    for (uint32_t mode = 0; mode < MODES; mode++) {
        bpt_player *player = player_with(LIVELY, mode);
        tally heard = {0};
        for (uint32_t frame = 0, drawn = 0; !playback_of(player).ended; frame++) {
            /* Each of these makes the player step some ticks again. */
            if (frame % 16 == 0)
                assert_ok(bpt_player_set_pace(player, BPT_PACE_FIXED, frame % 32 ? 1 : 20));
            const bpt_view view = update(player, 0.1);
            const uint32_t now = (uint32_t)playback_of(player).time;
            if (now != drawn && now % 16 == 0) drawn_digest(player);
            for (bpt_cue cue; bpt_player_take_cues(player, &view, &cue, 1);) {
                assert_between(cue.tick, drawn ? drawn + 1 : 0, now);
                check_cue(player, &view, &cue);
                add(&heard, cue.kind, cue.tick, cue.id);
            }
            drawn = now;
        }
        assert_memory_equal(heard.counts, expected.counts, sizeof heard.counts);
        assert_int_equal(heard.sum, expected.sum);
        bpt_player_destroy(player);
    }
}

static void a_seek_is_silent_and_playing_again_sounds_again(void **state)
{
    (void)state;
    for (uint32_t mode = 0; mode < MODES; mode++) {
        bpt_player *player = player_with(TINY, mode);
        bpt_cue cues[2];
        for (int round = 0; round < 2; round++) {
            go_to(player, 200);
            go_to(player, DATA_NOVA - 2.5);
            assert_int_equal(bpt_player_take_cues(player, NULL, cues, 2), 0);
            play_to(player, DATA_NOVA + 2, 0.1);
            assert_int_equal(bpt_player_take_cues(player, NULL, cues, 2), 1);
            assert_true(cues[0].tick == DATA_NOVA && cues[0].id == 2);
        }
        bpt_player_destroy(player);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_comes_once_with_the_frame_that_draws_it),
        cmocka_unit_test(a_seek_is_silent_and_playing_again_sounds_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
