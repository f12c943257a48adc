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

/* Lots are worked on in runs that stay in the first-level cache. */
enum { RUN_LOTS = 256 };
/* Marks the cloud of a lot whose kind changed in the captured tick, which is drawn twice. */
#define TWICE 0x80000000U
/* A long-lived star comes in over a flip; a blue one has no time to lose. */
static const float SLOW_BIRTH_BELOW_SUNS = 2.5F;

typedef struct sorting {
    capture *capture;
    const stars *stars;
    const matter *matter;
    lot_scratch scratch;
    const workers *workers;
    uint32_t shares, clouds;
} sorting;

/* Only a giant or a remnant is ever drawn twice. */
uint32_t drawn_lot_room(const stars *stars)
{
    uint64_t old = 0;
    for (uint32_t kind = BPT_KIND_GIANT; kind < BPT_KIND_COUNT; kind++)
        old += stars->census.kinds[kind];
    return stars->totals.lots + (old < stars->census.lots ? (uint32_t)old : stars->census.lots);
}

static slot_range lots_of(const sorting *job, uint32_t share)
{
    const uint64_t lots = job->stars->totals.lots;
    return (slot_range){(uint32_t)(lots * share / job->shares),
                        (uint32_t)(lots * (share + 1) / job->shares)};
}

void cover_galaxies(const capture *capture, const matter *matter, float *cover,
                    const workers *workers)
{
    memset(cover, 0, (capture->count.slots + MAX_LANES) * sizeof *cover);
    for (uint32_t i = 0; i < capture->count.wells; i++) {
        if (!capture->at.wells[i].awake) continue;
        covering covering = {matter, capture->at.wells[i].motion.at, cover};
        bodies_visit_near(matter, covering.centre, BPT_GALAXY_REACH,
                          CHOOSE_KERNEL(workers, cover_bodies), &covering);
    }
}

/* ---- Counting ---- */

static void count_run(const sorting *job, slot_range run, uint32_t *restrict counts)
{
    const lot_columns lots = job->stars->lots;
    const light_table *light = job->stars->light;
    lot_spot *restrict spots = job->scratch.spots;
    uint32_t old[RUN_LOTS] = {0}, old_count = 0;
    for (uint32_t i = run.begin; i < run.end; i++) {
        spots[i].slot = lots.count[i] ? body_slot(job->matter, lots.body[i]) : VACANT;
        old[old_count] = i;
        old_count += lots.kind[i] >= BPT_KIND_GIANT;
    }
    RUN_KERNEL(job->workers, find_clouds, job->capture, job->scratch.vector_clouds,
               &spots[run.begin], run.end - run.begin);
    const uint32_t ahead = min_u32(RUN_LOTS, job->stars->totals.lots - run.end);
    for (uint32_t i = run.begin; i < run.end; i++) {
        body_prefetch_slot(job->matter, lots.body[i + ahead]);
        if (spots[i].slot == VACANT) continue;
        spots[i].luminosity = main_sequence_light(light, lots.birth_suns[i]).suns;
        counts[spots[i].cloud]++;
    }
    for (uint32_t k = 0; k < old_count; k++) {
        lot_spot *spot = &spots[old[k]];
        if (spot->slot == VACANT) continue;
        const old_lot seen = old_lot_at(job->stars, old[k], job->capture->stats.tick);
        spot->luminosity = seen.luminosity;
        if (!seen.just_changed) continue;
        counts[spot->cloud]++;
        spot->cloud |= TWICE;
    }
}

static void count_share(void *context, uint32_t share, uint32_t worker)
{
    (void)worker;
    const sorting *job = context;
    const slot_range lots = lots_of(job, share);
    uint32_t *counts = &job->scratch.cursors[share * job->clouds];
    memset(counts, 0, job->clouds * sizeof *counts);
    for (uint32_t first = lots.begin; first < lots.end; first += RUN_LOTS)
        count_run(job, (slot_range){first, min_u32(first + RUN_LOTS, lots.end)}, counts);
}

