/* The gravity mesh: the Laplace-Beltrami equation on the skin, by finite volumes.
 *
 * Node (row, column) lies at the angles ((row + 1/2)/n, (column + 1/2)/n). The skin is the same
 * all round the ring, so a Fourier transform of each row leaves one cyclic tridiagonal system down
 * the tube for each mode.
 *
 * The rows come in slabs, and the first of each is its seam. A slab transforms its own rows and
 * finds what they ask of the seams on either side. The seams solve a small system of their own.
 * Then each slab finishes between its two seams. So only the seams pass between threads. */
#ifndef BPT_MATTER_GRAVITY_MESH_H
#define BPT_MATTER_GRAVITY_MESH_H

#include "core/math/kernel.h"
#include "core/math/skin.h"
#include "core/memory.h"
#include "core/system/workers.h"

enum {
    NODE_PADDING = 16, /* Floats between rows of nodes: they hold the wrap, and spread the cache. */

    SLAB_ROWS = 2 * MAX_LANES
};

typedef struct twiddle {
    float real, imaginary;
} twiddle;

/* A row in transform holds the real parts of modes 0 to n/2 - 1, then their imaginary parts. Mode 0
 * has none, and lends that place to mode n/2.
 *
 * A row of coefficients has one for each of those modes, then MAX_LANES more for the first
 * imaginary parts. The others share those of their real parts. */
typedef struct mesh {
    skin skin;
    uint32_t threads;
    float *nodes;     /* Masses before a solve, and u after it. See mesh_row(). */
    float *potential; /* The u that bodies feel, while their mass gathers on the nodes. */

    /* By row. */
    double *area;    /* Under a node's hat function. */
    float *coupling; /* With the row before; row n is row 0 again. */
    float
        *ring_gradient;  /* A force, over the difference of u across two columns. Row n is row 0. */
    float tube_gradient; /* Likewise across two rows. */

    double smoothing; /* What the coefficients were made for. */
    float *pivots;    /* Their inverses: a row of coefficients for each row. */
    float *reach;     /* Likewise, after each slab's pivots: what the seam below adds to a row. */
    float *seam_pivots;
    float *seam_coupling; /* With the seam before: for seams 1 to the last, and then the first. */

    float *demands; /* For each slab, a row for the seam below and one for the seam above. */
    float *seam_sources, *seams;
    twiddle *twiddles;
    uint32_t *reversed; /* Where a transform leaves item i, for i up to n. */
    float *scratch;     /* A line of transforms for each worker. */
} mesh;

static inline size_t mesh_pitch(const skin *skin)
{
    return skin->side + NODE_PADDING;
}

static inline size_t mesh_coefficient_pitch(const skin *skin)
{
    return skin->side / 2 + MAX_LANES;
}

/* Where a slab's coefficients begin. On the flat skin all slabs share one set. */
static inline size_t mesh_slab_coefficients(const skin *skin, uint32_t slab)
{
    return skin->eccentricity > 0 ? 2 * mesh_coefficient_pitch(skin) * SLAB_ROWS * slab : 0;
}

static inline size_t mesh_node_count(const skin *skin)
{
    return skin->side * mesh_pitch(skin) + NODE_PADDING;
}

static inline uint32_t mesh_slab_count(const skin *skin)
{
    return skin->side / SLAB_ROWS;
}

static inline float *mesh_row(const mesh *mesh, uint32_t row)
{
    return mesh->nodes + NODE_PADDING + (row & (mesh->skin.side - 1)) * mesh_pitch(&mesh->skin);
}

static inline float *mesh_potential_row(const mesh *mesh, uint32_t row)
{
    return mesh->potential + NODE_PADDING + (row & (mesh->skin.side - 1)) * mesh_pitch(&mesh->skin);
}

/* Repeats a row's ends in its padding, for the four by four nodes round a place. */
static inline void mesh_wrap_row(float *nodes, uint32_t side)
{
    nodes[-1] = nodes[side - 1];
    nodes[side] = nodes[0];
    nodes[side + 1] = nodes[1];
}

static inline size_t mesh_scratch_floats(const skin *skin)
{
    return (size_t)2 * MAX_LANES * skin->side;
}

static inline float *mesh_scratch(const mesh *mesh, uint32_t worker)
{
    return mesh->scratch + worker * mesh_scratch_floats(&mesh->skin);
}

/* Half a cell as an angle: take it off, and the top bits name the node before a place. */
static inline uint32_t mesh_half_cell(const skin *skin)
{
    return UINT32_C(1) << (31 - skin->side_bits);
}

/* Needs `skin` and `threads`. */
void mesh_layout(mesh *mesh, arena *arena);
void mesh_init(mesh *mesh);

/* Chooses the equation. With no smoothing length it is Poisson's, laplacian(u) = density.
 * With one, in cells, it is u - length^2 laplacian(u) = density. */
void mesh_factor(mesh *mesh, double smoothing, const workers *workers);

/* What the density is, beside the masses at the nodes. */
typedef struct mesh_source {
    const float *const *halos; /* If given, for each row NULL or more mass to add to it. */
    double mean;               /* Taken off. Poisson's equation needs what is left to sum to 0. */
} mesh_source;

/* Turns the masses at the nodes into u. */
void mesh_solve(const mesh *mesh, mesh_source source, const workers *workers);

/* Makes the solution the potential, which it returns, and frees the nodes for new masses. */
float *mesh_publish(mesh *mesh);

/* For a potential from a snapshot. */
void mesh_wrap_potential(const mesh *mesh);

/* Shares a mass among the four nodes round it. */
void mesh_deposit(const mesh *mesh, place at, float mass);

/* The potential at a place, by the same shares, and its mean over the skin. */
double mesh_sample(const mesh *mesh, place at);
double mesh_mean(const mesh *mesh);

/* The steps of a solve, in order. The seams solve a run of modes at a time, in whole vectors. */
DECLARE_KERNEL(void, rows_to_modes,
               (const mesh *mesh, uint32_t slab, mesh_source source, float scale, uint32_t worker));
DECLARE_KERNEL(void, find_demands, (const mesh *mesh, uint32_t slab));
DECLARE_KERNEL(void, solve_seams, (const mesh *mesh, uint32_t first_mode, uint32_t end_mode));
DECLARE_KERNEL(void, solve_slab, (const mesh *mesh, uint32_t slab));
DECLARE_KERNEL(void, modes_to_rows, (const mesh *mesh, uint32_t slab, uint32_t worker));

#endif
