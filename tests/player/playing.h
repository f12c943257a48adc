/* Players for tests, and what they show. */
#ifndef BPT_TESTS_PLAYER_PLAYING_H
#define BPT_TESTS_PLAYER_PLAYING_H

#include "hazards/trial.h"

#include <bpt/player.h>

enum { FOREGROUND, BACKGROUND, MODES };

/* From tick 0, on one thread beside any of its own. */
bpt_player *player_with(const char *settings, uint32_t background);
bpt_playback playback_of(const bpt_player *player);

bpt_view update(bpt_player *player, double seconds);
/* Seeks, and waits. */
void go_to(bpt_player *player, double time);
/* Updates until the drawn tick is at least this one. */
void play_to(bpt_player *player, uint32_t tick, double frame_seconds);

/* A hash of the frame that it shows. */
uint64_t picture_of(bpt_player *player);
uint64_t drawn_digest(bpt_player *player);

#endif
