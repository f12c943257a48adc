/* Laying out and clearing the framebuffer. */
#include "render/framebuffer.h"

#include <string.h>

enum { CLEARING_TASKS = 32 };

/* Returns the floats that the layer takes. */
static uint64_t lay_out_layer(layer *layer, const pinhole *pinhole, int level, float *memory,
                              uint64_t used)
{
    layer->width = ((pinhole->width - 1) >> level) + 1;
    layer->height = ((pinhole->height - 1) >> level) + 1;
    layer->colour_stride = padded_row(layer->width);
    layer->row_stride = COLOURS * layer->colour_stride + ROW_MARGIN;
    layer->light = memory ? memory + used + ROW_MARGIN : NULL;
    return (uint64_t)layer->row_stride * (uint64_t)layer->height;
}

/* Returns the floats that it takes. With no `memory` it only measures. */
static uint64_t lay_out(framebuffer *self, float *memory)
{
    uint64_t used = 0;
    for (int level = 0; level < LEVELS; level++)
        used += lay_out_layer(&self->layers[level], &self->pinhole, level, memory, used);
    for (int level = 1; level < LEVELS; level++)
        used += lay_out_layer(&self->blurs[level], &self->pinhole, level, memory, used);
    self->nearness_stride = padded_row(self->pinhole.width);
    self->skin_nearness = memory ? memory + used : NULL;
    return used + (uint64_t)self->nearness_stride * (uint64_t)self->pinhole.height;
}

/* The layers come first in memory, and the rest is written before it is read. */
static void clear_part(void *context, uint32_t part, uint32_t worker)
{
    (void)worker;
    const framebuffer *self = context;
    float *first = self->memory.data;
    const uint64_t count = (uint64_t)(self->blurs[1].light - first);
    const uint64_t from = count * part / CLEARING_TASKS, to = count * (part + 1) / CLEARING_TASKS;
    memset(first + from, 0, (size_t)(to - from) * sizeof *first);
}

bpt_status framebuffer_begin(framebuffer *framebuffer, const pinhole *pinhole)
{
    framebuffer->pinhole = *pinhole;
    framebuffer->skin_opacity = 0;
    const uint64_t bytes = lay_out(framebuffer, NULL) * sizeof(float);
    const bool reused = bytes <= framebuffer->memory.bytes;
    TRY(buffer_reserve(&framebuffer->memory, framebuffer->workers, bytes, "the picture's light"));
    lay_out(framebuffer, framebuffer->memory.data);
    if (reused) bpt_workers_run(framebuffer->workers, CLEARING_TASKS, clear_part, framebuffer);
    return BPT_OK;
}
