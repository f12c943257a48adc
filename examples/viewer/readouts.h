/* The readouts, and where each stands in the window. */
#ifndef VIEWER_READOUTS_H
#define VIEWER_READOUTS_H

#include "text.h"
#include "viewer.h"

/* "tick 240 · paused · 2 flips a second". */
void readouts_status(const viewer *viewer, char text[BPT_TEXT_SIZE]);
void readouts_draw(const viewer *viewer, type *type);

#endif
