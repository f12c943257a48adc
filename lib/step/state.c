/* The universe's state, module by module: its walk, its check, and what follows a restore. */
#include "step/state.h"

#include <inttypes.h>
#include <string.h>

static uint32_t history_rows(const bpt_universe *universe)
{
    return timeline_lived(universe->settings.timeline, universe->tick);
}

static void step_walk(bpt_universe *universe, state_walk *walk)
{
    STATE_VALUE(walk, "tick", universe->tick);
    flashes_walk(&universe->flashes, walk);
    history_walk(&universe->history, history_rows(universe), walk);
    if (universe_epoch(universe) == BPT_EPOCH_ROAMING) proto_wells_walk(&universe->matter, walk);
}

void universe_walk(bpt_universe *universe, bpt_module module, state_walk *walk)
{
    switch (module) {
    case BPT_MODULE_STEP: step_walk(universe, walk); break;
    case BPT_MODULE_NOVA: field_walk(&universe->field, walk); break;
    case BPT_MODULE_MATTER: matter_walk(&universe->matter, walk); break;
    case BPT_MODULE_STARS: stars_walk(&universe->stars, walk); break;
    case BPT_MODULE_GALAXIES: galaxies_walk(&universe->galaxies, walk); break;
    default: break;
    }
}

bpt_status universe_view(bpt_universe *view, const bpt_config *config)
{
    memset(view, 0, sizeof *view);
    view->config = *config;
    TRY(settings_of(&config->values, &view->settings));
    view->field.side = view->settings.scale.side;
    view->matter.settings = view->settings.matter;
    view->stars.settings = view->settings.stars;
    return BPT_OK;
}

bpt_status universe_check(const bpt_universe *view, const workers *workers)
{
    if (view->tick > timeline_milestone(view->settings.timeline, BPT_MILESTONE_DISSIPATED))
        return FAIL(BPT_ERROR_SNAPSHOT, "tick %" PRIu32 " is past the end of the run", view->tick);
    if ((view->matter.totals.condensed != 0) != (view->tick >= PHYSICAL_NOVA_TICK))
        return FAIL(BPT_ERROR_SNAPSHOT, "the matter does not belong to tick %" PRIu32, view->tick);
    TRY(history_check(&view->history, history_rows(view)));
    const command_rules rules = universe_command_rules(view);
    TRY(commands_check(&view->commands, &rules));
    TRY(flashes_check(&view->flashes));
    TRY(field_check(&view->field));
    TRY(matter_check(&view->matter, workers));
    TRY(stars_check(&view->stars, &view->matter, workers));
    return galaxies_check(&view->galaxies, &view->matter, workers);
}

bpt_status universe_fit(bpt_universe *universe, const bpt_universe *view)
{
    TRY(commands_fit(&universe->commands, view->commands.count, &universe->workers.host));
    TRY(field_fit(&universe->field, &view->field, &universe->workers));
    TRY(matter_fit(&universe->matter, &view->matter, &universe->workers));
    TRY(stars_fit(&universe->stars, &view->stars, &view->matter, &universe->workers));
    return galaxies_fit(&universe->galaxies, &view->galaxies, &universe->workers);
}

static void publish_restore(bpt_universe *universe)
{
    event_buffer_drop_all(&universe->events);
    universe->queue.open_tick = universe->tick;
    universe_publish_clock(universe);
}

void universe_restored(bpt_universe *universe)
{
    universe->commands.unsorted = 0;
    matter_restored(&universe->matter, &universe->workers);
    stars_restored(&universe->stars, universe->tick, &universe->workers);
    galaxies_restored(&universe->galaxies);
    if (universe_epoch(universe) >= BPT_EPOCH_RETURNED)
        infall_map(&universe->infall, &universe->matter);
    publish_restore(universe);
}

/* A piece at a time, since a universe is too large for a small stack. */
static void swap_bytes(void *a, void *b, size_t bytes)
{
    char held[256];
    for (size_t at = 0; at < bytes; at += sizeof held) {
        const size_t piece = bytes - at < sizeof held ? bytes - at : sizeof held;
        memcpy(held, (char *)a + at, piece);
        memcpy((char *)a + at, (char *)b + at, piece);
        memcpy((char *)b + at, held, piece);
    }
}

void universe_take_over(bpt_universe *universe, bpt_universe *other)
{
    swap_bytes(universe, other, offsetof(bpt_universe, view));
    bpt_universe_destroy(other);
    publish_restore(universe);
}
