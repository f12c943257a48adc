/* The library's shapes, prepared for drawing: as textures, and as ready-made stamps of pixels. */
#ifndef DRIVER_SHAPES_H
#define DRIVER_SHAPES_H

#include <bpt/scene.h>
#include <stdatomic.h>

enum {
    TILE_LEVELS = 9, /* Tiles of 1, 2, 4 and so on to 256 texels a side. */
    NARROWEST_STAMP = 3,
    WIDEST_STAMP = 32,
    STAMP_PHASES = 4, /* Places within a pixel, each way. */
};

typedef struct shapes {
    float *atlases[TILE_LEVELS];
    _Atomic(float *) stamps[BPT_SHAPE_COUNT][WIDEST_STAMP + 1];
} shapes;

shapes *shapes_create(void);
void shapes_destroy(shapes *shapes);

/* 2^level texels a side. */
static inline const float *shapes_tile(const shapes *shapes, uint32_t shape, int level)
{
    return shapes->atlases[level] + ((size_t)shape << (2 * level));
}

/* A stamp has a pixel of margin on each side of its shape, and one more for its phase. */
static inline int stamp_side(int width)
{
    return width + 2;
}

/* A shape `width` pixels wide under a tent filter, for each phase in turn, row by row. The weights
 * of each add up to the shape's mean, so a point sheds the same light wherever it falls. At phase
 * p the shape begins (p + 0.5) / STAMP_PHASES after the centre of the first pixel. Any thread may
 * call this; a stamp is made when it is first wanted. */
const float *shapes_stamps(shapes *shapes, uint32_t shape, int width);

#endif
