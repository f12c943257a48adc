/* Letters drawn from lines and arcs, so that they need no font file. */
#ifndef DRIVER_LETTERING_H
#define DRIVER_LETTERING_H

#include "picture.h"

typedef struct pen {
    float height; /* Of a capital, in pixels. */
    float widest; /* A longer line is drawn smaller to fit these pixels. */
    uint8_t ink[RGB];
} pen;

/* Draws one line in spaced capitals, centred on `x`, with its baseline at `y`. It knows letters,
 * digits, the middle dot and . , % - + : / ' ( ) and leaves a space for anything else. */
void letter(const picture *picture, float x, float y, pen pen, const char *text);

/* For running text in both cases: draws one byte of UTF-8 likewise, and gives the room that it
 * takes in heights of a capital. */
void letter_one(const picture *picture, float x, float y, pen pen, char c);
float letter_advance(char c);

#endif