/* A cloud's lots stay in the order of their births, so the number of shares changes nothing. */
static uint32_t counts_to_cursors(sorting job)
{
    uint32_t *first_lot = job.capture->at.first_lot, next = 0;
    for (uint32_t cloud = 0; cloud < job.clouds; cloud++) {
        first_lot[cloud] = next;
        for (uint32_t share = 0; share < job.shares; share++) {
            uint32_t *cursor = &job.scratch.cursors[share * job.clouds + cloud];
            const uint32_t count = *cursor;
            *cursor = next;
            next += count;
        }
    }
    return first_lot[job.clouds] = next;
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
    ASSERT(drawn->kind >= BPT_KIND_GIANT);
    drawn[1] = drawn[0];
    drawn[1].first_share = drawn[0].last_share = 0;
    drawn->kind = (uint8_t)lot_kind_at(job->stars, index, tick - 1);
    drawn->weight = KIND_WEIGHTS[drawn->kind] * drawn->count;
    drawn->luminosity = stars_light(job->stars, index, tick - 1).suns;
}

static void fade_in(const sorting *job, uint32_t index, drawn_lot *drawn)
{
    const lot_columns *lots = &job->stars->lots;
    const uint32_t age =
        min_u32(job->capture->stats.tick - lots->born_tick[index], BPT_TICKS_PER_FLIP);
    const uint32_t pace = lots->birth_suns[index] < SLOW_BIRTH_BELOW_SUNS ? 1 : BPT_TICKS_PER_FLIP;
    drawn->first_share = share_after(age * pace);
    drawn->last_share = share_after((age + 1) * pace);
}

/* For the few lots that are coming, changing or going. */
static void describe_fades(const sorting *job, uint32_t index, drawn_lot *drawn)
{
    fade_in(job, index, drawn);
    if (job->capture->stats.epoch == BPT_EPOCH_DECAYING)
        fade_before_plunge(job, job->stars->lots.body[index], drawn);
    describe_old_lot(job, index, job->scratch.spots[index].cloud & TWICE, drawn);
}

static void describe_run(const sorting *job, slot_range run, uint32_t *restrict cursors)
{
    const lot_columns lots = job->stars->lots;
    const lot_spot *spots = job->scratch.spots;
    const uint32_t tick = job->capture->stats.tick, first_id = lot_id(job->stars, 0);
    const uint32_t fading_age =
        job->capture->stats.epoch == BPT_EPOCH_DECAYING ? UINT32_MAX : BPT_TICKS_PER_FLIP;
    drawn_lot *sorted = job->capture->at.lots, *places[RUN_LOTS];
    for (uint32_t i = run.begin; i < run.end; i++) {
        if (spots[i].slot == VACANT) continue;
        const uint32_t cloud = spots[i].cloud;
        places[i - run.begin] = &sorted[cursors[cloud % TWICE]];
        cursors[cloud % TWICE] += 1 + cloud / TWICE;
        __builtin_prefetch(places[i - run.begin]);
        __builtin_prefetch(&places[i - run.begin]->luminosity);
    }
    for (uint32_t i = run.begin; i < run.end; i++) {
        const lot_spot spot = spots[i];
        if (spot.slot == VACANT) continue;
        const uint8_t kind = lots.kind[i];
        const float count = (float)lots.count[i];
        drawn_lot *drawn = places[i - run.begin];
        *drawn = (drawn_lot){KIND_WEIGHTS[kind] * count,
                             count,
                             kind,
                             0,
                             UINT8_MAX,
                             UINT8_MAX,
                             first_id + i,
                             spot.slot,
                             spot.luminosity};
        if (tick - lots.born_tick[i] < fading_age || kind == BPT_KIND_SUPERGIANT ||
            spot.cloud & TWICE)
            describe_fades(job, i, drawn);
    }
}

static void describe_share(void *context, uint32_t share, uint32_t worker)
{
    (void)worker;
    const sorting *job = context;
    const slot_range lots = lots_of(job, share);
    for (uint32_t first = lots.begin; first < lots.end; first += RUN_LOTS)
        describe_run(job, (slot_range){first, min_u32(first + RUN_LOTS, lots.end)},
                     &job->scratch.cursors[share * job->clouds]);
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
    const uint32_t side = capture->count.cloud_side;
    const uint32_t shares = min_u32(workers->host.threads, MAX_LOT_SHARES);
    sorting job = {capture, stars, matter, scratch, workers, shares, side * side};
    workers_run(workers, shares, count_share, &job);
    capture->count.lots = counts_to_cursors(job);
    ASSERT(capture->count.lots <= drawn_lot_room(stars));
    workers_run(workers, shares, describe_share, &job);
    workers_run(workers, side, weigh_task, &job);
}
