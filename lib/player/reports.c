/* What a player tells its host: cues, and how hard it is working. */
#include "core/arguments.h"
#include "core/math/float_mode.h"
#include "core/sized.h"
#include "player/player.h"

#include <bpt/scene_text.h>
#include <math.h>

size_t bpt_player_take_cues_sized(bpt_player *player, const bpt_view *view, bpt_cue *cues,
                                  size_t capacity, size_t cue_size)
{
    if (!player || !cues || RECORDS_CHECK(cues, cue_size, 0) != BPT_OK) return 0;
    size_t taken = 0;
    for (bpt_cue cue; taken < capacity && cue_queue_pop(&player->cues, &cue); taken++) {
        if (cue.kind != BPT_CUE_NOVA && cue.kind != BPT_CUE_ENDING)
            bpt_scene_locate(player->front, view, cue.ring, cue.tube, cue.position);
        RECORD_PUT(cues, cue_size, taken, &cue);
    }
    return taken;
}

bpt_status bpt_player_count_frame(bpt_player *player, double wall_seconds, double drawing_seconds)
{
    EXACT_FLOATS;
    REQUIRE(player);
    if (!(wall_seconds >= 0 && drawing_seconds >= 0) || !isfinite(wall_seconds + drawing_seconds))
        return FAIL(BPT_ERROR_ARGUMENT,
                    "a frame's times, %g and %g, must be finite and not negative", wall_seconds,
                    drawing_seconds);
    bpt_timings timings = {.size = sizeof timings};
    bpt_stats stats = {.size = sizeof stats};
    TRY(bpt_scene_timings(player->front, &timings));
    TRY(bpt_scene_stats(player->front, &stats));
    double total = 0;
    for (int epoch = 0; epoch < BPT_EPOCH_COUNT; epoch++) total += timings.epoch_seconds[epoch];

    meter *meter = &player->meter;
    const double physics_seconds = total - meter->physics_seconds;
    const uint32_t ticks = timings.ticks - meter->ticks;
    meter->physics_seconds = total;
    meter->ticks = timings.ticks;
    bpt_speed_count(&meter->recent, wall_seconds, physics_seconds, ticks, drawing_seconds);

    bpt_speed *whole = &meter->epochs[stats.epoch];
    whole->wall_seconds += wall_seconds;
    whole->physics_seconds += physics_seconds;
    whole->drawing_seconds += drawing_seconds;
    whole->ticks += ticks;
    whole->frames++;
    bpt_speed_average(whole);
    return BPT_OK;
}

bpt_status bpt_player_speed_sized(const bpt_player *player, bpt_epoch epoch, bpt_speed *speed,
                                  size_t speed_size)
{
    REQUIRE(player);
    REQUIRE(speed);
    TRY(RECORDS_CHECK(speed, speed_size, 0));
    if ((uint32_t)epoch > BPT_EPOCH_COUNT)
        return FAIL(BPT_ERROR_ARGUMENT, "there is no epoch %d", (int)epoch);
    const meter *meter = &player->meter;
    RECORD_PUT(speed, speed_size, 0,
               epoch == BPT_EPOCH_COUNT ? &meter->recent : &meter->epochs[epoch]);
    return BPT_OK;
}
