/* Writing a binary glTF 2.0 file of unlit meshes and a camera. */
#ifndef DRIVER_EXPORT_GLTF_H
#define DRIVER_EXPORT_GLTF_H

#include "../picture.h"

#include <bpt/scene.h>

typedef struct gltf gltf;

typedef enum gltf_mode { GLTF_POINTS = 0, GLTF_LINES = 1, GLTF_TRIANGLES = 4 } gltf_mode;

/* Vertices are interleaved floats that begin with their position. An offset of 0 says that they
 * lack that attribute. */
typedef struct gltf_mesh {
    const char *name;
    gltf_mode mode;
    const void *vertices;
    uint32_t vertex_count;
    size_t stride, colour_offset, size_offset, normal_offset, uv_offset;
    const uint32_t *indices; /* NULL takes the vertices in order. */
    uint32_t index_count;
    const picture *texture; /* Or NULL. */
    float opacity;
    float scale;
} gltf_mesh;

gltf *gltf_create(void);
/* Adds a node with its own material, and copies all that it needs. An empty mesh is left out. */
void gltf_add_mesh(gltf *gltf, const gltf_mesh *mesh);
/* The view's camera, with its eye and focus in the file's own units. */
void gltf_add_camera(gltf *gltf, const bpt_view *view);
/* Writes the file and frees the document. */
void gltf_finish(gltf *gltf, const char *path);

/* Unit vectors: the view's right, up and back. */
void camera_axes(const bpt_view *view, double axes[3][3]);

#endif
