/* Turning the canvas's light into a picture: bloom, tone mapping and sRGB. */
#ifndef DRIVER_TONEMAP_H
#define DRIVER_TONEMAP_H

#include "canvas.h"
#include "picture.h"

typedef struct darkroom darkroom;

darkroom *darkroom_create(const canvas *canvas);
void darkroom_destroy(darkroom *darkroom);

/* Leaves the canvas's coarser layers empty for the next frame. */
picture develop(darkroom *darkroom, const canvas *canvas, float gain);

#endif
