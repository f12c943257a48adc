/* Making and destroying a universe, giving it its data, and reading its clock. */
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
    u->view = u + 1;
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

bpt_status bpt_universe_paint(bpt_universe *universe, const uint8_t *rgba, uint32_t width,
                              uint32_t height)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    TRY(check_sides("a painting", width, height, BPT_MAX_PAINTING_SIDE));
    REQUIRE(rgba);
    if (universe_epoch(universe) != BPT_EPOCH_FILLING)
        return universe_refuse_in_epoch(universe,
                                        "the Pulsecore can be painted only while filling");
    if (!painting_from_image(&universe->field, (image){rgba, width, height}, &universe->workers))
        painting_from_seed(&universe->field, universe->config.values.seed, &universe->workers);
    return BPT_OK;
}

static bpt_status check_cells(const field *field, size_t cells)
{
    if (cells == field_cells(field)) return BPT_OK;
    return FAIL(BPT_ERROR_ARGUMENT,
                "the field has %" PRIu32 " by %" PRIu32 " = %" PRIu64 " cells, not %" PRIu64,
                field->side, field->side, (uint64_t)field_cells(field), (uint64_t)cells);
}

bpt_status bpt_universe_set_field(bpt_universe *universe, const uint8_t *rgb, const float *amount,
                                  size_t cells)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    TRY(check_cells(&universe->field, cells));
    if (universe->tick >= PHYSICAL_NOVA_TICK)
        return universe_refuse_in_epoch(universe,
                                        "the field can be set only before the Physical Nova");
    const bool was_uneven = universe->field.state.uneven;
    TRY(field_replace(&universe->field, rgb, amount, &universe->workers));
    if (!amount && !was_uneven) return BPT_OK;
    matter_forget_stages(&universe->matter);
    if (universe_epoch(universe) == BPT_EPOCH_ROAMING)
        matter_prepare(&universe->matter, MATTER_PROTO_WELL_STAGES, field_amount(&universe->field),
                       &universe->workers);
    return BPT_OK;
}

bpt_status bpt_universe_field(const bpt_universe *universe, uint8_t *rgba, size_t cells)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    REQUIRE(rgba);
    TRY(check_cells(&universe->field, cells));
    field_read(&universe->field, rgba, &universe->workers);
    return BPT_OK;
}

uint32_t bpt_universe_milestone_tick(const bpt_universe *universe, bpt_milestone milestone)
{
    return timeline_milestone(universe->settings.timeline, milestone);
}
