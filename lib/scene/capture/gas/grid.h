/* The levels of detail of the gas: grids over the skin, each half as fine as the last.
 *
 * Rows are even in the tube's angle, and each has as many nodes as its length needs, so the nodes
 * are evenly spaced everywhere, the throat included. A level ends with a copy of its first row,
 * and a row with a copy of its first node, so that nothing between two nodes has to wrap. */
#ifndef BPT_SCENE_CAPTURE_GAS_GRID_H
#define BPT_SCENE_CAPTURE_GAS_GRID_H

#include "core/math/skin.h"

enum { MAX_GAS_LEVELS = 10 };

/* Kernels read two in a row as a quad. */
typedef struct gas_row {
    uint32_t first_node; /* In its level. */
    float columns;
} gas_row;

/* How the gas round a node is drawn. Kernels read two in a row as a quad. */
typedef struct puff_look {
    float side; /* In cells: wide where the gas is thin, so that no body shows by itself. */
    float gain; /* On its light, so that knots do not burn out. */
} puff_look;

typedef struct gas_level {
    double spacing; /* Cells. */
    uint32_t rows, first_row;
    uint32_t nodes, first_node; /* Multiples of MAX_LANES. */
} gas_level;

typedef struct gas_grid {
    uint32_t level_count;
    uint32_t rows, nodes; /* Of all levels, with their copies. */
    gas_level levels[MAX_GAS_LEVELS];
} gas_grid;

/* The grid for so many bodies. `rows` is filled in unless it is NULL. */
gas_grid gas_grid_of(const skin *skin, uint32_t bodies, gas_row *rows);

#endif
