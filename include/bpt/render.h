/* The reference renderer, in software: from a scene and a view to 8-bit sRGB pixels.
 * A picture has the same bytes on any thread count, vector width and platform. */
#ifndef BPT_RENDER_H
#define BPT_RENDER_H

#include "scene_frame.h"

BPT_BEGIN

/** It keeps its memory from one picture to the next. One thread at a time may use it. */
typedef struct bpt_renderer bpt_renderer;

/** The longest side of a picture, in pixels. */
#define BPT_MAX_PICTURE_SIDE 16384
/** The largest exposure either way, in stops. */
#define BPT_MAX_EXPOSURE 32

/** Where a picture goes, and how it is exposed. Its width and height are the view's. */
typedef struct bpt_image {
    uint32_t size;     /**< sizeof(bpt_image). */
    uint32_t channels; /**< 3 for RGB; 4 adds an alpha of 255. */
    double exposure;   /**< [stops] Each doubles the light; 0 is the usual picture. */
    uint64_t capacity; /**< [bytes] The room at `pixels`: width * height * channels or more. */
    uint8_t *pixels;   /**< Receives the rows, top first, with nothing between them. */
} bpt_image;

/** The renderer has its own threads and memory, as `host` says. */
BPT_API bpt_status bpt_renderer_create(const bpt_host *host, bpt_renderer **renderer);
/** Accepts NULL. */
BPT_API void bpt_renderer_destroy(bpt_renderer *renderer);

/** Emits the scene's frame for a view with a camera, and draws it.
 *  It allocates only when the picture or the frame has outgrown the last. */
BPT_API bpt_status bpt_render(bpt_renderer *renderer, bpt_scene *scene, const bpt_view *view,
                              const bpt_image *image);

/** Draws a frame that the host emitted with this view, and may have edited or added to.
 *  Items that are not finite, or whose shape is unknown, are left out.
 *  @param scene Gives the skin's mesh and texture; NULL draws no skin. */
BPT_API bpt_status bpt_render_frame(bpt_renderer *renderer, bpt_scene *scene, const bpt_view *view,
                                    const bpt_buffers *buffers, const bpt_frame *frame,
                                    const bpt_image *image);

/** The `point_budget` that does justice to the scene's capture in a picture of this size. The
 *  driver and the bindings use it unless they are given one. */
BPT_API uint32_t bpt_render_point_budget(const bpt_scene *scene, uint32_t width, uint32_t height);

BPT_END

#endif
