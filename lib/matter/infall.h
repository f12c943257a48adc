/* The decay of matter: bodies spiral into the wells, and the wells drain into the vacuum. */
#ifndef BPT_MATTER_INFALL_H
#define BPT_MATTER_INFALL_H

#include "matter/matter.h"

/* A map derived from the wells, which stand still through the decay; and scratch. */
typedef struct infall {
    uint32_t cloud_side;
    uint32_t *well_of; /* By cloud: the slot of the nearest woken well, or VACANT if none is. */
    uint32_t *queue;   /* By cloud. */
    uint32_t *arrived; /* By band: how many of its bodies reach their wells in this tick. */
    void *block;
} infall;

/* A tick of a stage of the decay: the `done`-th of `ticks`, counted from 1. */
typedef struct decay_step {
    uint32_t done, ticks;
} decay_step;

/* Told of each body, by member, as it is swallowed. */
typedef struct swallowing {
    void (*visit)(void *context, uint32_t member);
    void *context;
} swallowing;

uint64_t infall_bytes(uint32_t cloud_side);
/* infall_destroy is safe after a failure, and on a zeroed struct. */
bpt_status infall_create(infall *infall, uint32_t cloud_side, const workers *workers);
void infall_destroy(infall *infall, const workers *workers);

/* Finds each cloud's well. Call it before the first step, and after a restore. */
void infall_map(infall *infall, const matter *matter);

/* Moves each body by its velocity, swallows those that are due, and aims the rest at their next
 * places. None is left after the last step. The momenta must be synchronised, with a = 1. */
void infall_advance(infall *infall, matter *matter, decay_step step, swallowing swallowing,
                    const workers *workers, events *events);

/* Gives the vacuum an equal part of each well. None is left after the last step. */
void infall_drain(matter *matter, decay_step step, const workers *workers);

#endif
