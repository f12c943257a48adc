/* Drawing a frame with OpenGL: the three steps that scene_frame.h asks of any host. */
#ifndef VIEWER_PAINTER_H
#define VIEWER_PAINTER_H

#include "../driver/camera.h"
#include "../driver/stage.h"

typedef struct painter painter;

/* It needs a current context, whose end frees what it holds there; free() frees the rest. */
painter *painter_create(const stage *stage);
void painter_resize(painter *painter, int width, int height);

/* Draws the stage's last frame on the window, with one more sprite unless `marker` is NULL. */
void painter_draw(painter *painter, const stage *stage, const camera *camera, float exposure,
                  const bpt_sprite *marker);

/* The window as it has been drawn. The caller frees the pixels. */
picture painter_read(const painter *painter);

#endif
