/* Text, panels and rings over the picture. */
#ifndef VIEWER_OVERLAY_H
#define VIEWER_OVERLAY_H

#include "gl.h"

typedef struct overlay overlay;

/* Pixels, from the top left. */
typedef struct box {
    float left, top, width, height;
} box;

typedef enum style { PLAIN, FAINT, ACCENT, TITLE, SHADE, STYLE_COUNT } style;

/* Lines end at '\n'. One that is too long for its block is broken, at a middle dot if it can be. */
typedef struct paragraph {
    const char *text;
    style style;
} paragraph;

/* Each runs from 0 at the left or the top to 1. The first aligns the lines, too. */
typedef struct anchor {
    float x, y;
} anchor;

/* It needs a current context, whose end frees what it holds there. */
overlay *overlay_create(void);
void overlay_destroy(overlay *overlay);

/* Starts a frame. `scale` is the pixels to each pixel of an ordinary screen. */
void overlay_begin(overlay *overlay, float scale);
/* A box with round corners, filled if `outline` is 0. */
void overlay_box(overlay *overlay, box box, float radius, float outline, style style,
                 float opacity);
/* Sets the paragraphs on a dark panel within `room`, and returns the panel; it has no height if
 * they are all empty.
 * @param places Unless NULL, receives the part of the panel that each paragraph takes. */
box overlay_text(overlay *overlay, box room, anchor anchor, const paragraph *paragraphs, int count,
                 box *places);
/* Draws it all on the window. */
void overlay_draw(const overlay *overlay, int width, int height);

#endif
