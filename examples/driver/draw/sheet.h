/* A page of captioned pictures, in a grid. */
#ifndef DRIVER_DRAW_SHEET_H
#define DRIVER_DRAW_SHEET_H

#include "shot.h"

enum { CAPTION_BYTES = 128 };

typedef enum caption_place { CAPTION_BELOW, CAPTION_WITHIN } caption_place;

typedef struct sheet sheet;

/* The page has the options' size. The grid is turned on its side if the page is upright. */
sheet *sheet_create(const options *options, uint32_t columns, uint32_t rows, caption_place place);
/* The options' shot, at the size of one picture. */
shot sheet_shot(const sheet *sheet);
/* Takes the next picture. */
void sheet_add(sheet *sheet, shot *shot, bpt_scene *scene, const char *title, const char *detail);
/* Writes the file and frees the sheet. */
void sheet_finish(sheet *sheet, const char *path);

#endif
