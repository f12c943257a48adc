/* The decay of matter: the map of nearest wells, the swallowing and the drain. */
#include "nova/decay.h"

#include "core/math/exact.h"

/* A tile is this many cells across: a cloud of the full model level. */
enum { TILE_CELLS = 8 };

static void lay_out(void *owner, arena *arena)
{
    infall *self = owner;
    const uint64_t tiles = (uint64_t)self->tile_side * self->tile_side;
    CARVE(arena, self->wells, tiles);
    CARVE(arena, self->queue, tiles);
    CARVE(arena, self->queued, tiles);
    CARVE(arena, self->middle_tube, self->tile_side);
    CARVE(arena, self->bands, self->tile_side * TILE_CELLS);
}

uint64_t infall_bytes(uint32_t field_side)
{
    infall measured = {.tile_side = field_side / TILE_CELLS};
    return arena_measure(lay_out, &measured);
}

bpt_status infall_create(infall *infall, uint32_t field_side, const workers *workers)
{
    *infall = (struct infall){.tile_side = field_side / TILE_CELLS};
    return arena_build(&workers->host, lay_out, infall, "the map of wells", &infall->block);
}

void infall_destroy(infall *infall, const workers *workers)
{
    memory_release(&workers->host, infall->block);
}

/* A flood from all wells at once. Its queue is a ring, with each tile in it at most once. */
typedef struct flood {
    infall *map;
    const skin *skin;
    uint32_t head, tail, wrap;
} flood;

/* A tile that takes a nearer well passes it on to its neighbours in turn. */
static void offer(flood *fill, uint32_t column, uint32_t row, tile_well well)
{
    infall *map = fill->map;
    const uint32_t tile = row * map->tile_side + column;
    if (map->wells[tile].member == well.member) return;
    const place middle = {angle_of((column + 0.5) / map->tile_side), map->middle_tube[row]};
    const offset way = skin_offset(fill->skin, middle, well.at);
    well.distance_squared = (float)(way.ring * way.ring + way.tube * way.tube);
    if (well.distance_squared >= map->wells[tile].distance_squared) return;
    map->wells[tile] = well;
    if (!map->queued[tile]) map->queue[fill->tail++ & fill->wrap] = tile;
    map->queued[tile] = true;
}

static void offer_to_neighbours(flood *fill, uint32_t tile)
{
    const uint32_t side = fill->map->tile_side;
    const uint32_t column = tile % side;
    const uint32_t row = tile / side;
    const tile_well well = fill->map->wells[tile];
    offer(fill, (column + 1) & (side - 1), row, well);
    offer(fill, (column - 1) & (side - 1), row, well);
    offer(fill, column, (row + 1) & (side - 1), well);
    offer(fill, column, (row - 1) & (side - 1), well);
}

void infall_map(infall *infall, const matter *matter)
{
    const skin *skin = &matter->settings.skin;
    const uint32_t clouds = clouds_side(matter);
    const uint32_t side = infall->tile_side;
    const uint32_t clouds_across = clouds / side;
    flood fill = {.map = infall, .skin = skin, .wrap = side * side - 1};
    for (uint32_t row = 0; row < side; row++)
        infall->middle_tube[row] = angle_of(skin_tube_of(skin, (row + 0.5) / side));
    for (uint32_t tile = 0; tile < side * side; tile++)
        infall->wells[tile] = (tile_well){.member = VACANT, .distance_squared = FLT_MAX};

    for (uint32_t member = 0; member < wells_count(matter).members; member++) {
        const uint32_t slot = well_slot(matter, member);
        if (slot == VACANT || !well_record_of(matter, member)->awake) continue;
        const place at = well_place(matter, slot);
        const uint32_t home = cloud_at(matter, at);
        offer(&fill, home % clouds / clouds_across, home / clouds / clouds_across,
              (tile_well){.member = member, .at = at});
    }
    while (fill.head != fill.tail) {
        const uint32_t tile = infall->queue[fill.head++ & fill.wrap];
        infall->queued[tile] = false;
        offer_to_neighbours(&fill, tile);
    }
}

/* Woken wells feed at this share of the Eddington rate, and none moves. */
static void hold_wells(matter *matter, double eddington)
{
    const motion_view wells = wells_motion(matter);
    for (uint32_t slot = 0; slot < wells_count(matter).slots; slot++) {
        wells.p_ring[slot] = wells.p_tube[slot] = 0;
        if (wells.member[slot] == VACANT) continue;
        well_record *well = well_edit(matter, slot);
        well->eddington = well->awake ? eddington : 0;
        well->feeding = well->eddington > 0;
    }
}

typedef struct falling {
    infall *infall;
    matter *matter;
    decay_step step;
    const workers *workers;
} falling;

static void fall_task(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const falling *job = context;
    job->infall->bands[band] =
        RUN_KERNEL(job->workers, fall_band, job->infall, job->matter, job->step, band);
}

/* Into a well, by member, or into the vacuum if that is VACANT. */
static void swallow(matter *matter, uint32_t slot, uint32_t well, events *events)
{
    const body_record *body = body_record_in(matter, slot);
    const double mass = body->gas + body->locked;
    if (well == VACANT) {
        matter->totals.vacuum += mass;
    } else {
        well_edit(matter, well_slot(matter, well))->mass += mass;
        matter_refresh_well(matter, well_slot(matter, well));
    }
    const uint32_t into = well == VACANT ? BPT_NO_ID : well_id_of_member(matter, well);
    events_report(events, body_place(matter, slot),
                  (bpt_event){.kind = BPT_EVENT_SWALLOWED,
                              .id = body_id(matter, slot),
                              .other = into,
                              .mass = (float)mass});
    if (well == VACANT)
        body_remove(matter, slot);
    else
        body_remove_into_well(matter, slot, well);
}

void infall_advance(infall *infall, matter *matter, decay_step step, const workers *workers,
                    events *events)
{
    ASSERT(step.done >= 1 && step.done <= step.ticks);
    falling job = {infall, matter, step, workers};
    if (step.done == 1) hold_wells(matter, 1);
    if (step.done % BPT_TICKS_PER_FLIP == 1) matter_sort(matter, workers);
    workers_run(workers, clouds_side(matter), fall_task, &job);

    const slot_scratch due = bodies_scratch(matter);
    double top_speed = 0;
    for (uint32_t band = 0; band < clouds_side(matter); band++) {
        const uint32_t first = bodies_in_band(matter, band).begin;
        for (uint32_t i = first; i < first + infall->bands[band].arrivals; i++)
            swallow(matter, due.slots[i], due.targets[i], events);
        top_speed = max_f64(top_speed, infall->bands[band].top_speed);
    }
    bodies_moved(matter, top_speed * TICK_FLIPS);
}

void infall_drain(matter *matter, decay_step step)
{
    ASSERT(step.done >= 1 && step.done <= step.ticks);
    const particle_counts count = wells_count(matter);
    const double share = 1.0 / (step.ticks - step.done + 1);
    if (step.done == 1) hold_wells(matter, 0);
    for (uint32_t slot = 0; slot < count.slots && count.living > 0; slot++) {
        if (well_member(matter, slot) == VACANT) continue;
        well_record *well = well_edit(matter, slot);
        matter->totals.vacuum += share * (well->mass + well->store);
        well->mass -= share * well->mass;
        well->store -= share * well->store;
        matter_refresh_well(matter, slot);
        if (step.done == step.ticks) well_remove(matter, slot);
    }
}
