/* The universe's state, module by module: its walk, its check, and what follows a restore. */
#include "step/universe.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

_Static_assert(sizeof(bpt_history_row) == 64, "the history is state, and must have no padding");
_Static_assert(sizeof(bpt_stats) == 40 + 8 * (17 + BPT_KIND_COUNT), "nor may the summary");

static uint32_t history_rows(const bpt_universe *universe)
{
    return timeline_lived(universe->settings.timeline, universe->tick);
}

static void step_walk(bpt_universe *universe, state_walk *walk)
{
    STATE_VALUE(walk, "tick", universe->tick);
    STATE_VALUE(walk, "summary", universe->summary);
    STATE_VALUE(walk, "flashes", universe->flashes);
    STATE_ARRAY(walk, "history", universe->history, history_rows(universe));
    if (universe_epoch(universe) != BPT_EPOCH_ROAMING) return;
    STATE_VALUE(walk, "proto_well_count", universe->matter.proto_well_count);
    STATE_ARRAY(walk, "proto_wells", universe->matter.proto_wells,
                universe->matter.proto_well_count);
}

void universe_walk(bpt_universe *universe, bpt_module module, state_walk *walk)
{
    switch (module) {
    case BPT_MODULE_STEP: step_walk(universe, walk); break;
    case BPT_MODULE_NOVA: field_walk(&universe->field, walk); break;
    case BPT_MODULE_MATTER: matter_walk(&universe->matter, walk); break;
    case BPT_MODULE_STARS: stars_walk(&universe->stars, walk); break;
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

/* A sum is finite only if each of its terms is. */
static bool records_are_sound(const bpt_universe *view)
{
    for (uint32_t i = 0; i < history_rows(view); i++) {
        const bpt_history_row *row = &view->history[i];
        if (!isfinite(row->suns_formed + row->metal_free_suns_formed + row->age_gyr +
                      row->scale_factor))
            return false;
    }
    const bpt_stats *summary = &view->summary;
    return summary->epoch < BPT_EPOCH_COUNT &&
           isfinite(summary->true_stars_born + summary->true_stars_shining + summary->suns_formed +
                    summary->metal_free_suns_formed + summary->epoch_progress + summary->age_gyr +
                    summary->scale_factor + summary->vacuum_share + summary->fade +
                    summary->heaviest_well);
}

bpt_status universe_check(const bpt_universe *view, const workers *workers)
{
    if (view->tick > timeline_milestone(view->settings.timeline, BPT_MILESTONE_DISSIPATED))
        return FAIL(BPT_ERROR_SNAPSHOT, "tick %" PRIu32 " is past the end of the run", view->tick);
    if ((view->matter.totals.condensed != 0) != (view->tick >= PHYSICAL_NOVA_TICK))
        return FAIL(BPT_ERROR_SNAPSHOT, "the matter does not belong to tick %" PRIu32, view->tick);
    if (view->matter.proto_well_count > view->settings.matter.well_sites)
        return FAIL(BPT_ERROR_SNAPSHOT, "there are more proto wells than the config has sites");
    if (!records_are_sound(view))
        return FAIL(BPT_ERROR_SNAPSHOT, "the history or the summary is not valid");
    TRY(flashes_check(&view->flashes));
    TRY(field_check(&view->field));
    TRY(matter_check(&view->matter, workers));
    return stars_check(&view->stars, &view->matter, workers);
}

bpt_status universe_fit(bpt_universe *universe, const bpt_universe *view)
{
    TRY(field_fit(&universe->field, &view->field, &universe->workers));
    TRY(matter_fit(&universe->matter, &view->matter, &universe->workers));
    return stars_fit(&universe->stars, &view->stars, &view->matter, &universe->workers);
}

void universe_restored(bpt_universe *universe)
{
    matter_restored(&universe->matter, &universe->workers);
    stars_restored(&universe->stars);
    if (universe_epoch(universe) >= BPT_EPOCH_RETURNED)
        infall_map(&universe->infall, &universe->matter);
    event_buffer_empty(&universe->events);
}
