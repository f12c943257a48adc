/* Copying a tick out of a universe, into the forms that the kernels read. */
#include "scene/capture/take.h"

#include "query/stats.h"
#include "scene/capture/bodies.h"
#include "scene/capture/ranking.h"

#include <math.h>
#include <string.h>

/* How many slots are read at once. */
enum { RUN_SLOTS = 2048 };

typedef struct capturing {
    capture *capture;
    capture_scratch scratch;
    const bpt_universe *universe;
    const workers *workers;
    side_job side_job;
} capturing;

/* ---- Memory ---- */

static gas_grid grid_for(const bpt_universe *universe, gas_row *rows)
{
    const matter_settings *settings = &universe->settings.matter;
    const uint32_t members = bodies_count(&universe->matter).members;
    return gas_grid_of(&settings->skin, members ? members : settings->bodies, rows);
}

capture_sizes capture_sizes_of(const bpt_universe *universe)
{
    const matter *matter = &universe->matter;
    const gas_grid grid = grid_for(universe, NULL);
    return (capture_sizes){.slots = bodies_count(matter).slots,
                           .members = bodies_count(matter).members,
                           .lots = drawn_lot_room(&universe->stars),
                           .wells = wells_count(matter).living + universe_proto_wells(universe),
                           .field_side = universe->field.side,
                           .cloud_side = clouds_side(matter),
                           .gas_rows = grid.rows,
                           .gas_nodes = grid.nodes};
}

/* Kernels read up to a vector past the end of a run. */
void capture_lay_out(capture_arrays *arrays, capture_scratch *scratch, capture_sizes room,
                     uint32_t threads, arena *arena)
{
    const uint32_t clouds = room.cloud_side * room.cloud_side;
    CARVE(arena, arrays->motions, room.slots + room.gas_nodes + MAX_LANES);
    CARVE(arena, arrays->gas, room.slots + room.gas_nodes + MAX_LANES);
    CARVE(arena, arrays->colours, room.slots + room.gas_nodes + MAX_LANES);
    CARVE(arena, arrays->ids, room.slots);
    CARVE(arena, arrays->masses, room.slots);
    CARVE(arena, arrays->whereabouts, room.members);
    CARVE(arena, arrays->gas_rows, room.gas_rows);
    CARVE(arena, arrays->puff_looks, room.gas_nodes);
    CARVE(arena, arrays->cloud_slots, clouds + MAX_LANES);
    CARVE(arena, arrays->first_lot, clouds + 1);
    CARVE(arena, arrays->cloud_bodies, clouds);
    CARVE(arena, arrays->cloud_weights, clouds);
    CARVE(arena, arrays->bands, room.cloud_side);
    CARVE(arena, arrays->lots, room.lots);
    CARVE(arena, arrays->lot_onsets, room.lots + MAX_LANES);
    CARVE(arena, arrays->slides, room.lots);
    CARVE(arena, arrays->wells, room.wells + MAX_LANES);
    CARVE(arena, arrays->galaxies, room.wells);
    CARVE(arena, arrays->field, room.field_side * room.field_side);
    CARVE(arena, arrays->painting, PAINTING_SIDE * PAINTING_SIDE);
    CARVE(arena, scratch->gas, room.gas_nodes + threads * SPARE_NODES);
    CARVE(arena, scratch->lots.cover, room.slots + MAX_LANES);
    CARVE(arena, scratch->lots.vector_clouds, room.slots / MAX_LANES + 1);
    CARVE(arena, scratch->lots.cursors, min_u32(threads, MAX_LOT_SHARES) * clouds);
    CARVE(arena, scratch->lots.spots, room.lots);
}

/* ---- Clouds ---- */

static double band_edge(const capture *capture, uint32_t row)
{
    const uint32_t side = capture->count.cloud_side;
    return row % side ? skin_tube_of(&capture->skin, (double)row / side) : row == side;
}

static void take_band(void *context, uint32_t row, uint32_t worker)
{
    (void)worker;
    const capturing *job = context;
    const capture *capture = job->capture;
    const uint32_t side = capture->count.cloud_side;
    band *band = &capture->at.bands[row];
    band->first_tube = band_edge(capture, row);
    band->last_tube = band_edge(capture, row + 1);
    for (uint32_t level = 0; level < capture->gas.level_count; level++) {
        band->first_row[level] = (uint32_t)ceil(band->first_tube * capture->gas.levels[level].rows);
        band->end_row[level] = (uint32_t)ceil(band->last_tube * capture->gas.levels[level].rows);
    }
    uint32_t vector = bodies_in_band(&job->universe->matter, row).begin / MAX_LANES;
    for (uint32_t cloud = row * side; cloud < (row + 1) * side; cloud++) {
        const slot_range slots = bodies_in_cloud(&job->universe->matter, cloud);
        capture->at.cloud_slots[cloud] = slots;
        capture->at.cloud_bodies[cloud] = (float)(slots.end - slots.begin);
        for (; vector * MAX_LANES < slots.end; vector++)
            job->scratch.lots.vector_clouds[vector] = cloud;
    }
}

