/* Hearing a universe: its ticks as notes, and the queue in which they wait. */
#ifndef BPT_PLAYER_CUES_H
#define BPT_PLAYER_CUES_H

#include "core/symbols.h"

#include <bpt/galaxies.h>
#include <bpt/player.h>
#include <bpt/workers.h>
#include <stdbool.h>

/* A ring that lets its oldest go when it is full. Zeroed, it is empty. */
typedef struct cue_queue {
    uint32_t oldest, count;
    bpt_cue cues[BPT_MAX_CUES];
} cue_queue;

void cue_queue_push(cue_queue *queue, const bpt_cue *cue);
bool cue_queue_pop(cue_queue *queue, bpt_cue *cue);

/* No event tells of a quasar, so the galaxies are read at each tick. */
typedef struct listener {
    const bpt_workers *memory;
    size_t room;
    bpt_galaxy *galaxies;
} listener;

/* Has the universe hold the events that make cues. */
bpt_status listener_create(listener *self, bpt_universe *universe, const bpt_workers *memory);
void listener_destroy(listener *self);

/* Call the first before a run of ticks, and the second after each of them. */
void listener_begin(bpt_universe *universe);
bpt_status listener_hear(listener *self, bpt_universe *universe, cue_queue *queue);

#endif
