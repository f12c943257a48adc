/* Sharing the point budget among the bodies, and listing what each point is.
 *
 * A body has a point for each whole share of the matter, and perhaps a spare one for what is left.
 * The spare has a rank from its body's id, and is drawn if the rank is below the cut. The cut is
 * RANKS unless the budget needs it lower. */
#ifndef BPT_SCENE_POINTS_BUDGET_H
#define BPT_SCENE_POINTS_BUDGET_H

#include "core/math/kernel.h"
#include "scene/capture/capture.h"

enum { RANKS = 4096, RANK_BITS = 13, MOST_BODY_POINTS = 500000 };
/* Workers take bodies in blocks, and list their points in batches. */
enum { BLOCK_SLOTS = 2048, BATCH_POINTS = 256, BATCH_ROOM = BATCH_POINTS + 2 * MAX_LANES };

/* A worker's sums. */
typedef struct rank_tally {
    uint32_t whole_points;
    uint32_t spares[RANKS + MAX_LANES]; /* By rank; the last few count bodies without one. */
} rank_tally;

typedef struct budget {
    const capture *capture;
    uint32_t key;
    float points_per_mass;
    float most_points;
    bool outnumbered; /* Whether there have been more bodies than the budget has points. */
    bool host_draws_galaxies;
    uint32_t cut;
    uint32_t *claims; /* By slot: its whole points, above RANK_BITS for its spare's rank. */
} budget;

/* Points that are listed and not yet drawn. Either all are at their bodies' centres, or none is.
 * The lists are padded to whole vectors. */
typedef struct batch {
    uint32_t count;
    bool scattered;
    uint32_t slots[BATCH_ROOM], indices[BATCH_ROOM], lots[BATCH_ROOM];
    float fades[BATCH_ROOM];
} batch;

typedef void batch_visitor(void *context, const batch *batch);

/* Fills in a block's claims, and adds them to a tally. */
DECLARE_KERNEL(void, claim_block, (const budget *budget, uint32_t block, rank_tally *tally));
/* Once the cut is set. */
DECLARE_KERNEL(uint32_t, count_block, (const budget *budget, uint32_t block));
DECLARE_KERNEL(void, list_block,
               (const budget *budget, uint32_t block, batch_visitor *visit, void *context));

#endif
