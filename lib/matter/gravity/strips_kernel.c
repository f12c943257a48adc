/* Between the mesh and a strip's buffer: the potential's gradient in, and the mass out. */
#include "core/math/vector.h"
#include "matter/gravity/strips.h"

/* By central differences. The first column is repeated after the last. */
void KERNEL(fill_kicks)(const mesh *mesh, strip_buffer buffer, float kick)
{
    const size_t side = mesh->skin.side;
    const float per_row = mesh->tube_gradient * kick;
    for (uint32_t k = 0; k <= buffer.rows; k++) {
        const uint32_t row = buffer.first_row + k;
        const float *here = mesh_potential_row(mesh, row);
        const float *below = mesh_potential_row(mesh, row - 1),
                    *above = mesh_potential_row(mesh, row + 1);
        const float per_column = mesh->ring_gradient[row & (side - 1)] * kick;
        float *kicks = buffer.kicks + k * strip_kick_pitch(&mesh->skin);
        for (size_t i = 0; i < side; i += LANES)
            store_pairs(kicks + 2 * i,
                        (load_floats(here + i - 1) - load_floats(here + i + 1)) * per_column,
                        (load_floats(below + i) - load_floats(above + i)) * per_row);
        memcpy(kicks + 2 * side, kicks, 2 * sizeof *kicks);
    }
}

/* A cell holds its near corners, lower and upper, and then its far ones. So the quad that begins
 * two floats before a cell holds all that the row gives to one column of nodes. */
float KERNEL(fold_cells)(float *cells, uint32_t side, float *below, float *above)
{
    float *const columns = cells - 2, *const wrapped = columns + (size_t)side * CELL_FLOATS;
    lane_sum mass = {0};
    memcpy(columns, wrapped, 2 * sizeof *columns);
    memset(wrapped, 0, 2 * sizeof *columns);

    for (size_t group = 0; group < side; group += MAX_LANES) {
        UNROLLED
        for (size_t part = 0; part < SUM_PARTS; part++) {
            const size_t i = group + part * LANES;
            floats nodes[2]; /* Lower and upper in turn. */
            UNROLLED
            for (size_t half = 0; half < 2; half++) {
                float *from = columns + i * CELL_FLOATS + half * 2 * LANES;
                const floats first = load_floats(from), second = load_floats(from + LANES);
                nodes[half] = SHUFFLE_QUADS(first, second, 0, 1, 4, 5) +
                              SHUFFLE_QUADS(first, second, 2, 3, 6, 7);
                store_floats(from, (floats){0});
                store_floats(from + LANES, (floats){0});
            }
            const floats lower = quads_dealt(SHUFFLE_QUADS(nodes[0], nodes[1], 0, 2, 4, 6));
            const floats upper = quads_dealt(SHUFFLE_QUADS(nodes[0], nodes[1], 1, 3, 5, 7));
            store_floats(below + i, load_floats(below + i) + lower);
            store_floats(above + i, upper);
            mass.part[part] += lower + upper;
        }
    }

    return lane_sum_total(mass);
}
