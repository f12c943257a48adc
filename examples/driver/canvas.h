/* A picture in linear light, cut into bands of rows that threads draw side by side. */
#ifndef DRIVER_CANVAS_H
#define DRIVER_CANVAS_H

#include "camera.h"

#include <stddef.h>

/* Each layer is half as fine as the one before. Haze is drawn on the first few, where it covers
 * few pixels, and bloom spreads over them all. */
enum { BAND_ROWS = 32, DRAWN_LAYERS = 6, LAYERS = 10 };

typedef struct layer {
    int width, height;
    vec4 *light;
} layer;

typedef struct canvas {
    int width, height;
    uint32_t bands;
    uint32_t threads;
    layer layers[LAYERS];
    float *skin_depth; /* At each pixel; infinite where there is no skin. */
    float skin_opacity;
    camera camera;
} canvas;

canvas canvas_create(uint32_t width, uint32_t height, uint32_t threads);
void canvas_destroy(canvas *canvas);

layer layer_create(int width, int height);

static inline vec4 *layer_row(const layer *layer, int y)
{
    return layer->light + (size_t)y * (size_t)layer->width;
}

/* The whole numbers from `first` up to, but without, `end`. */
typedef struct span {
    int first, end;
} span;

static inline span span_within(span inner, span bounds)
{
    return (span){inner.first > bounds.first ? inner.first : bounds.first,
                  inner.end < bounds.end ? inner.end : bounds.end};
}

/* The pixels of `bounds` that the stretch from `low` to `high` touches. */
static inline span span_between(float low, float high, span bounds)
{
    return (span){(int)clamp_f32(low, (float)bounds.first, (float)bounds.end),
                  (int)clamp_f32(high + 1, (float)bounds.first, (float)bounds.end)};
}

/* A band's rows on one of the drawn layers. */
static inline span band_rows(const canvas *canvas, uint32_t band, int level)
{
    const int rows = BAND_ROWS >> level, first = (int)band * rows;
    return span_within((span){first, first + rows}, (span){0, canvas->layers[level].height});
}

/* The share of a light that gets past the skin, at a pixel in the picture. It dims over `soft`
 * units of depth behind the skin, so that nothing pops in and out of sight. */
static inline float canvas_clarity(const canvas *canvas, int x, int y, float depth, float soft)
{
    const float behind = depth - canvas->skin_depth[(size_t)y * (size_t)canvas->width + (size_t)x];
    return 1 - canvas->skin_opacity * clamp_f32(behind / soft, 0, 1);
}

/* The items that reach into each band. They keep their order, so that the sums of light, and
 * with them the picture, are the same on any number of threads. */
typedef struct bins {
    span *reach; /* Each item's bands. */
    uint32_t *items;
    size_t *starts;
    size_t reach_capacity, item_capacity, start_capacity;
} bins;

/* Makes room for `count` items, each of which then needs bins_place(). */
void bins_begin(bins *bins, const canvas *canvas, uint32_t count);
/* An empty span of rows leaves the item out. */
static inline void bins_place(bins *bins, uint32_t item, span rows)
{
    bins->reach[item] = rows.first < rows.end
                            ? (span){rows.first / BAND_ROWS, (rows.end - 1) / BAND_ROWS + 1}
                            : (span){0, 0};
}
/* Afterwards a band's items run from items[starts[band]] up to items[starts[band + 1]]. */
void bins_sort(bins *bins, const canvas *canvas, uint32_t count);
void bins_destroy(bins *bins);

#endif
