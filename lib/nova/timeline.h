/* The epochs of a run, in ticks from the Null Nova. Only the life's length varies. */
#ifndef BPT_NOVA_TIMELINE_H
#define BPT_NOVA_TIMELINE_H

#include "core/symbols.h"

#include <bpt/universe.h>

enum {
    FILLING_TICKS = 24 * BPT_TICKS_PER_FLIP,
    ROAMING_TICKS = 16 * BPT_TICKS_PER_FLIP,
    RETURNING_TICKS = 8 * BPT_TICKS_PER_FLIP,
    DECAY_STAGE_TICKS = 16 * BPT_TICKS_PER_FLIP,
    DATA_NOVA_TICK = FILLING_TICKS,
    PHYSICAL_NOVA_TICK = DATA_NOVA_TICK + ROAMING_TICKS
};

typedef enum decay_stage {
    DECAY_INFALL, /* Matter spirals into the wells. */
    DECAY_DRAIN,  /* The wells' mass goes to the vacuum. */
    DECAY_FADE,   /* The field fades. */
    DECAY_STAGES
} decay_stage;

typedef struct timeline {
    uint32_t life_ticks;
} timeline;

uint32_t timeline_milestone(timeline timeline, bpt_milestone milestone);
bpt_epoch timeline_epoch(timeline timeline, uint32_t tick);

/* The share of its epoch that is done at a tick; 1 when returned or dissipated. */
double timeline_progress(timeline timeline, uint32_t tick);

/* Ticks of the life that are done: 0 up to the Physical Nova, all from the final well. */
uint32_t timeline_lived(timeline timeline, uint32_t tick);
/* Ticks of a stage of the decay that are done, 0 to DECAY_STAGE_TICKS. */
uint32_t timeline_decayed(timeline timeline, decay_stage stage, uint32_t tick);

#endif
