/* The diagnostics' public calls, and where each has a meaning. */
#include "core/math/float_mode.h"
#include "matter/measure/mechanics.h"
#include "matter/measure/spectrum.h"
#include "query/reading.h"

#include <bpt/diagnostics.h>

typedef struct bin_table {
    bpt_power_bin *bins;
    size_t capacity, bin_size;
} bin_table;

static bpt_status require_matter(const bpt_universe *universe)
{
    if (universe->matter.totals.condensed) return BPT_OK;
    return universe_refuse_in_epoch(universe, "there is no matter to measure before physical_nova");
}

static bpt_status require_gravity(const bpt_universe *universe)
{
    if (universe->tick <= timeline_milestone(universe->settings.timeline, BPT_MILESTONE_RETURNED))
        return require_matter(universe);
    return universe_refuse_in_epoch(
        universe, "there is no energy or potential once the decay has stopped gravity");
}

static bpt_status require_flat(const bpt_universe *universe, const char *what, const char *why)
{
    if (universe->matter.settings.skin.eccentricity == 0) return require_matter(universe);
    return FAIL(BPT_ERROR_STATE, "%s has no meaning on the curved skin, %s; it needs skin=flat",
                what, why);
}

static mechanics mechanics_about(const bpt_universe *universe, place centre)
{
    return matter_mechanics(&universe->matter, centre, &universe->workers);
}

bpt_status bpt_universe_energy(const bpt_universe *universe, bpt_energy *energy)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    TRY(STRUCT_CHECK(energy));
    TRY(require_gravity(universe));
    const mechanics sums = mechanics_about(universe, (place){0});
    const bpt_energy found = {.kinetic = sums.kinetic, .potential = sums.potential};
    return STRUCT_WRITE(energy, &found);
}

bpt_status bpt_universe_momentum(const bpt_universe *universe, bpt_momentum *momentum)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    TRY(STRUCT_CHECK(momentum));
    TRY(require_flat(universe, "the total momentum",
                     "where directions differ from place to place"));
    const mechanics sums = mechanics_about(universe, (place){0});
    const bpt_momentum found = {.ring = sums.p_ring, .tube = sums.p_tube};
    return STRUCT_WRITE(momentum, &found);
}

bpt_status bpt_universe_angular_momentum(const bpt_universe *universe, double *value)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    REQUIRE(value);
    TRY(require_matter(universe));
    const mechanics sums = mechanics_about(universe, (place){angle_of(0.5), angle_of(0.5)});
    *value = universe->matter.settings.skin.eccentricity > 0 ? sums.about_axis : sums.about_centre;
    return BPT_OK;
}

bpt_status bpt_universe_angular_momentum_about(const bpt_universe *universe, double ring,
                                               double tube, double *value)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    REQUIRE(value);
    place centre;
    TRY(place_from_host(ring, tube, &centre));
    TRY(require_flat(universe, "angular momentum about a place",
                     "which turns only about its axis"));
    *value = mechanics_about(universe, centre).about_centre;
    return BPT_OK;
}

bpt_status bpt_universe_potential(const bpt_universe *universe, float *potential, uint32_t columns,
                                  uint32_t rows)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    TRY(check_sides("a grid of the potential", columns, rows, BPT_MAX_DENSITY_SIDE));
    REQUIRE(potential);
    TRY(require_gravity(universe));
    matter_potential(&universe->matter, potential, columns, rows, &universe->workers);
    return BPT_OK;
}

static void write_bin(void *context, uint32_t index, spectrum_shell shell)
{
    const bin_table *table = context;
    const bpt_power_bin bin = {shell.wavenumber, shell.power, shell.modes};
    if (index < table->capacity) RECORD_PUT(table->bins, table->bin_size, index, &bin);
}

bpt_status bpt_universe_power_spectrum_sized(const bpt_universe *universe, bpt_power_bin *bins,
                                             size_t capacity, size_t *count, size_t bin_size)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    REQUIRE(count);
    TRY(RECORDS_CHECK(bins, bin_size, 0));
    TRY(require_flat(universe, "the power spectrum", "which has no plane waves"));
    if (capacity > 0) {
        REQUIRE(bins);
        TRY(matter_spectrum(&universe->matter, write_bin, &(bin_table){bins, capacity, bin_size},
                            &universe->workers));
    }
    *count = spectrum_shell_count(&universe->matter);
    return BPT_OK;
}
