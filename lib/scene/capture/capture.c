/* Copying a tick out of a universe, into the forms that the kernels read. */
#include "scene/capture/capture.h"

#include "scene/capture/capture_lots.h"
#include "step/universe.h"

#include <stdatomic.h>
#include <string.h>

/* How many slots one task takes. */
enum { RUN_SLOTS = 2048 };

typedef struct capturing {
    capture *capture;
    const bpt_universe *universe;
    const workers *workers;
    atomic_uint_least32_t checksum; /* Of the bodies' motions and gas. */
} capturing;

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

capture_sizes capture_sizes_of(const bpt_universe *universe)
{
    const matter *matter = &universe->matter;
    if (!matter->totals.condensed)
        return (capture_sizes){.wells = universe_proto_wells(universe),
                               .field_side = universe->field.side};
    return (capture_sizes){bodies_count(matter).slots, universe->stars.census.lots,
                           wells_count(matter).living, universe->field.side};
}

/* ---- Bodies ---- */

static void take_bodies(capturing *job, uint32_t first_slot)
{
    const matter *matter = &job->universe->matter;
    const slot_range run = {first_slot,
                            min_u32(first_slot + RUN_SLOTS, bodies_count(matter).slots)};
    float v_ring[RUN_SLOTS], v_tube[RUN_SLOTS];
    bodies_velocities(matter, run, v_ring, v_tube, job->workers);
    job->checksum +=
        RUN_KERNEL(job->workers, pack_bodies, matter, run, v_ring, v_tube, &job->capture->at);
}

/* ---- Wells, galaxies and disks ---- */

static void take_proto_wells(capture *capture, const matter *matter)
{
    for (uint32_t well = 0; well < capture->count.wells; well++)
        capture->at.wells[well] =
            (drawn_well){.motion.at = proto_well_place(matter, well), .id = well};
}

static slot_range cloud_mates(const matter *matter, uint32_t well_slot)
{
    const uint32_t cloud = well_cloud(matter, well_slot);
    return bodies_in_cloud(matter, cloud);
}

void capture_mark_galaxies(capture *capture)
{
    makeup *makeups = capture->at.makeups;
    for (uint32_t well = 0; well < capture->count.wells; well++) {
        const slot_range bodies = capture->at.wells[well].galaxy;
        if (bodies.begin == bodies.end || makeups[bodies.begin].colour & MAKEUP_IN_GALAXY) continue;
        for (uint32_t slot = bodies.begin; slot < bodies.end; slot++)
            makeups[slot].colour |= MAKEUP_IN_GALAXY;
    }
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
            *next++ = (drawn_well){moving,
                                   well_id(matter, slot),
                                   well->awake,
                                   (float)well->mass,
                                   (float)well->eddington,
                                   well->awake ? cloud_mates(matter, slot) : (slot_range){0}};
        }
    }
}

static void take_disks(capture *capture, const bpt_universe *universe, const workers *workers)
{
    const particle_view bodies = bodies_view(&universe->matter);
    const uint32_t slots = bodies_count(&universe->matter).slots;
    const float full = (float)universe->config.values.full;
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
        capture->disks[rank] =
            (drawn_disk){slot, body.flags & BPT_BODY_PLANET, (float)body.mass, body.spin};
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

static double unswallowed_share(const capture *capture, const matter *matter)
{
    if (capture->stats.epoch != BPT_EPOCH_DECAYING) return 1;
    double mass = 0;
    const particle_view bodies = bodies_view(matter);
    for (uint32_t slot = 0; slot < capture->count.slots; slot++) mass += bodies.mass[slot];
    return mass < capture->total_mass ? mass / capture->total_mass : 1;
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
    capture->members = bodies_count(matter).members;
    capture->count = capture_sizes_of(universe);
    capture->flashes = universe->flashes;
    capture->disk_count = 0;
}

/* The lots are one long task, so it starts first and the bodies go on beside it. */
static void take_matter(void *context, uint32_t task, uint32_t worker)
{
    capturing *job = context;
    const matter *matter = &job->universe->matter;
    (void)worker;
    if (task == 0)
        lots_capture(job->capture, &job->universe->stars, matter);
    else
        take_bodies(job, (task - 1) * RUN_SLOTS);
}

void capture_take(capture *capture, const bpt_universe *universe, const workers *workers)
{
    take_numbers(capture, universe);
    capturing job = {capture, universe, workers, 0};
    field_read(&universe->field, (uint8_t *)capture->at.field, workers);
    if (universe->matter.totals.condensed) {
        const uint32_t runs = (capture->count.slots + RUN_SLOTS - 1) / RUN_SLOTS;
        workers_run(workers, 1 + runs, take_matter, &job);
        take_wells(&job);
        take_disks(capture, universe, workers);
    } else {
        take_painting(capture, &universe->field);
        take_proto_wells(capture, &universe->matter);
    }
    capture->unswallowed = unswallowed_share(capture, &universe->matter);
    const size_t cells = (size_t)capture->skin.side * capture->skin.side;
    const uint32_t marks[] = {capture->stats.tick, capture->count.lots,
                              job.checksum + checksum_of(capture->at.field, cells),
                              checksum_of(&capture->scale, sizeof capture->scale / 4)};
    capture->revision = checksum_of(marks, sizeof marks / sizeof *marks);
}
