/* Commands and paintings, which change a player's run, and the loan of its universe. */
#include "core/arguments.h"
#include "core/math/float_mode.h"
#include "core/sized.h"
#include "player/player.h"

/* The first tick that can take a command without changing what has been captured. */
static uint32_t soonest_tick(const bpt_player *self)
{
    if (self->seeking) return (uint32_t)self->goal;
    const job *job = &self->runner.job;
    const uint32_t final_well = self->clock.milestone_ticks[BPT_MILESTONE_FINAL_WELL];
    const bool ahead = self->back_state == BACK_READY && job->heard_tick == self->front_tick;
    return ahead && job->tick < final_well ? job->tick : self->front_tick;
}

bpt_status bpt_player_submit_sized(bpt_player *player, const bpt_command *commands, size_t count,
                                   size_t command_size)
{
    EXACT_FLOATS;
    REQUIRE(player);
    if (count == 0) return BPT_OK;
    history *history = &player->runner.history;
    bpt_command *own;
    TRY(player_settle(player));
    TRY(history_command_room(history, count, &own));
    TRY(RECORDS_CHECK(commands, command_size, count));

    uint32_t earliest = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        RECORD_GET(commands, command_size, i, &own[i]);
        if (own[i].tick == 0) own[i].tick = soonest_tick(player);
        if (own[i].tick < earliest) earliest = own[i].tick;
    }
    if (earliest < player->first_tick &&
        earliest >= player->clock.milestone_ticks[BPT_MILESTONE_PHYSICAL_NOVA]) {
        TRY(history_extend_back(history));
        player_note_history(player);
    }
    TRY(history_add_commands(history, (uint32_t)count, earliest));
    player_note_change(player, earliest + 1);
    return BPT_OK;
}

bpt_status bpt_player_paint(bpt_player *player, const uint8_t *rgba, uint32_t width,
                            uint32_t height)
{
    static const uint8_t CLEAR[4] = {0};
    EXACT_FLOATS;
    REQUIRE(player);
    TRY(player_settle(player));
    history *history = &player->runner.history;
    TRY(rgba ? history_paint(history, rgba, width, height) : history_paint(history, CLEAR, 1, 1));
    player_note_change(player, 0);
    return BPT_OK;
}

bpt_status bpt_player_universe(bpt_player *player, const bpt_universe **universe)
{
    EXACT_FLOATS;
    REQUIRE(player);
    REQUIRE(universe);
    TRY(bpt_player_wait(player));
    TRY(player_settle(player));
    TRY(history_go_to(&player->runner.history, player->front_tick));
    player_note_history(player);
    *universe = player->runner.history.universe;
    return BPT_OK;
}
