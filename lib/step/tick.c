/* The order of a tick, in each epoch. */
#include "step/tick.h"

#include "matter/feeding.h"
#include "nova/painting.h"
#include "step/commands/apply.h"

/* Takes the events of one tick to the flashes and to the host. */
typedef struct recorder {
    events events; /* First, so that its address is the recorder's. */
    bpt_universe *universe;
    uint32_t tick;
} recorder;

static void record(events *sink, const bpt_event *event)
{
    const recorder *self = (const recorder *)sink;
    bpt_event stamped = *event;
    stamped.tick = self->tick;
    flashes_note(&self->universe->flashes, &stamped);
    event_buffer_add(&self->universe->events, &stamped);
}

/* Each stage has a tick to itself, as late as it can: proto wells must stand at the Data Nova,
 * and the rest at the Physical Nova. A restore forgets the stages, and these ticks redo them. */
static uint32_t stages_due(uint32_t tick)
{
    if (tick <= DATA_NOVA_TICK)
        return MATTER_PROTO_WELL_STAGES - min_u32(MATTER_PROTO_WELL_STAGES, DATA_NOVA_TICK - tick);
    return MATTER_STAGES - min_u32(MATTER_STAGES, PHYSICAL_NOVA_TICK - tick);
}

static void gather_one_tick(bpt_universe *u)
{
    field_spread(&u->field, u->tick);
    matter_prepare(&u->matter, stages_due(u->tick), field_amount(&u->field), &u->workers);
    if (u->tick != PHYSICAL_NOVA_TICK) return;
    /* A snapshot of physics 1 may still have a painting's clear cells. No migration fills them,
     * since it must open with the field that was saved. */
    if (u->oldest_physics == 1) painting_lay_on_ground(&u->field);
    matter_condense(&u->matter, field_amount(&u->field), u->field.rgba, &u->workers);
    galaxies_reconcile(universe_tracker(u));
}

static void write_history(bpt_universe *u, const expansion_step *step, const stars_totals *before,
                          feeding_census wells)
{
    const stars_totals *after = &u->stars.totals;
    const uint32_t lived = timeline_lived(u->settings.timeline, u->tick);
    u->history.rows[lived - 1] = (history_row){
        .bodies = bodies_count(&u->matter).living,
        .wells = wells.awake,
        .wells_feeding = wells.feeding,
        .stars_born = after->born - before->born,
        .supernovae = after->supernovae - before->supernovae,
        .suns_formed = after->suns_formed - before->suns_formed,
        .metal_free_suns_formed = after->metal_free_suns_formed - before->metal_free_suns_formed,
        .scale_factor = step->scale,
    };
}

static void live_one_tick(bpt_universe *u, events *events)
{
    const parameters *on = &u->config.values;
    const expansion_step step = expansion_over(&u->settings.expansion, u->tick);
    const stars_totals before = u->stars.totals;

    matter_advance(&u->matter, &step, &u->workers, events, &u->watch);

    if (on->stars || on->wells) stars_form(&u->stars, &u->matter, u->tick, &u->workers, events);
    stars_age(&u->stars, &u->matter, u->tick, &u->workers, events);
    stopwatch_lap(&u->watch, BPT_PHASE_STARS);

    galaxies_advance(universe_tracker(u), events);
    stopwatch_lap(&u->watch, BPT_PHASE_GALAXIES);

    const feeding_census wells = feeding_advance(&u->matter, &u->workers);
    galaxies_found(universe_tracker(u), wells.awake);
    stopwatch_lap(&u->watch, BPT_PHASE_WELLS);

    if (on->feedback)
        feedback_apply(&u->settings.feedback, &u->stars, &u->galaxies, &u->matter, &step,
                       &u->workers);
    stopwatch_lap(&u->watch, BPT_PHASE_FEEDBACK);

    write_history(u, &step, &before, wells);
}

static void return_one_tick(bpt_universe *u)
{
    const timeline line = u->settings.timeline;
    if (u->tick == timeline_milestone(line, BPT_MILESTONE_FINAL_WELL) + 1)
        matter_synchronise(&u->matter, &u->workers);
    if (u->tick == timeline_milestone(line, BPT_MILESTONE_RETURNED)) {
        u->history.on_return = census_of(&u->matter, &u->stars);
        infall_map(&u->infall, &u->matter);
    }
}

/* The field's fade is a matter of the tick alone. */
static void decay_one_tick(bpt_universe *u, events *events)
{
    const timeline line = u->settings.timeline;
    const decay_step falling = {timeline_decayed(line, DECAY_INFALL, u->tick), DECAY_STAGE_TICKS};
    const decay_step draining = {timeline_decayed(line, DECAY_DRAIN, u->tick), DECAY_STAGE_TICKS};
    if (draining.done == 0) {
        infall_advance(&u->infall, &u->matter, falling, &u->workers, events);
        stars_drop_gone(&u->stars, &u->matter, &u->workers);
    } else {
        infall_drain(&u->matter, draining);
    }
    if (u->tick % BPT_TICKS_PER_FLIP == 0) galaxies_reconcile(universe_tracker(u));
}

static void report_milestone(const bpt_universe *u, events *events)
{
    for (uint32_t milestone = 0; milestone < BPT_MILESTONE_COUNT; milestone++)
        if (u->tick == timeline_milestone(u->settings.timeline, (bpt_milestone)milestone))
            events_report(
                events, (place){0},
                (bpt_event){.kind = BPT_EVENT_MILESTONE, .id = milestone, .other = BPT_NO_ID});
}

void tick_run(bpt_universe *u, bpt_epoch epoch)
{
    recorder sink = {
        {record, u->events.capacity ? NULL : &u->events.reported, u->events.ignored_kinds},
        u,
        u->tick + 1};
    flashes_begin_tick(&u->flashes, sink.tick);
    event_buffer_begin_tick(&u->events);
    if (epoch == BPT_EPOCH_EXPANDING) commands_apply(u, &sink.events);
    u->tick++;
    if (epoch < BPT_EPOCH_EXPANDING)
        gather_one_tick(u);
    else if (epoch == BPT_EPOCH_EXPANDING)
        live_one_tick(u, &sink.events);
    else if (epoch == BPT_EPOCH_RETURNING)
        return_one_tick(u);
    else
        decay_one_tick(u, &sink.events);
    report_milestone(u, &sink.events);
    event_buffer_end_tick(&u->events);
    universe_publish_clock(u);
}
