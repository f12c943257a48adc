/* Captions, in capitals drawn from lines and arcs, so that they need no font file. */
#ifndef DRIVER_LETTERING_H
#define DRIVER_LETTERING_H

#include "picture.h"

typedef struct pen {
    float height; /* Of a capital, in pixels. */
    float widest; /* A longer line is drawn smaller to fit these pixels. */
    uint8_t ink[RGB];
} pen;

/* Draws one line centred on `x`, with its baseline at `y`. It knows letters, digits and
 * . , % - + : and leaves a space for anything else. */
void letter(const picture *picture, float x, float y, pen pen, const char *text);

#endif
