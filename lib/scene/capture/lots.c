/* A counting sort of the lots by cloud, with what each looks like through the coming tick.
 *
 * Lots lie in the order of their births and bodies in that of their places. Each pass streams
 * through one of those orders, and reaches across to the other at most twice for a lot. */
#include "scene/capture/lots.h"

#include "nova/decay.h"
#include "scene/capture/bodies.h"
#include "scene/looks.h"

#include <bpt/galaxies.h>
#include <string.h>

enum { LOTS_A_TASK = 4096, FETCH_AHEAD = 16 };
/* Marks the spot of a lot whose kind changed in the captured tick, which is drawn twice. */
#define TWICE 0x80000000U
/* A long-lived star comes in over a flip; a blue one has no time to lose. */
static const float SLOW_BIRTH_BELOW_SUNS = 2.5F;

typedef struct sorting {
    capture *capture;
    const stars *stars;
    const matter *matter;
    lot_scratch scratch;
    const workers *workers;
} sorting;

uint32_t drawn_lot_room(const stars *stars)
{
    return stars->totals.lots + stars->totals.lots / 8 + LOTS_A_TASK;
}

static slot_range lots_of(const sorting *job, uint32_t task)
{
    return (slot_range){task * LOTS_A_TASK,
                        min_u32((task + 1) * LOTS_A_TASK, job->stars->totals.lots)};
}

/* ---- Sorting ---- */

static uint32_t cloud_of(const sorting *job, uint32_t slot)
{
    const slot_range *clouds = job->capture->at.cloud_slots;
    uint32_t cloud = job->scratch.vector_clouds[slot / MAX_LANES];
    while (slot >= clouds[cloud].end) cloud++;
    return cloud;
}

static void locate_lots(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const sorting job = *(const sorting *)context;
    const lot_columns lots = job.stars->lots;
    const slot_range run = lots_of(&job, task);
    lot_spot *spots = job.scratch.spots;
    for (uint32_t i = run.begin; i < run.end; i++) {
        body_prefetch_slot(job.matter, lots.body[min_u32(i + 2 * FETCH_AHEAD, run.end - 1)]);
        spots[i].slot = lots.count[i] ? body_slot(job.matter, lots.body[i]) : VACANT;
    }
    for (uint32_t i = run.begin; i < run.end; i++)
        if (spots[i].slot != VACANT) spots[i].index = cloud_of(&job, spots[i].slot);
    for (uint32_t i = run.begin; i < run.end; i++)
        if (lots.kind[i] >= BPT_KIND_GIANT && lots.count[i] &&
            lot_kind_at(job.stars, i, job.capture->stats.tick - 1) != lots.kind[i])
            spots[i].index |= TWICE;
}

/* Fills each cloud's run from its end, which leaves `first_lot` at the beginnings. */
static void sort_lots(const sorting *job)
{
    const uint32_t clouds = job->capture->count.cloud_side * job->capture->count.cloud_side;
    uint32_t *first_lot = job->capture->at.first_lot;
    lot_spot *spots = job->scratch.spots, *last = spots + job->stars->totals.lots;
    uint32_t spare = drawn_lot_room(job->stars) - job->stars->census.lots, end = 0;
    memset(first_lot, 0, (clouds + 1) * sizeof *first_lot);
    for (lot_spot *spot = spots; spot < last; spot++) {
        if (spot->slot == VACANT) continue;
        if (!spare) spot->index &= ~TWICE;
        spare -= spot->index / TWICE;
        first_lot[spot->index % TWICE] += 1 + spot->index / TWICE;
    }
    for (uint32_t cloud = 0; cloud <= clouds; cloud++) first_lot[cloud] = end += first_lot[cloud];
    for (lot_spot *spot = last; spot-- > spots;)
        if (spot->slot != VACANT)
            spot->index =
                (first_lot[spot->index % TWICE] -= 1 + spot->index / TWICE) | (spot->index & TWICE);
    job->capture->count.lots = end;
}

static void cover_galaxies(const sorting *job)
{
    const capture *capture = job->capture;
    memset(job->scratch.cover, 0, (capture->count.slots + MAX_LANES) * sizeof(float));
    for (uint32_t i = 0; i < capture->count.wells; i++) {
        if (!capture->at.wells[i].awake) continue;
        covering covering = {job->matter, capture->at.wells[i].motion.at, job->scratch.cover};
        bodies_visit_near(job->matter, covering.centre, BPT_GALAXY_REACH,
                          CHOOSE_KERNEL(job->workers, cover_bodies), &covering);
    }
}

