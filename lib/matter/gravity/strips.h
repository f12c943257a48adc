/* The one pass over the bodies in a tick: gather, kick, drift, deposit, and then the clouds.
 *
 * A strip is a few bands, and one task, with buffers that stay in its worker's cache. It finds
 * the force on its rows, deposits into one 16-byte sum for each cell, and folds those into the rows
 * of the mesh that it owns. What falls on a neighbour's rows waits in a halo. The few members that
 * have strayed past the halo deposit afterwards, one by one. So each node adds up its mass in a
 * fixed order. */
#ifndef BPT_MATTER_GRAVITY_STRIPS_H
#define BPT_MATTER_GRAVITY_STRIPS_H

#include "core/expansion_step.h"
#include "matter/gravity/mesh.h"
#include "matter/types.h"

enum {
    STRIP_ROWS = 16, /* On average. */
    HALO_BELOW = 1,
    HALO_ROWS = 4,
    CELL_FLOATS = 4,
    CELL_PADDING =
        8 /* Cells between the rows of a buffer: they hold the wrap, and spread the cache. */
};

/* One leapfrog step. */
typedef struct motion {
    float kick, drift;
    float momentum_limit;
} motion;

/* Where a strip's members gather and deposit: `rows` rows of cells, from `first_row` on. */
typedef struct strip_buffer {
    float
        *kicks; /* At the nodes: ring and tube parts in turn. The padding's last cells are zero. */
    float *cells; /* All zero between strips. Strays fall on one more row, which is not folded. */
    uint32_t first_row, rows;
} strip_buffer;

typedef struct movement {
    uint32_t strays; /* Listed in the scratch `slots`, from the first slot moved. */
    float fastest;   /* The greatest momentum, squared. */
} movement;

/* Each has a cache line to itself, since its own worker writes it. */
typedef struct strip {
    _Alignas(CACHE_LINE_BYTES) uint32_t first_row, rows; /* The mesh rows that it owns. */
    movement bodies, wells;
    double mass; /* That it folded. */
} strip;

typedef struct strips {
    uint32_t count, bands_each;
    size_t cell_floats, kick_floats; /* For each worker. */
    double mass;                     /* All that the last move deposited. */
    strip *each;
    float *cells, *kicks, *halos;
    const float **halo_of_row;
} strips;

static inline size_t strip_kick_pitch(const skin *skin)
{
    return 2 * (size_t)(skin->side + CELL_PADDING);
}

void strips_layout(strips *strips, const skin *skin, uint32_t threads, arena *arena);
void strips_init(strips *strips, const cloud_grid *grid);

/* Moves bodies and wells, and leaves their mass on the mesh. With a step, it also sums and cools
 * the clouds, if anything reads them. */
void strips_move(matter *matter, motion motion, const expansion_step *step, const workers *workers);
/* Solves for the force of that mass. */
void strips_solve(matter *matter, const workers *workers);
/* Makes the solution on the mesh the potential that bodies feel. */
void strips_publish(matter *matter);

DECLARE_KERNEL(void, fill_kicks, (const mesh *mesh, strip_buffer buffer, float kick));
/* The slots are whole vectors. */
DECLARE_KERNEL(movement, move_slots,
               (const mesh *mesh, const particles *particles, slot_range slots, motion motion,
                strip_buffer buffer));
/* Adds one row of cells to the row of nodes below it, sets the row above, and zeroes the cells.
 * Returns their mass. */
DECLARE_KERNEL(float, fold_cells, (float *cells, uint32_t side, float *below, float *above));
/* Writes (p + kick * force) * drift, held to the limit. Item 0 of each output is the first slot's.
 */
DECLARE_KERNEL(void, kicked_momenta,
               (const mesh *mesh, const particles *particles, slot_range slots, motion motion,
                float *ring_out, float *tube_out));
DECLARE_KERNEL(void, sum_and_cool_band, (const matter *matter, uint32_t band, uint32_t tick));

#endif