/* ---- Wells and disks ---- */

static void take_proto_wells(capture *capture, const matter *matter)
{
    for (uint32_t well = 0; well < capture->count.wells; well++)
        capture->at.wells[well] =
            (drawn_well){.motion.at = proto_well_place(matter, well), .id = well};
}

static void take_wells(const capturing *job)
{
    const matter *matter = &job->universe->matter;
    const uint32_t slots = wells_count(matter).slots;
    drawn_well *next = job->capture->at.wells;
    for (uint32_t begin = 0; begin < slots; begin += RUN_SLOTS) {
        const slot_range run = {begin, min_u32(begin + RUN_SLOTS, slots)};
        float v_ring[RUN_SLOTS], v_tube[RUN_SLOTS];
        wells_velocities(matter, run, v_ring, v_tube, job->workers);
        for (uint32_t slot = run.begin; slot < run.end; slot++) {
            if (well_member(matter, slot) == VACANT) continue;
            const well_record *well = well_record_in(matter, slot);
            const motion moving = {well_place(matter, slot), v_ring[slot - begin],
                                   v_tube[slot - begin]};
            *next++ = (drawn_well){.motion = moving,
                                   .id = well_id(matter, slot),
                                   .awake = well->awake,
                                   .mass = (float)well->mass,
                                   .eddington = (float)well->eddington};
        }
    }
}

static void take_disks(capture *capture, const bpt_universe *universe, const workers *workers)
{
    const particle_view bodies = bodies_view(&universe->matter);
    const uint32_t slots = bodies_count(&universe->matter).slots;
    const float full = (float)capture->disk_mass;
    ranking heaviest = {.limit = BPT_MAX_SPRITES_OF_A_ROLE};
    for (uint32_t begin = 0; begin < slots; begin += RUN_SLOTS) {
        const slot_range run = {begin, min_u32(begin + RUN_SLOTS, slots)};
        uint32_t heavy[RUN_SLOTS];
        const uint32_t count = RUN_KERNEL(workers, list_heavy, bodies.mass, run, full, heavy);
        for (uint32_t i = 0; i < count; i++)
            ranking_offer(&heaviest, bodies.mass[heavy[i]], heavy[i]);
    }

    capture->disk_count = heaviest.count;
    for (uint32_t rank = 0; rank < heaviest.count; rank++) {
        const uint32_t slot = heaviest.best[rank].item;
        bpt_body body = {0};
        bpt_universe_body(universe, body_id(&universe->matter, slot), &body);
        capture->disks[rank] = (drawn_disk){slot, body.flags & BPT_BODY_PLANET, body.spin};
    }
}

/* ---- The whole ---- */

static void take_painting(capture *capture, const field *field)
{
    const size_t side = field->side;
    uint32_t *texel = capture->at.painting;
    for (size_t row = 0; row < PAINTING_SIDE; row++) {
        const uint8_t *cells = &field->rgba[row * side / PAINTING_SIDE * side * PIXEL_BYTES];
        for (size_t column = 0; column < PAINTING_SIDE; column++)
            memcpy(texel++, &cells[column * side / PAINTING_SIDE * PIXEL_BYTES], PIXEL_BYTES);
    }
}

/* Fletcher's sums of a multiple of four words: enough to notice a change, and nearly free. */
static uint32_t checksum_of(const void *words, size_t count)
{
    typedef uint32_t four_words __attribute__((vector_size(16)));
    four_words sum = {0}, weighted = {0};
    for (size_t i = 0; i + 4 <= count; i += 4) {
        four_words next;
        memcpy(&next, (const uint32_t *)words + i, sizeof next);
        sum += next;
        weighted += sum;
    }
    uint64_t mixed = 0;
    for (int lane = 0; lane < 4; lane++)
        mixed = random_mix(mixed + sum[lane] + ((uint64_t)weighted[lane] << 32));
    return (uint32_t)mixed;
}

