/* Finding a vector of places on a level of the gas grid. */
#ifndef BPT_SCENE_CAPTURE_GAS_GRID_VECTOR_H
#define BPT_SCENE_CAPTURE_GAS_GRID_VECTOR_H

#include "scene/capture/gas/grid.h"
#include "scene/math/vector_math.h"

/* Each place lies between two rows, and in each of those between two nodes. */
typedef struct grid_spots {
    ints row;         /* The first of the two. */
    floats down;      /* The share of the way to the second. */
    uints node[2];    /* The first of the two, in each row. */
    floats across[2]; /* The share of the way to the next. */
} grid_spots;

/* Two pairs of words in a row, from the pair that each lane names. */
INLINE void gather_pairs(floats out[4], const void *pairs, uints index)
{
    uint32_t at[LANES];
    store_uints(at, index * 2);
    gather_quads(out, pairs, at);
}

/* `ring` and `tube` are in turns, from 0 to under 1. `rows` are the level's own. */
INLINE grid_spots grid_spots_at(const gas_row *rows, uint32_t row_count, floats ring, floats tube)
{
    grid_spots spots;
    const floats down = tube * (float)row_count;
    spots.row = to_ints(min_floats(down, splat((float)(row_count - 1))));
    spots.down = down - to_floats(spots.row);
    floats words[4];
    gather_pairs(words, rows, (uints)spots.row);
    UNROLLED
    for (int i = 0; i < 2; i++) {
        const floats columns = words[2 * i + 1], across = ring * columns;
        const ints column = to_ints(min_floats(across, columns - 1.0F));
        spots.node[i] = (uints)words[2 * i] + (uints)column;
        spots.across[i] = across - to_floats(column);
    }
    return spots;
}

typedef struct puff_looks {
    floats side, gain;
} puff_looks;

INLINE grid_spots finest_spots_at(const gas_grid *grid, const gas_row *rows, uints ring, uints tube)
{
    return grid_spots_at(rows, grid->levels[0].rows, shares_of(ring), shares_of(tube));
}

/* The finest level's looks, blended between the four nodes round each of its spots. */
INLINE puff_looks puff_looks_at(const puff_look *looks, grid_spots spots)
{
    floats upper[4], lower[4], blend[2];
    gather_pairs(upper, looks, spots.node[0]);
    gather_pairs(lower, looks, spots.node[1]);
    UNROLLED
    for (int k = 0; k < 2; k++)
        blend[k] = lerp_floats(lerp_floats(upper[k], upper[k + 2], spots.across[0]),
                               lerp_floats(lower[k], lower[k + 2], spots.across[1]), spots.down);
    return (puff_looks){blend[0], blend[1]};
}

#endif
