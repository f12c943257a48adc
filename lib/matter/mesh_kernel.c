/* The tridiagonal sweeps down the tube, with a mode in each lane, and the potential's gradient. */
#include "core/vector.h"
#include "matter/mesh.h"

enum { ROW_VECTORS = SPECTRUM_ROW / LANES };

/* A short wave dies away over empty rows. This floor under the source stops it short of the
 * subnormal numbers, on which some processors crawl. */
static const float SOURCE_FLOOR = 1e-20F;

INLINE floats pivots_for(const float *pivot_row, size_t vector)
{
    const size_t lane = vector * LANES;
    return load_floats(pivot_row + lane / ODD_REAL * MAX_LANES + lane % MAX_LANES);
}

void KERNEL(sweep_chunk)(const mesh *mesh, uint32_t chunk, float scale)
{
    const size_t half = mesh->skin.side / 2;
    const float *pivots = mesh->pivots + chunk * mesh_chunk_rows(mesh) * PIVOT_ROW;
    const float *coupling = mesh->coupling;
    float *spectrum = mesh->spectrum + chunk * mesh_chunk_rows(mesh) * SPECTRUM_ROW;
    floats last[ROW_VECTORS] = {{0}};

    for (size_t row = half; row-- > 0;) {
        const float link = coupling[row + 1];
        UNROLLED
        for (size_t v = 0; v < ROW_VECTORS; v++) {
            float *at = spectrum + row * SPECTRUM_ROW + v * LANES;
            const floats inverse = pivots_for(pivots + row * PIVOT_ROW, v);
            last[v] =
                (load_floats(at) + SOURCE_FLOOR) * (inverse * scale) + (inverse * link) * last[v];
            store_floats(at, last[v]);
        }
    }
    for (size_t row = 1; row < half; row++) {
        const float link = coupling[row];
        UNROLLED
        for (size_t v = 0; v < ROW_VECTORS; v++) {
            float *at = spectrum + row * SPECTRUM_ROW + v * LANES;
            last[v] = load_floats(at) + (pivots_for(pivots + row * PIVOT_ROW, v) * link) * last[v];
            store_floats(at, last[v]);
        }
    }
}

/* Row n is row 0 again. */
void KERNEL(differentiate_row)(const mesh *mesh, uint32_t row)
{
    const size_t side = mesh->skin.side;
    const float *here = mesh_row(mesh, row);
    const float *below = mesh_row(mesh, row - 1), *above = mesh_row(mesh, row + 1);
    const float per_column = mesh->ring_gradient[row & (side - 1)];
    const float per_row = (float)(mesh->skin.side / (2 * TWO_PI * mesh->skin.tube_radius));
    float *force = mesh_force_row(mesh, row);
    for (size_t i = 0; i < side; i += LANES)
        store_pairs(force + 2 * i,
                    (load_floats(here + i - 1) - load_floats(here + i + 1)) * per_column,
                    (load_floats(below + i) - load_floats(above + i)) * per_row);
    memcpy(force + 2 * side, force, 2 * sizeof *force);
}
