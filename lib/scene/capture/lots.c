/* A counting sort of the lots by cloud, and then what each looks like through the coming tick. */
#include "scene/capture/lots.h"

#include "core/math/exact.h"
#include "nova/decay.h"
#include "scene/capture/bodies.h"
#include "scene/looks.h"
#include "stars/stars.h"

#include <bpt/galaxies.h>
#include <string.h>

enum { LOTS_A_TASK = 4096, FETCH_AHEAD = 16 };
/* Marks a lot whose kind changed in the captured tick, and in `order` its former self. */
#define FORMER 0x80000000U
/* So that every body within a galaxy's reach has some cover. */
#define ROUND_UP 0.999F
/* A long-lived star comes in over a flip; a blue one has no time to lose. */
static const float SLOW_BIRTH_BELOW_SUNS = 2.5F;

typedef struct sorting {
    capture *capture;
    const stars *stars;
    const matter *matter;
    lot_scratch scratch;
    const workers *workers;
    bool falling;
    uint32_t infall_key;
} sorting;

uint32_t drawn_lot_room(const stars *stars)
{
    return stars->totals.lots + stars->totals.lots / 8 + LOTS_A_TASK;
}

/* ---- Covers ---- */

static void cover_galaxies(const sorting *job)
{
    const capture *capture = job->capture;
    if (!job->stars->census.lots) return;
    memset(job->scratch.cover, 0, (capture->count.slots + MAX_LANES) * sizeof(float));
    for (uint32_t i = 0; i < capture->count.wells; i++) {
        if (!capture->at.wells[i].awake) continue;
        covering covering = {job->matter, capture->at.wells[i].motion.at, job->scratch.cover};
        bodies_visit_near(job->matter, covering.centre, BPT_GALAXY_REACH,
                          CHOOSE_KERNEL(job->workers, cover_bodies), &covering);
    }
}

/* ---- Sorting ---- */

static bool has_just_changed(const sorting *job, uint32_t index)
{
    const uint32_t kind = job->stars->lots.kind[index];
    return kind >= BPT_KIND_GIANT &&
           lot_kind_at(job->stars, index, job->capture->stats.tick - 1) != kind;
}

static void locate_lots(const sorting *job, uint32_t begin)
{
    const lot_columns *lots = &job->stars->lots;
    const uint32_t end = min_u32(begin + LOTS_A_TASK, job->stars->totals.lots);
    lot_spot *spots = job->scratch.spots;
    for (uint32_t i = begin; i < end; i++)
        spots[i].slot = lots->count[i] ? body_slot(job->matter, lots->body[i]) : VACANT;
    for (uint32_t i = begin; i < end; i++)
        if (spots[i].slot != VACANT)
            spots[i].index =
                job->scratch.slot_clouds[spots[i].slot] | (has_just_changed(job, i) ? FORMER : 0);
}

/* The covers are one long task, so it starts first. */
static void prepare_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    if (task == 0)
        cover_galaxies(context);
    else
        locate_lots(context, (task - 1) * LOTS_A_TASK);
}

/* Fills each cloud's run from its end, which leaves `first_lot` at the beginnings. */
static void sort_lots(const sorting *job, uint32_t clouds)
{
    uint32_t *first_lot = job->capture->at.first_lot;
    lot_spot *spots = job->scratch.spots, *order = job->scratch.order;
    uint32_t spare = drawn_lot_room(job->stars) - job->stars->census.lots, end = 0;
    memset(first_lot, 0, (clouds + 1) * sizeof *first_lot);
    for (uint32_t i = 0; i < job->stars->totals.lots; i++) {
        if (spots[i].slot == VACANT) continue;
        if (!spare) spots[i].index &= ~FORMER;
        const uint32_t twice = spots[i].index >= FORMER;
        spare -= twice;
        first_lot[spots[i].index & ~FORMER] += 1 + twice;
    }
    for (uint32_t cloud = 0; cloud <= clouds; cloud++) first_lot[cloud] = end += first_lot[cloud];
    for (uint32_t i = job->stars->totals.lots; i-- > 0;) {
        const lot_spot spot = spots[i];
        if (spot.slot == VACANT) continue;
        uint32_t *next = &first_lot[spot.index & ~FORMER];
        order[--*next] = (lot_spot){spot.slot, i};
        if (spot.index & FORMER) order[--*next] = (lot_spot){spot.slot, i | FORMER};
    }
    job->capture->count.lots = end;
}

/* ---- Describing ---- */

/* Its body's stars fade over the last flip before the decay swallows it. */
static uint32_t ticks_to_plunge(const sorting *job, uint32_t slot, uint32_t tick)
{
    const uint32_t fallen = timeline_decayed(job->capture->timeline, DECAY_INFALL, tick);
    if (!fallen) return BPT_TICKS_PER_FLIP;
    const uint32_t due =
        infall_due_step(job->infall_key, body_member(job->matter, slot), DECAY_STAGE_TICKS);
    return min_u32(due - min_u32(fallen, due), BPT_TICKS_PER_FLIP);
}

