/* The software renderer: the three steps that scene_frame.h asks of any host. */
#include "renderer.h"

#include "fail.h"
#include "splats.h"
#include "surface.h"
#include "tonemap.h"

#include <math.h>

struct renderer {
    canvas canvas;
    surface *surface;
    splats *splats;
    darkroom *darkroom;
};

renderer *renderer_create(uint32_t width, uint32_t height, uint32_t threads)
{
    renderer *self = allocate(1, sizeof *self);
    self->canvas = canvas_create(width, height, threads);
    self->surface = surface_create();
    self->splats = splats_create();
    self->darkroom = darkroom_create(&self->canvas);
    return self;
}

void renderer_destroy(renderer *renderer)
{
    darkroom_destroy(renderer->darkroom);
    splats_destroy(renderer->splats);
    surface_destroy(renderer->surface);
    canvas_destroy(&renderer->canvas);
    free(renderer);
}

picture renderer_draw(renderer *renderer, stage *stage, const bpt_view *view, const lens *lens)
{
    canvas *canvas = &renderer->canvas;
    stage_emit(stage, view);
    canvas->camera =
        camera_aim(lens, stage->frame.radius, (uint32_t)canvas->width, (uint32_t)canvas->height);
    canvas->skin_opacity = stage->frame.skin_opacity;

    surface_draw(renderer->surface, canvas, stage);
    splats_draw(renderer->splats, canvas, stage);
    return develop(renderer->darkroom, canvas, (float)exp2(lens->exposure_stops));
}
