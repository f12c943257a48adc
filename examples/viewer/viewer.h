/* The state that the viewer's loop, its controls and its readouts share. */
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "../driver/options.h"
#include "overlay.h"
#include "sound.h"

#include <bpt/bpt.h>

/* After epoxy's header, which overlay.h brings. */
#include <GLFW/glfw3.h>

/* One for each of the keys 1 to 9. */
enum { MOST_NOTABLE = 9 };

typedef enum grasp { LOOSE, CLICKING, ORBITING, PANNING, SCRUBBING } grasp;

typedef struct pointer {
    double x, y;       /* Pixels of the framebuffer. */
    double dragged;    /* How far, since a button went down. */
    double clicked_at; /* When the last click was, in seconds. */
    grasp grasp;
} pointer;

typedef enum card { NO_CARD, WELCOME_CARD, KEYS_CARD } card;

typedef struct viewer {
    const options *options;
    GLFWwindow *window;
    float ui_scale; /* Pixels to each pixel of an ordinary screen. */
    pointer pointer;

    bpt_player *player;
    bpt_playback playback; /* As of this frame, or of the last thing that the user did. */
    uint32_t first_tick;   /* Where "play again" goes. */
    bpt_view view;
    bpt_camera camera;
    bool circling; /* The camera goes round by itself until the user takes it. */
    bpt_target picked;
    sound *sound; /* NULL while it is off. */

    bpt_drawn_galaxy notable[MOST_NOTABLE];
    size_t notable_count;
    bool notable_shown;

    card card;
    char notice[BPT_TEXT_SIZE]; /* Why the last thing asked for was not done. */
    bool readouts_hidden, screenshot_wanted;

    /* Where the last frame drew what can be clicked. */
    box scrub_bar, notable_rows[MOST_NOTABLE];
} viewer;

#endif
