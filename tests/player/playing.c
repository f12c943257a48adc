/* Players for tests, and what they show. */
#include "player/playing.h"

#include <bpt/snapshot.h>
#include <sched.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

bpt_player *player_with(const char *settings, uint32_t background)
{
    bpt_universe *universe = universe_with(settings);
    const bpt_host host = host_of_threads(1);
    bpt_player_options options = bpt_player_options_default();
    bpt_player *player;
    options.background = background;
    assert_ok(bpt_player_create(universe, &host, &options, &player));
    bpt_universe_destroy(universe);
    return player;
}

bpt_playback playback_of(const bpt_player *player)
{
    bpt_playback playback = {.size = sizeof playback};
    assert_ok(bpt_player_playback(player, &playback));
    return playback;
}

bpt_view update(bpt_player *player, double seconds)
{
    bpt_view view = bpt_view_default();
    sched_yield();
    assert_ok(bpt_player_update(player, seconds, &view));
    return view;
}

void go_to(bpt_player *player, double time)
{
    assert_ok(bpt_player_seek(player, time));
    assert_ok(bpt_player_wait(player));
}

void play_to(bpt_player *player, uint32_t tick, double frame_seconds)
{
    assert_ok(bpt_player_set_last_tick(player, tick));
    while (!playback_of(player).ended) update(player, frame_seconds);
}

uint64_t picture_of(bpt_player *player)
{
    enum { POINTS = 40000 };
    static bpt_point points[POINTS];
    bpt_view view = update(player, 0);
    const bpt_buffers buffers = {
        .size = sizeof buffers, .capacity.points = POINTS, .points = points};
    bpt_frame frame = {.size = sizeof frame};
    view.point_budget = 1000;
    assert_ok(bpt_scene_emit(bpt_player_scene(player), &view, &buffers, &frame));
    return XXH3_64bits_withSeed(points, frame.written.points * sizeof *points, frame.tick);
}

uint64_t drawn_digest(bpt_player *player)
{
    const bpt_universe *universe;
    assert_ok(bpt_player_universe(player, &universe));
    assert_int_equal(bpt_universe_tick(universe), (uint32_t)playback_of(player).time);
    return bpt_universe_digest(universe);
}
