/* A scene with the memory that its frames need: what the renderer and the glTF writer read. */
#ifndef DRIVER_STAGE_H
#define DRIVER_STAGE_H

#include "picture.h"

#include <bpt/scene.h>

enum {
    MESH_COLUMNS = 192,
    MESH_ROWS = 96,
    MESH_VERTICES = (MESH_COLUMNS + 1) * (MESH_ROWS + 1),
    MESH_TRIANGLES = 2 * MESH_COLUMNS * MESH_ROWS,
};

typedef struct stage {
    bpt_scene *scene;
    bpt_buffers buffers;
    bpt_frame frame;
    bpt_vertex vertices[MESH_VERTICES];
    uint32_t triangles[MESH_TRIANGLES][3];
    picture skin;
    uint32_t skin_revision;
} stage;

/* A stage shows one universe, at any of its ticks. */
stage *stage_create(const bpt_universe *universe, const bpt_host *host);
void stage_destroy(stage *stage);

void stage_capture(stage *stage, const bpt_universe *universe);
/* Fills the buffers and the frame, dropping nothing. */
void stage_emit(stage *stage, const bpt_view *view);
/* Brings `skin` up to date with the frame, at `width` by half as many texels. */
void stage_bake_skin(stage *stage, uint32_t width);

#endif
