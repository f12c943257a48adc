/* The skin's mesh, and the light of a frame's points laid flat on its texture. */
#ifndef DRIVER_EXPORT_SKIN_MAP_H
#define DRIVER_EXPORT_SKIN_MAP_H

#include "../picture.h"

#include <bpt/render.h>
#include <bpt/scene.h>

enum {
    SKIN_COLUMNS = 192,
    SKIN_ROWS = 96,
    SKIN_VERTICES = (SKIN_COLUMNS + 1) * (SKIN_ROWS + 1),
    SKIN_INDICES = 6 * SKIN_COLUMNS * SKIN_ROWS,
};

typedef struct skin_map {
    bpt_vertex vertices[SKIN_VERTICES];
    uint32_t indices[SKIN_INDICES];
    double scale;
    double ring_radius, tube_radius; /* At full size. The flat skin's tube is 0. */
    picture texture;                 /* Tone-mapped, with the skin's own light in it. */
} skin_map;

/* `points` are those of a frame without a camera. The caller frees the map and its pixels. */
skin_map *skin_map_create(bpt_scene *scene, bpt_renderer *renderer, const bpt_frame *frame,
                          const bpt_point *points, uint32_t count, double exposure);

/* Where a point lies in the texture, from 0 to 1. False if it is not close over the skin. */
bool skin_map_locate(const skin_map *map, const bpt_point *point, double uv[2]);

#endif
