/* Configs and universes for tests. */
#include "support/universes.h"

#include "support/testing.h"

#include <stdio.h>

bpt_config *config_with(const char *settings)
{
    bpt_config *config;
    assert_ok(bpt_config_create(NULL, &config));
    char name[64];
    char value[64];
    for (int used; *settings; settings += used) {
        assert_int_equal(sscanf(settings, " %63[^=]=%63s %n", name, value, &used), 2);
        assert_ok(bpt_config_set(config, name, value));
    }
    return config;
}

bpt_universe *universe_on(const bpt_host *host, const char *settings)
{
    bpt_config *config = config_with(settings);
    bpt_universe *universe;
    assert_ok(bpt_universe_create(config, host, &universe));
    bpt_config_destroy(config);
    return universe;
}

bpt_universe *universe_with(const char *settings)
{
    bpt_host host = bpt_host_default();
    host.threads = 1;
    return universe_on(&host, settings);
}

bpt_universe *universe_at(bpt_milestone milestone, const char *settings)
{
    bpt_universe *universe = universe_with(settings);
    assert_ok(bpt_universe_run(universe, milestone));
    return universe;
}

bpt_scale scale_of(const bpt_universe *universe)
{
    bpt_scale scale = {.size = sizeof scale};
    assert_ok(bpt_universe_scale(universe, &scale));
    return scale;
}

bpt_stats stats_of(const bpt_universe *universe)
{
    bpt_stats stats = {.size = sizeof stats};
    assert_ok(bpt_universe_stats(universe, &stats));
    return stats;
}

bpt_ledger ledger_of(const bpt_universe *universe)
{
    bpt_ledger ledger = {.size = sizeof ledger};
    assert_ok(bpt_universe_ledger(universe, &ledger));
    return ledger;
}

double ledger_gap(const bpt_universe *universe)
{
    const bpt_ledger ledger = ledger_of(universe);
    const double given = ledger.initial + ledger.added;
    const double found = ledger.gas + ledger.stars + ledger.remnants + ledger.wells +
                         ledger.radiated + ledger.vacuum;
    return found == given ? 0 : (found - given) / given;
}

bpt_body *bodies_of(const bpt_universe *universe, size_t *count)
{
    *count = bpt_universe_bodies(universe, NULL, 0);
    bpt_body *bodies = calloc(*count + 1, sizeof *bodies);
    assert_int_equal(bpt_universe_bodies(universe, bodies, *count), *count);
    return bodies;
}

bpt_well *wells_of(const bpt_universe *universe, size_t *count)
{
    *count = bpt_universe_wells(universe, NULL, 0);
    bpt_well *wells = calloc(*count + 1, sizeof *wells);
    assert_int_equal(bpt_universe_wells(universe, wells, *count), *count);
    return wells;
}
