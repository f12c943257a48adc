/* Putting a universe's lots in the order of their bodies' slots, the brightest of each first.
 *
 * Following each body's chain would wait on memory at every link, and sorting by comparison on
 * every branch. So the lots are counted into place. */
#ifndef BPT_SCENE_CAPTURE_CAPTURE_LOTS_H
#define BPT_SCENE_CAPTURE_CAPTURE_LOTS_H

#include "scene/capture/capture.h"
#include "stars/stars.h"

/* Fills in the capture's `lots` and `first_lot`. */
void lots_capture(capture *capture, const stars *stars, const matter *matter);

#endif
