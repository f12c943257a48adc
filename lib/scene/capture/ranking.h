/* Keeping the items with the highest scores. */
#ifndef BPT_SCENE_CAPTURE_RANKING_H
#define BPT_SCENE_CAPTURE_RANKING_H

#include <bpt/scene.h>

typedef struct ranked {
    float score;
    uint32_t item;
} ranked;

typedef struct ranking {
    uint32_t limit, count;
    /* The highest first; of equals, the first offered. There is room for the first left out. */
    ranked best[BPT_MAX_SPRITES_OF_A_ROLE + 1];
} ranking;

static inline void ranking_offer(ranking *ranking, float score, uint32_t item)
{
    uint32_t at = ranking->count;
    if (at < ranking->limit) ranking->count++;
    for (; at > 0 && ranking->best[at - 1].score < score; at--)
        if (at < ranking->limit) ranking->best[at] = ranking->best[at - 1];
    if (at < ranking->limit) ranking->best[at] = (ranked){score, item};
}

#endif
