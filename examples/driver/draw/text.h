/* Lettering in pictures, with stb_truetype. */
#ifndef DRIVER_DRAW_TEXT_H
#define DRIVER_DRAW_TEXT_H

#include "../picture.h"

typedef struct font font;

/* Reads the font that the build named, or the one in the variable BPT_FONT. */
font *font_open(void);
void font_close(font *font);
/* The file as it is, for packing an atlas. */
const unsigned char *font_bytes(const font *font);

/* Reads one character of valid UTF-8, and moves past it. */
int text_next_character(const char **text);

typedef struct text_style {
    float height;    /* Of the font's em, in pixels. */
    float max_width; /* A longer line is drawn smaller to fit these pixels. */
    float align;     /* 0 begins the line at its place, and 0.5 centres it there. */
    uint8_t colour[RGB];
} text_style;

/* Draws one line of UTF-8 with its baseline at `y`. */
void text_draw(const picture *picture, const font *font, float x, float y, text_style style,
               const char *text);

#endif