static uint8_t share_at(const sorting *job, const lot *lot, uint32_t slot, uint32_t tick)
{
    const uint32_t pace = lot->birth_suns < SLOW_BIRTH_BELOW_SUNS ? 1 : BPT_TICKS_PER_FLIP;
    const uint32_t risen = min_u32(tick - lot->born_tick, BPT_TICKS_PER_FLIP) * pace;
    const uint32_t quarters = job->falling ? ticks_to_plunge(job, slot, tick) : BPT_TICKS_PER_FLIP;
    return (uint8_t)(min_u32(risen, quarters) * UINT8_MAX / BPT_TICKS_PER_FLIP);
}

/* A change shows through the tick after it, so that the briefest stars are seen. */
static drawn_lot describe(const sorting *job, const lot_spot *spot, bool follows_former,
                          random_key key)
{
    const uint32_t index = spot->index & ~FORMER, tick = job->capture->stats.tick;
    const bool former = spot->index & FORMER;
    const lot_columns *lots = &job->stars->lots;
    const lot lot = {.birth_suns = lots->birth_suns[index],
                     .count = lots->count[index],
                     .born_tick = lots->born_tick[index],
                     .kind = former ? lot_kind_at(job->stars, index, tick - 1) : lots->kind[index]};
    const bool stays = lot.kind == BPT_KIND_WHITE_DWARF || lot.kind == BPT_KIND_NEUTRON_STAR;
    return (drawn_lot){
        .weight = KIND_WEIGHTS[lot.kind] * (float)lot.count,
        .rank = (float)((int32_t)(random_bits(key, index) >> 40) + 1) * 0x1p-24F,
        .count = (float)lot.count,
        .cover = stays ? 0 : (uint8_t)(job->scratch.cover[spot->slot] * UINT8_MAX + ROUND_UP),
        .slot = spot->slot,
        .id = lot_id(job->stars, index),
        .luminosity = light_of_lot(job->stars, index, tick - former),
        .kind = lot.kind,
        .first_share = follows_former ? 0 : share_at(job, &lot, spot->slot, tick),
        .last_share = former ? 0 : share_at(job, &lot, spot->slot, tick + 1)};
}

static void add_weights(lot_weights *sums, const drawn_lot *lot)
{
    const float unit = lot->weight * (1.0F / UINT8_MAX),
                cover = (float)lot->cover * (1.0F / UINT8_MAX);
    const float first = unit * (float)lot->first_share, last = unit * (float)lot->last_share;
    *sums = (lot_weights){sums->first + first, sums->last + last,
                          sums->first_covered + first * cover, sums->last_covered + last * cover};
}

static void prefetch_lot(const stars *stars, uint32_t index)
{
    prefetch_item(stars->lots.birth_suns, index);
    prefetch_item(stars->lots.count, index);
    prefetch_item(stars->lots.born_tick, index);
    prefetch_item(stars->lots.kind, index);
}

static void describe_band(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const sorting *job = context;
    const capture_arrays at = job->capture->at;
    const lot_spot *order = job->scratch.order;
    const uint32_t side = job->capture->count.cloud_side, last = job->capture->count.lots - 1;
    const random_key key = random_key_for(job->capture->seed, RANDOM_KEEP);
    for (uint32_t cloud = band * side; cloud < (band + 1) * side; cloud++) {
        lot_weights sums = {0};
        bool follows_former = false;
        for (uint32_t i = at.first_lot[cloud]; i < at.first_lot[cloud + 1]; i++) {
            prefetch_lot(job->stars, order[min_u32(i + FETCH_AHEAD, last)].index & ~FORMER);
            const drawn_lot drawn = at.lots[i] = describe(job, &order[i], follows_former, key);
            at.lot_onsets[i] = drawn.rank / drawn.weight;
            add_weights(&sums, &drawn);
            follows_former = order[i].index & FORMER;
        }
        at.cloud_weights[cloud] = sums;
    }
}

void take_lots(capture *capture, const stars *stars, const matter *matter, lot_scratch scratch,
               const workers *workers)
{
    sorting job = {capture,
                   stars,
                   matter,
                   scratch,
                   workers,
                   capture->stats.epoch == BPT_EPOCH_DECAYING,
                   infall_key(capture->seed)};
    const uint32_t side = capture->count.cloud_side;
    workers_run(workers, 1 + (stars->totals.lots + LOTS_A_TASK - 1) / LOTS_A_TASK, prepare_task,
                &job);
    sort_lots(&job, side * side);
    workers_run(workers, side, describe_band, &job);
}
