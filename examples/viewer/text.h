/* Setting blocks of text over the picture, in the driver's lettering. */
#ifndef VIEWER_TEXT_H
#define VIEWER_TEXT_H

#include "../driver/camera.h"

typedef struct type type;

typedef enum style { PLAIN, FAINT, ACCENT, TITLE, STYLE_COUNT } style;

/* Lines end at '\n'. One that is too long for its block is broken, at a middle dot if it can be. */
typedef struct paragraph {
    const char *text;
    style style;
} paragraph;

/* Each runs from 0 at the left or the top to 1, and aligns a block and the lines in it. */
typedef struct anchor {
    float x, y;
} anchor;

/* It needs a current context, whose end frees what it holds there; free() frees the rest. */
type *type_create(void);
/* Starts a frame's text. `scale` is the pixels to each pixel of an ordinary screen. */
void type_begin(type *type, int width, int height, float scale);
/* Sets the paragraphs on a dark panel, within `share` of the picture's width and at least `inset`
 * pixels from its top and bottom. Returns the height taken, which is 0 if they are all empty. */
float type_block(type *type, anchor anchor, float share, float inset, const paragraph *paragraphs,
                 int count);
/* Draws the text on the window. The painter must have drawn first. */
void type_draw(const type *type);

#endif
