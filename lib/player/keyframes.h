/* Snapshots of a run, spread as evenly as a budget of memory allows. */
#ifndef BPT_PLAYER_KEYFRAMES_H
#define BPT_PLAYER_KEYFRAMES_H

#include "core/symbols.h"

#include <bpt/snapshot.h>
#include <bpt/workers.h>

/* So a seek takes a restore, 19 ticks at most, and a capture. */
enum { KEYFRAME_SPACING = 20 };

typedef struct keyframe {
    struct keyframe *next; /* The one after it in time. */
    uint32_t tick;
    uint32_t commands; /* How many of the player's commands it holds. */
    size_t size;
    _Alignas(8) unsigned char snapshot[];
} keyframe;

typedef struct keyframes {
    const bpt_workers *memory;
    keyframe *first; /* It is never let go, but by keyframes_clear(). */
    uint32_t count;
    uint64_t bytes, budget;
} keyframes;

/* Keeps the universe whatever the budget. There must be none at its tick. */
bpt_status keyframes_keep(keyframes *self, const bpt_universe *universe, uint32_t commands);
/* Keeps it if it is far enough past the last, and worth what must make room for it. */
void keyframes_offer(keyframes *self, const bpt_universe *universe, uint32_t commands);

/* The last at or before `tick`; NULL if there is none. */
keyframe *keyframes_before(const keyframes *self, uint32_t tick);

/* Moves the one keyframe of `start` to the front, and keeps to the budget. */
void keyframes_prepend(keyframes *self, keyframes *start);
void keyframes_drop_after(keyframes *self, uint32_t tick);
void keyframes_clear(keyframes *self);

#endif
