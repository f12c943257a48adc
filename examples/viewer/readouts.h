/* All that is drawn over the picture, and where each part stands in the window. */
#ifndef VIEWER_READOUTS_H
#define VIEWER_READOUTS_H

#include "viewer.h"

/* "tick 240 · paused · 2 flips a second". */
void readouts_status(const viewer *viewer, char text[BPT_TEXT_SIZE]);
/* It notes in the viewer where it has drawn what can be clicked. */
void readouts_draw(viewer *viewer, overlay *overlay);

#endif
