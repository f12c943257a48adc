/* The decay of matter: bodies spiral into the wells, and the wells drain into the vacuum. */
#ifndef BPT_NOVA_DECAY_H
#define BPT_NOVA_DECAY_H

#include "core/math/random.h"
#include "matter/matter.h"

/* The woken well that is nearest the middle of a tile. */
typedef struct tile_well {
    uint32_t member; /* VACANT if no well is awake. */
    place at;
    float distance_squared;
} tile_well;

typedef struct band_fall {
    uint32_t arrivals;
    float top_speed;
} band_fall;

/* A map of the wells, which stand still through the decay; and scratch. None of it is state.
 * Its tiles are squares of clouds, of one size in cells at every model level, as the spacing of
 * the wells is. */
typedef struct infall {
    uint32_t tile_side; /* Tiles along each side of the field. */
    tile_well *wells;
    uint32_t *queue;
    bool *queued;
    uint32_t *middle_tube; /* By row of tiles. */
    band_fall *bands;
    void *block;
} infall;

/* A tick of a stage of the decay: the `done`-th of `ticks`, counted from 1. */
typedef struct decay_step {
    uint32_t done, ticks;
} decay_step;

/* For scalars and vectors alike; it spoils `bits`. The mixing is Wellons's lowbias32. */
#define INFALL_DUE_STEP(bits, ticks)                                                               \
    ((bits) = ((bits) ^ ((bits) >> 16)) * 0x7feb352dU,                                             \
     (bits) = ((bits) ^ ((bits) >> 15)) * 0x846ca68bU,                                             \
     (ticks) - ((((bits) >> 16) * ((ticks) - (ticks) / 4)) >> 16))

static inline uint32_t infall_key(uint64_t seed)
{
    return (uint32_t)random_key_for(seed, RANDOM_INFALL).bits;
}

/* The step at which a body is swallowed: from a quarter of the way through the stage to its end. */
static inline uint32_t infall_due_step(uint32_t key, uint32_t member, uint32_t ticks)
{
    uint32_t bits = member ^ key;
    return INFALL_DUE_STEP(bits, ticks);
}

uint64_t infall_bytes(uint32_t field_side);
/* infall_destroy is safe after a failure, and on a zeroed struct. */
bpt_status infall_create(infall *infall, uint32_t field_side, const workers *workers);
void infall_destroy(infall *infall, const workers *workers);

/* Finds each tile's well. Call it before the first step, and after a restore. */
void infall_map(infall *infall, const matter *matter);

/* Moves each body by its velocity, swallows those that are due, and aims the rest at their next
 * places. None is left after the last step. The momenta must be synchronised, with a = 1. */
void infall_advance(infall *infall, matter *matter, decay_step step, const workers *workers,
                    events *events);

/* Gives the vacuum an equal part of each well. None is left after the last step. */
void infall_drain(matter *matter, decay_step step);

/* Moves and aims the bodies of a band. Those that are due are listed from the band's first slot:
 * in the scratch `slots`, with their wells' members in `targets`. */
DECLARE_KERNEL(band_fall, fall_band,
               (const infall *infall, matter *matter, decay_step step, uint32_t band));

#endif
