/* Drawing the skin: its mesh rasterised at four samples a pixel, then shaded as
 * shaders/skin.glsl shades it. */
#ifndef BPT_RENDER_SKIN_SURFACE_H
#define BPT_RENDER_SKIN_SURFACE_H

#include "render/framebuffer.h"

#include <bpt/scene_skin.h>

enum {
    MESH_COLUMNS = 192,
    MESH_ROWS = 96,
    MESH_VERTICES = (MESH_COLUMNS + 1) * (MESH_ROWS + 1),
    MESH_TRIANGLES = 2 * MESH_COLUMNS * MESH_ROWS,
    GROUP_TRIANGLES = 32, /* Neighbours, which a strip takes or skips together. */
    TRIANGLE_GROUPS = MESH_TRIANGLES / GROUP_TRIANGLES,
    STRIP_ROWS = 8,
    PIXEL_SAMPLES = 4,
};

/* A linear function of the pixels, from the corner of its triangle's bounds. */
typedef struct plane {
    float at_corner, per_column, per_row;
} plane;

/* Every plane is its quantity over the depth, which is linear on the screen. */
typedef struct triangle {
    rectangle bounds;
    plane weights[3]; /* Of its vertices: none is negative inside, and they add up to 1 / depth. */
    plane facing;     /* normal . to_eye */
    plane u, v;
} triangle;

/* The change of u and v from one pixel to the next, across and then down. */
typedef struct gradient {
    float u_across, v_across, u_down, v_down;
} gradient;

typedef struct surface_mesh {
    bpt_vertex vertices[MESH_VERTICES];
    uint32_t indices[MESH_TRIANGLES][3];
    double3 projected[MESH_VERTICES];
    float facing[MESH_VERTICES];
    triangle triangles[MESH_TRIANGLES];
    gradient gradients[MESH_TRIANGLES];
    range group_rows[TRIANGLE_GROUPS];
} surface_mesh;

/* What a worker keeps for each pixel of a strip, as rows of floats. */
enum {
    SAMPLE_NEARNESS = 0, /* 0 where there is no skin. */
    SAMPLE_FACING = PIXEL_SAMPLES,
    PIXEL_NEARNESS = 2 * PIXEL_SAMPLES, /* That of the triangle that gives the next three. */
    PIXEL_U,
    PIXEL_V,
    PIXEL_TRIANGLE,
    STRIP_CHANNELS
};

typedef struct surface_pass {
    const framebuffer *framebuffer;
    const bpt_frame *frame;
    surface_mesh *mesh;
    double winding; /* The sign of the triangles that face the eye. */
    const uint32_t *texels;
    uint32_t texture_side; /* Each row has its first texel again at the end. */
    float *strips;
} surface_pass;

static inline size_t strip_floats(const framebuffer *framebuffer)
{
    return (size_t)framebuffer->nearness_stride * STRIP_ROWS * STRIP_CHANNELS;
}

DECLARE_KERNEL(void, draw_skin_strip, (void *context, uint32_t strip, uint32_t worker));

typedef struct surface {
    buffer mesh, texture, strips;
} surface;

/* Lights the framebuffer, and gives it the skin's depth and opacity. */
bpt_status surface_draw(surface *surface, framebuffer *framebuffer, bpt_scene *scene,
                        const bpt_frame *frame);
void surface_release(surface *surface, const bpt_workers *workers);

#endif
