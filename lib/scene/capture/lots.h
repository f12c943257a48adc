/* Describing a universe's lots, and putting them in the order of their clouds. */
#ifndef BPT_SCENE_CAPTURE_LOTS_H
#define BPT_SCENE_CAPTURE_LOTS_H

#include "scene/capture/capture.h"
#include "stars/stars.h"

/* The lots are sorted in a share for each thread, up to this many: each counts every cloud. */
enum { MAX_LOT_SHARES = 8 };

/* What the first pass learns of a lot. */
typedef struct lot_spot {
    uint32_t slot; /* VACANT if it is empty. */
    uint32_t cloud;
    float luminosity;
} lot_spot;

typedef struct lot_scratch {
    float *cover;            /* By slot, with a vector to spare. */
    uint32_t *vector_clouds; /* By MAX_LANES slots: the cloud of the first. */
    uint32_t *cursors;       /* By share and cloud: its lots there, and then where the next goes. */
    lot_spot *spots;         /* By lot of the universe. */
} lot_scratch;

/* Fills in the clouds of the spots that have slots. */
DECLARE_KERNEL(void, find_clouds,
               (const capture *capture, const uint32_t *vector_clouds, lot_spot *spots,
                uint32_t count));
/* Fills in the covers and onsets of a band's lots, and its clouds' weights. */
DECLARE_KERNEL(void, weigh_lots, (const capture *capture, const float *covers, uint32_t band));

/* The drawn lots that there must be room for. */
uint32_t drawn_lot_room(const stars *stars);

/* Fills in the scratch's `cover`, on the calling thread. The capture's wells must be in place. */
void cover_galaxies(const capture *capture, const matter *matter, float *cover,
                    const workers *workers);
/* The capture's clouds and the cover must be in place. Sets its count of lots. */
void take_lots(capture *capture, const stars *stars, const matter *matter, lot_scratch scratch,
               const workers *workers);

#endif