/* Neither can be divided, so they run side by side. */
static void sort_or_cover(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const sorting *job = context;
    if (task == 0)
        sort_lots(job);
    else if (job->stars->census.lots)
        cover_galaxies(job);
}

/* ---- Describing ---- */

/* A fade that lasts a flip, after so many ticks. */
static uint8_t share_after(uint32_t ticks)
{
    return (uint8_t)(min_u32(ticks, BPT_TICKS_PER_FLIP) * UINT8_MAX / BPT_TICKS_PER_FLIP);
}

/* A body's stars fade over the last flip before the decay swallows it. */
static void fade_before_plunge(const sorting *job, uint32_t member, drawn_lot *drawn)
{
    const capture *capture = job->capture;
    const uint32_t fallen = timeline_decayed(capture->timeline, DECAY_INFALL, capture->stats.tick);
    const uint32_t due = infall_due_step(infall_key(capture->seed), member, DECAY_STAGE_TICKS);
    drawn->first_share = share_after(due - min_u32(fallen, due));
    drawn->last_share = share_after(due - min_u32(fallen + 1, due));
}

/* A change shows through the tick after it, so that the briefest stars are seen. A star that will
 * leave nothing has no such tick, and goes in the one before. */
static void describe_old_lot(const sorting *job, uint32_t index, bool twice, drawn_lot *drawn)
{
    const uint32_t tick = job->capture->stats.tick;
    const bool ending = drawn->kind == BPT_KIND_SUPERGIANT &&
                        lot_kind_at(job->stars, index, tick + 1) == BPT_KIND_COUNT;
    if (ending) drawn->last_share = 0;
    if (!twice) return;
    drawn[1] = drawn[0];
    drawn[1].first_share = drawn[0].last_share = 0;
    drawn->kind = (uint8_t)lot_kind_at(job->stars, index, tick - 1);
    drawn->luminosity = stars_light(job->stars, index, tick - 1).suns;
}

static void describe_lots(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const sorting job = *(const sorting *)context;
    const lot_columns lots = job.stars->lots;
    const slot_range run = lots_of(&job, task);
    const lot_spot *spots = job.scratch.spots;
    const uint32_t tick = job.capture->stats.tick, first_id = lot_id(job.stars, 0);
    const bool falling = job.capture->stats.epoch == BPT_EPOCH_DECAYING;
    drawn_lot *sorted = job.capture->at.lots;
    for (uint32_t i = run.begin; i < run.end; i++) {
        prefetch_item(sorted, spots[min_u32(i + FETCH_AHEAD, run.end - 1)].index % TWICE);
        if (spots[i].slot == VACANT) continue;
        const uint32_t age = min_u32(tick - lots.born_tick[i], BPT_TICKS_PER_FLIP);
        const uint32_t pace = lots.birth_suns[i] < SLOW_BIRTH_BELOW_SUNS ? 1 : BPT_TICKS_PER_FLIP;
        drawn_lot *drawn = &sorted[spots[i].index % TWICE];
        drawn->luminosity = light_of_lot(job.stars, i, tick);
        drawn->count = (float)lots.count[i];
        drawn->kind = lots.kind[i];
        drawn->first_share = share_after(age * pace);
        drawn->last_share = share_after((age + 1) * pace);
        drawn->slot = spots[i].slot;
        drawn->id = first_id + i;
        if (falling) fade_before_plunge(&job, lots.body[i], drawn);
        if (drawn->kind == BPT_KIND_SUPERGIANT || spots[i].index & TWICE)
            describe_old_lot(&job, i, spots[i].index & TWICE, drawn);
    }
}

static void weigh_task(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const sorting *job = context;
    RUN_KERNEL(job->workers, weigh_lots, job->capture, job->scratch.cover, band);
}

void take_lots(capture *capture, const stars *stars, const matter *matter, lot_scratch scratch,
               const workers *workers)
{
    sorting job = {capture, stars, matter, scratch, workers};
    const uint32_t tasks = (stars->totals.lots + LOTS_A_TASK - 1) / LOTS_A_TASK;
    workers_run(workers, tasks, locate_lots, &job);
    workers_run(workers, 2, sort_or_cover, &job);
    workers_run(workers, tasks, describe_lots, &job);
    workers_run(workers, capture->count.cloud_side, weigh_task, &job);
}
