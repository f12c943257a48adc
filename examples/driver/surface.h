/* Drawing the skin: its mesh rasterised at four samples a pixel, then textured. */
#ifndef DRIVER_SURFACE_H
#define DRIVER_SURFACE_H

#include "canvas.h"
#include "stage.h"

typedef struct surface surface;

surface *surface_create(void);
void surface_destroy(surface *surface);

/* Replaces the canvas's light and depth. */
void surface_draw(surface *surface, canvas *canvas, stage *stage);

#endif
