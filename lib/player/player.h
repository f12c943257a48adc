/* The player behind the public handle.
 *
 * The clock says what time should be drawn, and the front scene what can be. With a thread, the
 * runner fills the back scene with the tick that the clock will want next, and the two are swapped
 * when it does. Without one there is a single scene, filled when it is wanted. */
#ifndef BPT_PLAYER_PLAYER_H
#define BPT_PLAYER_PLAYER_H

#include "player/runner.h"

typedef enum back_state { BACK_EMPTY, BACK_FILLING, BACK_READY } back_state;

typedef struct meter {
    bpt_speed recent, epochs[BPT_EPOCH_COUNT];
    double physics_seconds; /* The universe's own totals, at the last frame. */
    uint32_t ticks;
} meter;

struct bpt_player {
    bpt_workers *memory;
    bpt_player_options options;
    runner runner;

    bpt_scene *front, *back;
    uint32_t front_tick;
    bool front_stale; /* The run has changed since its capture. */
    back_state back_state;

    bpt_pacer clock; /* It is at the drawn moment, or a little past it. */
    uint32_t last_tick;
    double time;
    bool paused, seeking;
    double goal;

    /* The history's, as of the last time that the runner was idle. */
    uint32_t first_tick, reached_tick, keyframes;
    uint64_t keyframe_bytes;

    cue_queue cues;
    meter meter;
};

/* Waits for the runner, whose history may then be used. A long seek is cut short, to go on later.
 */
bpt_status player_settle(bpt_player *self);
/* The run is no longer what it was, from `tick` on. */
void player_note_change(bpt_player *self, uint32_t tick);
void player_note_history(bpt_player *self);

#endif
