/* A scene with the memory that its frames need: what the renderer and the glTF writer read. */
#include "stage.h"

#include "fail.h"

#include <stdlib.h>

stage *stage_create(const bpt_universe *universe, const bpt_host *host)
{
    stage *self = allocate(1, sizeof *self);
    self->buffers.size = sizeof self->buffers;
    self->frame.size = sizeof self->frame;
    require(bpt_scene_create(host, &self->scene), NULL);
    stage_capture(self, universe);
    require(bpt_scene_mesh(self->scene, MESH_COLUMNS, MESH_ROWS, self->vertices,
                           (uint32_t *)self->triangles),
            NULL);
    return self;
}

void stage_destroy(stage *stage)
{
    bpt_scene_destroy(stage->scene);
    free(stage->buffers.points);
    free(stage->buffers.sprites);
    free(stage->buffers.line_vertices);
    free(stage->skin.pixels);
    free(stage);
}

void stage_capture(stage *stage, const bpt_universe *universe)
{
    require(bpt_scene_capture(stage->scene, universe), NULL);
}

void stage_emit(stage *stage, const bpt_view *view)
{
    bpt_counts room;
    bpt_buffers *buffers = &stage->buffers;
    require(bpt_scene_room(stage->scene, view, &room), NULL);
    MAKE_ROOM(buffers->points, buffers->capacity.points, room.points);
    MAKE_ROOM(buffers->sprites, buffers->capacity.sprites, room.sprites);
    MAKE_ROOM(buffers->line_vertices, buffers->capacity.line_vertices, room.line_vertices);
    require(bpt_scene_emit(stage->scene, view, buffers, &stage->frame), NULL);
}

void stage_bake_skin(stage *stage, uint32_t width)
{
    picture *skin = &stage->skin;
    if (skin->width == width && stage->skin_revision == stage->frame.skin_revision) return;
    if (skin->width != width) {
        free(skin->pixels);
        *skin = picture_create(width, width / 2, RGBA);
    }
    require(bpt_scene_bake_skin(stage->scene, NULL, skin->width, skin->height, skin->pixels), NULL);
    stage->skin_revision = stage->frame.skin_revision;
}
