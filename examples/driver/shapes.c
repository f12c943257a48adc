/* The library's shapes, prepared for drawing: as textures, and as ready-made stamps of pixels. */
#include "shapes.h"

#include "fail.h"

/* The tile that stamps are made from, which has two texels or more for each of their pixels. */
enum { SOURCE_LEVEL = 6, SOURCE_SIDE = 1 << SOURCE_LEVEL };

shapes *shapes_create(void)
{
    shapes *self = allocate(1, sizeof *self);
    for (int level = 0; level < TILE_LEVELS; level++) {
        self->atlases[level] = allocate((size_t)BPT_SHAPE_COUNT << (2 * level), sizeof(float));
        require(bpt_shape_atlas(self->atlases[level], 1U << level), NULL);
    }
    return self;
}

void shapes_destroy(shapes *shapes)
{
    for (int level = 0; level < TILE_LEVELS; level++) free(shapes->atlases[level]);
    for (int shape = 0; shape < BPT_SHAPE_COUNT; shape++)
        for (int width = 0; width <= WIDEST_STAMP; width++) free(shapes->stamps[shape][width]);
    free(shapes);
}

static float texel_place(int texel, int width, int phase)
{
    return ((float)texel + 0.5F) * (float)width / SOURCE_SIDE +
           ((float)phase + 0.5F) / STAMP_PHASES;
}

/* Shares each texel among the four pixels round it. */
static void press(float *stamp, const float *tile, int width, int phase_x, int phase_y)
{
    const int side = stamp_side(width);
    for (int row = 0; row < SOURCE_SIDE; row++)
        for (int column = 0; column < SOURCE_SIDE; column++) {
            const float x = texel_place(column, width, phase_x);
            const float y = texel_place(row, width, phase_y);
            const int left = (int)x, top = (int)y;
            const float right = x - (float)left, lower = y - (float)top;
            const float light = *tile++ / (SOURCE_SIDE * SOURCE_SIDE);
            stamp[top * side + left] += light * (1 - right) * (1 - lower);
            stamp[top * side + left + 1] += light * right * (1 - lower);
            stamp[(top + 1) * side + left] += light * (1 - right) * lower;
            stamp[(top + 1) * side + left + 1] += light * right * lower;
        }
}

const float *shapes_stamps(shapes *shapes, uint32_t shape, int width)
{
    float *known = atomic_load(&shapes->stamps[shape][width]);
    if (known) return known;

    const size_t area = (size_t)stamp_side(width) * (size_t)stamp_side(width);
    float *made = allocate(area * STAMP_PHASES * STAMP_PHASES, sizeof *made);
    for (int phase = 0; phase < STAMP_PHASES * STAMP_PHASES; phase++)
        press(made + area * (size_t)phase, shapes_tile(shapes, shape, SOURCE_LEVEL), width,
              phase % STAMP_PHASES, phase / STAMP_PHASES);
    if (atomic_compare_exchange_strong(&shapes->stamps[shape][width], &known, made)) return made;
    free(made); /* Another thread was first. */
    return known;
}
