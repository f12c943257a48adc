/* The state that the viewer's loop, its controls and its readouts share. */
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "gl.h"
#include "orbit.h"
#include "player.h"

typedef struct pointer {
    double x, y;    /* Pixels of the framebuffer. */
    double dragged; /* How far, since a button went down. */
    bool turning, sliding;
} pointer;

typedef struct viewer {
    GLFWwindow *window;
    player player;
    orbit orbit;
    pointer pointer;
    bpt_speed speed;
    bool circling; /* The camera goes round by itself until the user takes it. */
    bool readouts_hidden, keys_shown, screenshot_wanted;
} viewer;

#endif
