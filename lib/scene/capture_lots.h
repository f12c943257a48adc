/* Putting a universe's lots in the order of their bodies' slots, the brightest of each first.
 *
 * Following each body's chain would wait on memory at every link, and sorting by comparison on
 * every branch. So the lots are dealt into parts that fit the cache, and counted into place. */
#ifndef BPT_SCENE_CAPTURE_LOTS_H
#define BPT_SCENE_CAPTURE_LOTS_H

#include "scene/capture.h"
#include "stars/stars.h"

/* Deals the lots by part, each of PART_SLOTS slots. */
void lots_deal(capture *capture, const stars *stars, const swarm *bodies);
/* Orders a part, and fills in its slots' `first_lot`. Parts may run at once. */
void lots_order(capture *capture, uint32_t part);

#endif
