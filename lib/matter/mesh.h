/* The gravity mesh: the Laplace-Beltrami equation on the skin, by finite volumes.
 *
 * Node (row, column) lies at the angles ((row + 1/2)/n, (column + 1/2)/n). The skin is the same
 * all round the ring, so a Fourier transform of each row leaves one tridiagonal system down the
 * tube for each mode. It is also its own mirror image, so the sum and the difference of mirrored
 * rows solve apart, and neither system is cyclic. */
#ifndef BPT_MATTER_MESH_H
#define BPT_MATTER_MESH_H

#include "core/kernel.h"
#include "core/memory.h"
#include "core/skin.h"
#include "core/workers.h"

enum {
    NODE_PADDING = 16, /* Floats between rows of nodes: they hold the wrap, and spread the cache. */
    CELL_PADDING = 8,  /* Cells between rows of forces, likewise. */
    /* A chunk of the spectrum holds MAX_LANES modes. For each row it has these parts. */
    EVEN_REAL = 0 * MAX_LANES,
    EVEN_IMAGINARY = 1 * MAX_LANES,
    ODD_REAL = 2 * MAX_LANES,
    ODD_IMAGINARY = 3 * MAX_LANES,
    SPECTRUM_ROW = 4 * MAX_LANES,
    PIVOT_ROW = 2 * MAX_LANES /* Even, then odd. */
};

typedef struct twiddle {
    float real, imaginary;
} twiddle;

typedef struct mesh {
    skin skin;
    uint32_t threads;
    float *nodes; /* Masses before a solve, the potential after it. See mesh_row(). */
    float *force; /* Ring and tube parts, interleaved, with the first row and column repeated. */

    /* By row. */
    double *area;    /* Under a node's hat function. */
    float *coupling; /* With the row before. */
    float *ring_gradient;

    double smoothing; /* What the pivots were made for. */
    float *pivots;    /* Their inverses. */
    float *spectrum;
    twiddle *twiddles;
    uint32_t *reversed; /* Where a transform leaves item i, for i up to n. */
    float *lines;       /* Each worker's rows in transform. */
} mesh;

static inline size_t mesh_node_count(const skin *skin)
{
    return (size_t)skin->side * (skin->side + NODE_PADDING) + NODE_PADDING;
}

static inline float *mesh_row(const mesh *mesh, uint32_t row)
{
    const uint32_t side = mesh->skin.side;
    return mesh->nodes + NODE_PADDING + (size_t)(row & (side - 1)) * (side + NODE_PADDING);
}

static inline float *mesh_force_row(const mesh *mesh, uint32_t row)
{
    return mesh->force + (size_t)row * 2 * (mesh->skin.side + CELL_PADDING);
}

/* Modes 0 to n/2. */
static inline uint32_t mesh_chunk_count(const mesh *mesh)
{
    return mesh->skin.side / 2 / MAX_LANES + 1;
}

/* The extra row keeps chunks out of each other's cache sets. */
static inline size_t mesh_chunk_rows(const mesh *mesh)
{
    return mesh->skin.side / 2 + 1;
}

/* Half a cell as an angle: take it off, and the top bits name the node before a place. */
static inline uint32_t mesh_half_cell(const skin *skin)
{
    return UINT32_C(1) << (31 - skin->side_bits);
}

/* Needs `skin` and `threads`. */
void mesh_layout(mesh *mesh, arena *arena);
void mesh_init(mesh *mesh);

/* Chooses the equation. With no smoothing length it is Poisson's, laplacian(u) = density - mean.
 * With one, in cells, it is u - length^2 laplacian(u) = density. */
void mesh_factor(mesh *mesh, double smoothing, const workers *workers);

/* Turns the masses at the nodes into u. `halos`, if given, holds for each row NULL or more mass
 * to add to it. */
void mesh_solve(const mesh *mesh, const float *const *halos, const workers *workers);

/* Sets the force to minus the gradient of u, by central differences. */
void mesh_differentiate(const mesh *mesh, const workers *workers);

/* Shares a mass among the four nodes round it. */
void mesh_deposit(const mesh *mesh, place at, float mass);

/* A block is MAX_LANES rows with their mirror images. */
DECLARE_KERNEL(void, rows_to_modes,
               (const mesh *mesh, uint32_t block, const float *const *halos, uint32_t worker));
DECLARE_KERNEL(void, modes_to_rows, (const mesh *mesh, uint32_t block, uint32_t worker));
DECLARE_KERNEL(void, sweep_chunk, (const mesh *mesh, uint32_t chunk, float scale));
DECLARE_KERNEL(void, differentiate_row, (const mesh *mesh, uint32_t row));

#endif
