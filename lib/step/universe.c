/* Making and destroying a universe, and what its config alone decides. */
#include "step/universe.h"

#include "core/math/float_mode.h"
#include "core/math/random.h"
#include "nova/painting.h"

#include <inttypes.h>

/* Allowances for the alignment of each block, and for the pool of threads. */
enum { SUNDRY_BYTES = 4096, THREAD_BYTES = 512 };

static uint64_t history_bytes(const settings *settings)
{
    return (uint64_t)settings->timeline.life_ticks * sizeof(history_row);
}

bpt_status bpt_config_estimate_memory(const bpt_config *config, const bpt_host *host,
                                      uint64_t *bytes)
{
    EXACT_FLOATS;
    REQUIRE(config);
    REQUIRE(bytes);
    bpt_host resolved;
    settings planned;
    TRY(host_resolve(host, &resolved));
    TRY(settings_of(&config->values, &planned));
    *bytes = 2 * sizeof(bpt_universe) + history_bytes(&planned) + field_bytes(planned.scale.side) +
             matter_bytes(&planned.matter, resolved.threads) + stars_bytes(&planned.stars) +
             galaxies_bytes(&planned.galaxies) + infall_bytes(planned.scale.side) + SUNDRY_BYTES +
             THREAD_BYTES * (uint64_t)resolved.threads;
    return BPT_OK;
}

static bpt_status create_modules(bpt_universe *u, const bpt_host *host)
{
    const settings *planned = &u->settings;
    void *history;
    TRY(workers_create(&u->workers, host));
    TRY(memory_allocate(host, history_bytes(planned), "the history", &history));
    u->history.rows = history;
    TRY(field_create(&u->field, planned->scale.side, &u->workers));
    TRY(matter_create(&u->matter, &planned->matter, &u->workers));
    TRY(stars_create(&u->stars, &planned->stars, &u->workers));
    TRY(galaxies_create(&u->galaxies, &planned->galaxies, &u->workers));
    TRY(infall_create(&u->infall, planned->scale.side, &u->workers));
    painting_from_seed(&u->field, u->config.values.seed, &u->workers);
    return BPT_OK;
}

bpt_status bpt_universe_create(const bpt_config *config, const bpt_host *host,
                               bpt_universe **universe)
{
    EXACT_FLOATS;
    REQUIRE(config);
    REQUIRE(universe);
    bpt_host resolved;
    settings planned;
    void *block;
    TRY(host_resolve(host, &resolved));
    TRY(settings_of(&config->values, &planned));
    TRY(memory_allocate(&resolved, 2 * sizeof **universe, "a universe", &block));

    bpt_universe *u = block;
    u->view = u + 1; /* Too large for a small stack, and a rewind must not allocate. */
    mutex_init(&u->flight.lock);
    mutex_init(&u->queue.lock);
    event_buffer_init(&u->events);
    u->config = (bpt_config){config->values, resolved};
    u->settings = planned;
    u->oldest_physics = BPT_PHYSICS_VERSION;
    const bpt_status status = create_modules(u, &resolved);
    if (status == BPT_OK)
        *universe = u;
    else
        bpt_universe_destroy(u);
    return status;
}

void bpt_universe_destroy(bpt_universe *universe)
{
    if (!universe) return;
    atomic_store(&universe->flight.cancelled, true);
    task_destroy(&universe->flight.task);
    mutex_destroy(&universe->flight.lock);
    mutex_destroy(&universe->queue.lock);
    const bpt_host host = universe->config.host;
    event_buffer_destroy(&universe->events, &host);
    memory_release(&host, universe->queue.due);
    memory_release(&host, universe->commands.entries);
    infall_destroy(&universe->infall, &universe->workers);
    galaxies_destroy(&universe->galaxies, &universe->workers);
    stars_destroy(&universe->stars, &universe->workers);
    matter_destroy(&universe->matter, &universe->workers);
    field_destroy(&universe->field, &universe->workers);
    memory_release(&host, universe->history.rows);
    workers_destroy(&universe->workers);
    memory_release(&host, universe);
}

bpt_status universe_refuse_in_epoch(const bpt_universe *universe, const char *rule)
{
    return FAIL(BPT_ERROR_STATE, "%s, and at tick %" PRIu32 " this universe is %s", rule,
                universe->tick, bpt_epoch_name(universe_epoch(universe)));
}

const bpt_config *bpt_universe_config(const bpt_universe *universe)
{
    return &universe->config;
}

void bpt_universe_next_config(const bpt_universe *universe, bpt_config *next)
{
    const uint64_t seed = universe->config.values.seed;
    bpt_config_assign(next, &universe->config);
    next->values.seed = random_bits(random_key_for(seed, RANDOM_NEXT_SEED), 0);
}

uint32_t bpt_universe_milestone_tick(const bpt_universe *universe, bpt_milestone milestone)
{
    return timeline_milestone(universe->settings.timeline, milestone);
}
