/* The bodies' mass on a grid. */
#include "core/math/float_mode.h"
#include "query/reading.h"

static void sum_bins(const bpt_universe *u, uint32_t columns, uint32_t rows, double *masses)
{
    const particle_view bodies = bodies_view(&u->matter);
    const slot_range slots = {0, bodies_count(&u->matter).slots};
    FOR_EACH_BLOCK (block, slots) {
        uint32_t bins[READ_BLOCK];
        RUN_KERNEL(&u->workers, find_bins, &bodies, &u->matter.settings.skin, block, columns, rows,
                   bins);
        for (uint32_t slot = block.begin; slot < block.end; slot++)
            masses[bins[slot - block.begin]] += bodies.mass[slot];
    }
}

/* The sums are doubles: a float stops counting at sixteen million bodies in a bin. */
bpt_status bpt_universe_density(const bpt_universe *universe, float *density, uint32_t columns,
                                uint32_t rows)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    TRY(check_sides("a density grid", columns, rows, BPT_MAX_DENSITY_SIDE));
    REQUIRE(density);
    const size_t bins = (size_t)columns * rows;
    void *block;
    TRY(memory_allocate(&universe->workers.host, bins * sizeof(double), "the density grid",
                        &block));
    double *masses = block;
    sum_bins(universe, columns, rows, masses);
    const double per_cell = (double)bins / (double)field_cells(&universe->field);
    for (size_t bin = 0; bin < bins; bin++) density[bin] = (float)(masses[bin] * per_cell);
    memory_release(&universe->workers.host, block);
    return BPT_OK;
}
