/* A picture in linear light, cut into bands of rows that threads draw side by side. */
#include "canvas.h"

#include "fail.h"

#include <string.h>

layer layer_create(int width, int height)
{
    return (layer){width, height, allocate((size_t)width * (size_t)height, sizeof(vec4))};
}

canvas canvas_create(uint32_t width, uint32_t height, uint32_t threads)
{
    canvas self = {.width = (int)width,
                   .height = (int)height,
                   .bands = (height + BAND_ROWS - 1) / BAND_ROWS,
                   .threads = threads,
                   .skin_depth = allocate((size_t)width * height, sizeof(float))};
    for (int level = 0; level < LAYERS; level++)
        self.layers[level] =
            layer_create(((self.width - 1) >> level) + 1, ((self.height - 1) >> level) + 1);
    return self;
}

void canvas_destroy(canvas *canvas)
{
    for (int level = 0; level < LAYERS; level++) free(canvas->layers[level].light);
    free(canvas->skin_depth);
}

void bins_begin(bins *bins, const canvas *canvas, uint32_t count)
{
    MAKE_ROOM(bins->reach, bins->reach_capacity, count);
    MAKE_ROOM(bins->starts, bins->start_capacity, canvas->bands + 1);
}

/* A counting sort, which fills each band from its end. */
void bins_sort(bins *bins, const canvas *canvas, uint32_t count)
{
    memset(bins->starts, 0, (canvas->bands + 1) * sizeof *bins->starts);
    for (uint32_t item = 0; item < count; item++)
        for (int band = bins->reach[item].first; band < bins->reach[item].end; band++)
            bins->starts[band]++;
    for (uint32_t band = 0; band < canvas->bands; band++)
        bins->starts[band + 1] += bins->starts[band];

    MAKE_ROOM(bins->items, bins->item_capacity, bins->starts[canvas->bands]);
    for (uint32_t item = count; item-- > 0;)
        for (int band = bins->reach[item].first; band < bins->reach[item].end; band++)
            bins->items[--bins->starts[band]] = item;
}

void bins_destroy(bins *bins)
{
    free(bins->reach);
    free(bins->items);
    free(bins->starts);
}
