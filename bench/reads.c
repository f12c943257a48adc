/* Timing tables, queries and snapshots. */
#include "fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t read_bodies(fixture *fixture)
{
    fixture->written_bytes =
        bpt_universe_bodies(fixture->universe, fixture->output, fixture->bodies) * sizeof(bpt_body);
    return fixture->written_bytes / sizeof(bpt_body);
}

static size_t read_lots(fixture *fixture)
{
    fixture->written_bytes =
        bpt_universe_lots(fixture->universe, fixture->output, fixture->bodies) * sizeof(bpt_lot);
    return fixture->written_bytes / sizeof(bpt_lot);
}

static size_t read_galaxies(fixture *fixture)
{
    fixture->written_bytes =
        bpt_universe_galaxies(fixture->universe, fixture->output, fixture->bodies / 2) *
        sizeof(bpt_galaxy);
    return fixture->written_bytes / sizeof(bpt_galaxy);
}

static size_t read_density(fixture *fixture)
{
    check(bpt_universe_density(fixture->universe, fixture->output, fixture->side, fixture->side));
    fixture->written_bytes = fixture->cells * sizeof(float);
    return fixture->bodies;
}

static size_t audit_ledger(fixture *fixture)
{
    bpt_ledger *ledger = fixture->output;
    *ledger = (bpt_ledger){.size = sizeof *ledger};
    check(bpt_universe_ledger(fixture->universe, ledger));
    fixture->written_bytes = sizeof *ledger;
    return fixture->bodies;
}

static size_t find_near(fixture *fixture)
{
    size_t *counts = fixture->output;
    for (size_t call = 0; call < CALLS; call++)
        check(bpt_universe_bodies_near(fixture->universe, spread(call, M_SQRT2), spread(call, M_PI),
                                       4, (bpt_body *)(counts + CALLS), fixture->bodies / 2,
                                       &counts[call]));
    fixture->written_bytes = CALLS * sizeof *counts;
    return CALLS;
}

void time_reads(fixture *fixture)
{
    time_feature(fixture, "bodies", read_bodies);
    time_feature(fixture, "lots", read_lots);
    time_feature(fixture, "galaxies", read_galaxies);
    time_feature(fixture, "density", read_density);
    time_feature(fixture, "ledger", audit_ledger);
    time_feature(fixture, "near", find_near);
}

static size_t copy_bytes(fixture *fixture)
{
    memcpy(fixture->output, fixture->snapshot, fixture->snapshot_bytes);
    return fixture->bodies;
}

static size_t take_snapshot(fixture *fixture)
{
    check(bpt_universe_snapshot(fixture->universe, fixture->output, fixture->output_bytes));
    fixture->written_bytes = fixture->snapshot_bytes;
    return fixture->bodies;
}

static size_t take_digest(fixture *fixture)
{
    *(uint64_t *)fixture->output = bpt_universe_digest(fixture->universe);
    fixture->written_bytes = sizeof(uint64_t);
    return fixture->bodies;
}

static size_t restore(fixture *fixture)
{
    check(bpt_universe_restore(fixture->universe, fixture->snapshot, fixture->snapshot_bytes));
    return fixture->bodies;
}

void time_snapshots(fixture *fixture)
{
    fixture->snapshot_bytes = bpt_universe_snapshot_size(fixture->universe);
    fixture->snapshot = allocate(fixture->snapshot_bytes, 1);
    check(bpt_universe_snapshot(fixture->universe, fixture->snapshot, fixture->snapshot_bytes));
    const double copy_seconds = time_feature(fixture, "memcpy", copy_bytes)->median_seconds;
    compare(time_feature(fixture, "snapshot", take_snapshot), "memcpys", copy_seconds, 4);
    compare(time_feature(fixture, "digest", take_digest), "memcpys", copy_seconds, 4);
    compare(time_feature(fixture, "restore", restore), "ticks", fixture->tick_seconds, 2);
    free(fixture->snapshot);
}
