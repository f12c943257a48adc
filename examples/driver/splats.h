/* Adding the light of a frame's points, sprites and lines to the canvas. */
#ifndef DRIVER_SPLATS_H
#define DRIVER_SPLATS_H

#include "canvas.h"
#include "stage.h"

typedef struct splats splats;

splats *splats_create(void);
void splats_destroy(splats *splats);

/* The skin must be on the canvas already, since it hides what lies behind it. */
void splats_draw(splats *splats, const canvas *canvas, const stage *stage);

#endif