/* Of a fine field it reads as many rows as the painting has. */
static uint32_t identity_of(const capture *capture, const bpt_universe *universe)
{
    const uint32_t side = capture->skin.side, step = max_u32(1, side / PAINTING_SIDE);
    const double numbers[] = {capture->total_mass,        capture->scale.star_mult,
                              capture->scale.gravity,     capture->scale.cells_per_sun,
                              capture->skin.eccentricity, capture->timeline.life_ticks};
    uint32_t marks[4] = {checksum_of(numbers, sizeof numbers / 4),
                         capture_key(capture, RANDOM_KEEP),
                         bodies_count(&universe->matter).first_id};
    for (size_t row = 0; row < side; row += step)
        marks[3] =
            (uint32_t)random_mix(marks[3]) + checksum_of(&capture->at.field[row * side], side);
    return checksum_of(marks, sizeof marks / sizeof *marks);
}

static void take_numbers(capture *capture, const bpt_universe *universe)
{
    const settings *settings = &universe->settings;
    const matter *matter = &universe->matter;
    capture->seed = settings->matter.seed;
    capture->skin = settings->matter.skin;
    capture->timeline = settings->timeline;
    capture->expansion = settings->expansion;
    capture->scale = settings->scale;
    capture->stats = universe_stats(universe);
    capture->summary = universe_summary(universe);
    capture->timings.size = sizeof capture->timings;
    bpt_universe_timings(universe, &capture->timings);
    capture->stars_can_form = bpt_law_true_stars(universe->config.values.level) > 0;
    capture->stars_are_on = universe->config.values.stars != 0;
    capture->total_mass = matter_total_mass(matter);
    capture->level = universe->config.values.level;
    capture->disk_mass = universe->config.values.full;
    capture->members = bodies_count(matter).members;
    capture->first_body = bodies_count(matter).first_id;
    capture->first_lot = lot_id(&universe->stars, 0);
    capture->sliding = universe->stars.totals.merger_tick == universe->tick;
    capture->drift = bodies_count(matter).drift;
    capture->gas = grid_for(universe, capture->at.gas_rows);
    capture->count = capture_sizes_of(universe);
    capture->flashes = universe->flashes;
    capture->count.lots = capture->galaxy_count = capture->disk_count = 0;
}

/* Work that does not divide, and so runs side by side. Two threads begin with half each. */
typedef enum chore {
    CHORE_WELLS,
    CHORE_GALAXIES,
    CHORE_MERGERS,
    CHORE_SIDE_JOB,
    CHORE_COARSE_GAS,
    CHORE_DISKS,
    CHORE_COUNT
} chore;

static void do_chore(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const capturing *job = context;
    capture *capture = job->capture;
    const bpt_universe *universe = job->universe;
    switch ((chore)task) {
    case CHORE_WELLS:
        take_wells(job);
        if (universe->stars.census.lots)
            cover_galaxies(capture, &universe->matter, job->scratch.lots.cover, job->workers);
        break;
    case CHORE_GALAXIES:
        capture->galaxy_count =
            (uint32_t)bpt_universe_galaxies(universe, capture->at.galaxies, capture->count.wells);
        break;
    case CHORE_MERGERS:
        if (capture->sliding)
            memcpy(capture->at.slides, universe->stars.lots.slide,
                   universe->stars.totals.lots * sizeof *capture->at.slides);
        memcpy(capture->at.whereabouts, bodies_whereabouts(&universe->matter),
               capture->members * sizeof *capture->at.whereabouts);
        break;
    case CHORE_SIDE_JOB: job->side_job.run(job->side_job.context); break;
    case CHORE_COARSE_GAS:
        if (capture->count.slots) take_coarse_gas(capture, job->scratch.gas, job->workers);
        break;
    default: take_disks(capture, universe, job->workers);
    }
}

static void take_matter(capturing *job)
{
    capture *capture = job->capture;
    const bpt_universe *universe = job->universe;
    const workers *workers = job->workers;
    if (capture->count.slots) {
        workers_run(workers, capture->count.cloud_side, take_band, job);
        take_bodies(capture, &universe->matter, job->scratch.gas, workers);
    }
    workers_run(workers, CHORE_COUNT, do_chore, job);
    if (capture->count.slots)
        take_lots(capture, &universe->stars, &universe->matter, job->scratch.lots, workers);
}

void capture_take(capture *capture, capture_scratch scratch, const bpt_universe *universe,
                  const workers *workers, side_job side_job)
{
    take_numbers(capture, universe);
    field_read(&universe->field, (uint8_t *)capture->at.field, workers);
    capture->identity = identity_of(capture, universe);
    if (universe->matter.totals.condensed) {
        take_matter(&(capturing){capture, scratch, universe, workers, side_job});
    } else {
        take_painting(capture, &universe->field);
        take_proto_wells(capture, &universe->matter);
        side_job.run(side_job.context);
    }
}
