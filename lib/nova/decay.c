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
    const cloud_grid *grid = &matter->grid;
    const uint32_t side = infall->tile_side;
    const uint32_t clouds_across = grid->side / side;
    flood fill = {.map = infall, .skin = &grid->skin, .wrap = side * side - 1};
    for (uint32_t row = 0; row < side; row++)
        infall->middle_tube[row] = angle_of(skin_tube_of(&grid->skin, (row + 0.5) / side));
    for (uint32_t tile = 0; tile < side * side; tile++)
        infall->wells[tile] = (tile_well){.member = VACANT, .distance_squared = FLT_MAX};

    for (uint32_t member = 0; member < matter->wells.count.members; member++) {
        const uint32_t slot = matter->wells.slot_of[member];
        if (slot == VACANT || !matter->well[member].awake) continue;
        const place at = particles_place(&matter->wells, slot);
        const uint32_t home = grid_cloud_of(grid, at);
        offer(&fill, home % grid->side / clouds_across, home / grid->side / clouds_across,
              (tile_well){.member = member, .at = at});
    }
    while (fill.head != fill.tail) {
        const uint32_t tile = infall->queue[fill.head++ & fill.wrap];
        infall->queued[tile] = false;
        offer_to_neighbours(&fill, tile);
    }
}

static void still_the_wells(matter *matter)
{
    particles *wells = &matter->wells;
    for (uint32_t slot = 0; slot < wells->count.slots; slot++)
        wells->at.p_ring[slot] = wells->at.p_tube[slot] = 0;
    for (uint32_t member = 0; member < wells->count.members; member++) {
        matter->well[member].eddington = 0;
        matter->well[member].feeding = 0;
    }
}

typedef struct falling {
    infall *infall;
    const matter *matter;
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
    particles *bodies = &matter->bodies;
    const body_record *body = &matter->body[bodies->at.member[slot]];
    const double mass = body->gas + body->locked;
    if (well == VACANT) {
        matter->totals.vacuum += mass;
    } else {
        matter->well[well].mass += mass;
        matter_refresh_well(matter, matter->wells.slot_of[well]);
    }
    const uint32_t well_id = well == VACANT ? BPT_NO_ID : matter->wells.count.first_id + well;
    events_report(events, particles_place(bodies, slot),
                  (bpt_event){.kind = BPT_EVENT_SWALLOWED,
                              .id = particles_id(bodies, slot),
                              .other = well_id,
                              .mass = (float)mass});
    particles_remove(bodies, slot);
}

void infall_advance(infall *infall, matter *matter, decay_step step, swallowing swallowing,
                    const workers *workers, events *events)
{
    particles *bodies = &matter->bodies;
    falling job = {infall, matter, step, workers};
    if (step.done == 1) still_the_wells(matter);
    if (step.done % BPT_TICKS_PER_FLIP == 1) matter_sort(matter, workers);
    workers_run(workers, matter->grid.side, fall_task, &job);

    uint32_t *swallowed = bodies->spare.ring, count = 0;
    double top_speed = 0;
    for (uint32_t band = 0; band < matter->grid.side; band++) {
        const uint32_t first = particles_band(bodies, &matter->grid, band).begin;
        for (uint32_t i = first; i < first + infall->bands[band].arrivals; i++) {
            const uint32_t slot = bodies->spare.member[i];
            swallowed[count++] = bodies->at.member[slot];
            swallow(matter, slot, bodies->spare.hot_until[i], events);
        }
        top_speed = max_f64(top_speed, infall->bands[band].top_speed);
    }
    swallowing.visit(swallowing.context, swallowed, count);
    bodies->count.drift += top_speed * TICK_FLIPS;
}

void infall_drain(matter *matter, decay_step step)
{
    particles *wells = &matter->wells;
    const double share = 1.0 / (step.ticks - step.done + 1);
    for (uint32_t slot = 0; slot < wells->count.slots && wells->count.living > 0; slot++) {
        if (wells->at.member[slot] == VACANT) continue;
        well_record *well = &matter->well[wells->at.member[slot]];
        matter->totals.vacuum += share * (well->mass + well->store);
        well->mass -= share * well->mass;
        well->store -= share * well->store;
        matter_refresh_well(matter, slot);
        if (step.done == step.ticks) particles_remove(wells, slot);
    }
}
