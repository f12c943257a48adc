/* Describing a universe's lots, and putting them in the order of their clouds. */
#ifndef BPT_SCENE_CAPTURE_LOTS_H
#define BPT_SCENE_CAPTURE_LOTS_H

#include "scene/capture/capture.h"
#include "stars/stars.h"

/* A lot's slot, with its cloud before the sort and its place among the drawn lots after. */
typedef struct lot_spot {
    uint32_t slot, index;
} lot_spot;

typedef struct lot_scratch {
    float *cover;            /* By slot, with a vector to spare. */
    uint32_t *vector_clouds; /* By MAX_LANES slots: the cloud of the first. */
    lot_spot *spots;         /* By lot of the universe. */
} lot_scratch;

/* Fills in the weights, ranks, covers and onsets of a band's lots, and its clouds' weights. */
DECLARE_KERNEL(void, weigh_lots, (const capture *capture, const float *covers, uint32_t band));

/* The drawn lots that there must be room for. */
uint32_t drawn_lot_room(const stars *stars);

/* The capture's clouds and wells must be in place. Sets its count of lots. */
void take_lots(capture *capture, const stars *stars, const matter *matter, lot_scratch scratch,
               const workers *workers);

#endif
