/* The recent past that a frame needs: the brightest mergers and stellar deaths of each tick. */
#ifndef BPT_STEP_FLASHES_H
#define BPT_STEP_FLASHES_H

#include "core/math/skin.h"
#include "core/state.h"

#include <bpt/contents.h>

typedef enum flash_kind { FLASH_MERGER, FLASH_SUPERNOVA, FLASH_NEBULA, FLASH_KINDS } flash_kind;

/* The longest flash, a supernova's, lasts 16 flips. */
enum { FLASH_TICKS = 16 * BPT_TICKS_PER_FLIP, FLASHES_A_TICK = 16 };

typedef struct flash {
    place at;
    uint32_t body; /* The id of the body that was kept, or that held the stars. */
    /* What ranks it: the mass of the merged body, or the Suns born of the stars that ended. */
    float strength;
} flash;

/* One kind in one tick, brightest first. */
typedef struct flash_batch {
    uint32_t count;
    flash flashes[FLASHES_A_TICK];
} flash_batch;

/* All of it is state. What happened at tick t stays in batch t mod FLASH_TICKS until that tick
 * comes round again; flashes of the life run out while the universe returns and decays. */
typedef struct flash_history {
    flash_batch batches[FLASH_TICKS][FLASH_KINDS];
} flash_history;

/* `tick` is the present one, or less than FLASH_TICKS before it. */
static inline const flash_batch *flashes_at(const flash_history *history, uint32_t tick,
                                            flash_kind kind)
{
    return &history->batches[tick % FLASH_TICKS][kind];
}

/* Forgets the tick whose batches `tick` is about to use. */
void flashes_begin_tick(flash_history *history, uint32_t tick);
/* Keeps an event if it is one that flashes, and is among the brightest of its tick. */
void flashes_note(flash_history *history, const bpt_event *event);

/* See core/state.h. */
void flashes_walk(flash_history *history, state_walk *walk);
bpt_status flashes_check(const flash_history *history);

#endif
