/* Drawing a square that is large or tilted, by casting a ray at it through each pixel. */
#ifndef DRIVER_QUAD_H
#define DRIVER_QUAD_H

#include "canvas.h"
#include "shapes.h"

/* The rows of the picture that the sprite may touch. */
span card_rows(const canvas *canvas, const bpt_sprite *sprite);
/* Adds the part of it that lies in `rows`. */
void card_draw(const canvas *canvas, const shapes *shapes, const bpt_sprite *sprite, span rows);

#endif
