/* Laying out the gas grid's rows and levels. */
#include "scene/capture/gas/grid.h"

#include "core/math/exact.h"
#include "core/math/kernel.h"

/* Cells. At this, the whole default universe fits the gas's share of the default budget. */
static const double FINEST_SPACING = 2.5;
/* With fewer bodies than cells the finest level is coarser, by up to this much. */
enum { MAX_COARSENING = 4 };
enum { MIN_ROWS = 4 };

static uint32_t nodes_round(double radius, double spacing)
{
    return max_u32(1, (uint32_t)(TWO_PI * radius / spacing + 0.5));
}

static void add_level(gas_grid *grid, const skin *skin, double spacing, gas_row *rows)
{
    const uint32_t count = max_u32(MIN_ROWS, nodes_round(skin->tube_radius, spacing));
    uint32_t nodes = 0;
    for (uint32_t row = 0; row <= count; row++) {
        const uint32_t columns =
            nodes_round(skin_axis_distance(skin, (double)(row % count) / count), spacing);
        if (rows) rows[grid->rows + row] = (gas_row){nodes, (float)columns};
        nodes += columns + 1;
    }
    nodes = (nodes + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
    grid->levels[grid->level_count++] = (gas_level){spacing, count, grid->rows, nodes, grid->nodes};
    grid->rows += count + 1;
    grid->nodes += nodes;
}

gas_grid gas_grid_of(const skin *skin, uint32_t bodies, gas_row *rows)
{
    const double cells = (double)skin->side * skin->side;
    uint32_t coarsening = 1;
    while (coarsening < MAX_COARSENING && 2.0 * bodies * coarsening * coarsening < cells)
        coarsening *= 2;

    gas_grid grid = {0};
    double spacing = FINEST_SPACING * coarsening;
    do {
        add_level(&grid, skin, spacing, rows);
        spacing *= 2;
    } while (grid.level_count < MAX_GAS_LEVELS && spacing * MIN_ROWS <= skin->side);
    return grid;
}
