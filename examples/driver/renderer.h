/* The software renderer: the three steps that scene_frame.h asks of any host. */
#ifndef DRIVER_RENDERER_H
#define DRIVER_RENDERER_H

#include "camera.h"
#include "stage.h"

typedef struct renderer renderer;

renderer *renderer_create(uint32_t width, uint32_t height, uint32_t threads);
void renderer_destroy(renderer *renderer);

/* Emits a frame of the stage's capture and draws it. The caller frees the pixels. */
picture renderer_draw(renderer *renderer, stage *stage, const bpt_view *view, const lens *lens);

#endif
