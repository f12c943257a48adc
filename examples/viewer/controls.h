/* What the keys and the mouse do. */
#ifndef VIEWER_CONTROLS_H
#define VIEWER_CONTROLS_H

#include "viewer.h"

/* The list of them, for the user. */
extern const char CONTROLS_HELP[];

void controls_attach(viewer *viewer);

#endif
