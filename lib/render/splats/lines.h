/* Adding the light of a frame's lines to the framebuffer. */
#ifndef BPT_RENDER_SPLATS_LINES_H
#define BPT_RENDER_SPLATS_LINES_H

#include "render/framebuffer.h"

/* Each pair of vertices is one line. */
void lines_rasterise(const framebuffer *framebuffer, const bpt_line_vertex *vertices,
                     uint32_t count);

#endif
