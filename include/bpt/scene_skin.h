/* The skin of a scene: its mesh and its texture.
 *
 * Texture coordinates run from 0 to 1 and wrap: u round the ring, v along the equal-area rows,
 * with v = 0 at the first row in memory. Texels are 4 bytes, and the first three are sRGB. */
#ifndef BPT_SCENE_SKIN_H
#define BPT_SCENE_SKIN_H

#include "scene_frame.h"

BPT_BEGIN

/** The longest side of a mesh, in quads, and of a baked texture, in texels. */
#define BPT_MAX_MESH_SIDE 4096
#define BPT_MAX_BAKE_SIDE 16384

/** A corner of the skin's mesh. Fixed layout: 32 bytes. */
typedef struct bpt_vertex {
    float x, y, z;   /**< [scene units] Its place. */
    float normal[3]; /**< A unit vector, outward. */
    float u, v;      /**< Its texture coordinates. */
} bpt_vertex;

/** The skin at full size, which stays the same all through a run. 192 by 96 quads look smooth.
 *  Triangles wind counter-clockwise seen from outside; draw both faces of the flat skin.
 *  @param vertices Room for (columns + 1) * (rows + 1).
 *  @param indices  Room for 6 * columns * rows. */
BPT_API bpt_status bpt_scene_mesh(const bpt_scene *scene, uint32_t columns, uint32_t rows,
                                  bpt_vertex *vertices, uint32_t *indices);

/** Texels along each side of the painted skin: the field's side, held within 256 to 512.
 *  0 before a capture. */
BPT_API uint32_t bpt_scene_skin_side(const bpt_scene *scene);

/** Paints the skin, which depends on the captured tick alone. The fourth byte is no opacity: it
 *  is the share of places that hold a tiny star, for a host that scatters them in a shader.
 *  @param texels The room at `rgba`; under the side squared is BPT_ERROR_LIMIT. */
BPT_API bpt_status bpt_scene_paint_skin(bpt_scene *scene, uint8_t *rgba, size_t texels);

/** A rectangle of texture coordinates. It may cross the seams, within -1 to 2. Fixed layout. */
typedef struct bpt_window {
    double u, v, width, height; /**< Its first corner, and its sides. */
} bpt_window;

/** The painted skin at any size with the tiny stars in it, for a host without such a shader.
 *  The fourth byte is 255. The whole skin at 2048 by 1024 shows two of their three grids.
 *  @param window NULL is the whole skin.
 *  @param rgba   Room for width * height texels. */
BPT_API bpt_status bpt_scene_bake_skin(bpt_scene *scene, const bpt_window *window, uint32_t width,
                                       uint32_t height, uint8_t *rgba);

BPT_END

#endif
