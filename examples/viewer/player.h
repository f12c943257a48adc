/* Playing a run in real time. The universe steps on its own thread while the last capture is
 * drawn, so the picture is one frame behind the pacer and a slow tick never holds up the camera. */
#ifndef VIEWER_PLAYER_H
#define VIEWER_PLAYER_H

#include "../driver/options.h"
#include "../driver/stage.h"
#include "picked.h"

typedef struct player {
    const options *options;
    bpt_universe *universe;
    stage *stage;
    void *beginning; /* A snapshot, to play again from. */
    size_t beginning_size;

    bpt_pacer pacer;
    bpt_view view;        /* What to draw the capture with. */
    bpt_view paced;       /* Its times go with the tick that the pacer has asked for. */
    uint32_t tick;        /* Of the capture. */
    uint32_t skipping_to; /* A tick to reach flat out, paused or not; 0 for none. */
    bool paused;
    picked picked;
} player;

/* Steps to --from, and is ready to play up to --until. It fits the options' point budget. */
player player_begin(options *options);
/* Stops the step in flight. The universe can then be read. */
void player_halt(player *player);
void player_end(player *player);

/* Collects a step that has landed, lets `seconds` pass, launches the next step and emits. */
void player_update(player *player, double seconds);
/* Whether the picture changes with time. */
bool player_moving(const player *player);
/* Whether the capture is of the last tick that it was asked to play. */
bool player_arrived(const player *player);

/* Multiplies the pace by `factor`, and fixes it there. */
void player_scale_pace(player *player, double factor);
void player_step_once(player *player);
void player_skip_to_milestone(player *player);
void player_allow_decay(player *player);
void player_play_again(player *player);
void player_play_next(player *player);

#endif
