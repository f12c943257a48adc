/* Lots and their bodies. A chain always runs down the indices, so that it can be rebuilt from the
 * lots alone, and a restored universe walks it in the same order. */
#include "stars/lots.h"

#include "core/math/exact.h"
#include "stars/lives.h"

enum { TICKS_PER_TEMPO = 2 * BPT_TICKS_PER_FLIP };
enum { MERGERS_PER_TASK = 128, DROPS_AHEAD = 16 };

/* An absorbed body's chain on its way into the kept one's. */
typedef struct splice {
    uint32_t *link;  /* The place reached in the kept chain. */
    uint32_t moving; /* The next lot to move. */
    uint32_t kept;
} splice;

typedef struct following {
    stars *stars;
    const matter *matter;
} following;

void lot_enter(stars *stars, uint32_t index)
{
    const lot *lot = &stars->lots[index];
    stars->next_lot[index] = stars->first_lot[lot->member];
    stars->first_lot[lot->member] = index;
    stars->census.kinds[lot->kind] += lot->count;
    stars->census.lots++;
    lot_schedule(stars, index);
}

/* Fails where the newborn would leave the main sequence unseen, with the older stars. */
static bool join(stars *stars, uint32_t index, const lot *newborn)
{
    lot *elder = &stars->lots[index];
    if (elder->mass_bin != newborn->mass_bin || elder->kind != newborn->kind ||
        elder->metal_free != newborn->metal_free || elder->count > UINT32_MAX - newborn->count)
        return false;

    lot joined = *elder;
    joined.count += newborn->count;
    joined.cells += newborn->cells;
    const double share = (double)newborn->count / joined.count;
    joined.birth_suns += (float)(share * (newborn->birth_suns - elder->birth_suns));
    joined.metals += (float)(share * (newborn->metals - elder->metals));
    const uint32_t change_tick = lot_change_tick(&stars->settings, &joined);
    if (change_tick <= newborn->born_tick) return false;

    const bool change_moved = change_tick != lot_change_tick(&stars->settings, elder);
    *elder = joined;
    stars->census.kinds[joined.kind] += newborn->count;
    if (change_moved) lot_schedule(stars, index);
    return true;
}

uint32_t lots_before_tempo(const stars *stars, uint32_t tick)
{
    const uint32_t tempo_began = tick - tick % TICKS_PER_TEMPO;
    uint32_t older = 0;
    for (uint32_t newer = stars->totals.lots; older < newer;) {
        const uint32_t middle = older + (newer - older) / 2;
        if (stars->lots[middle].born_tick < tempo_began)
            older = middle + 1;
        else
            newer = middle;
    }
    return older;
}

void lot_add(stars *stars, lot newborn, uint32_t too_old)
{
    FOR_EACH_LOT (index, stars, newborn.member) {
        if (index < too_old) break;
        if (join(stars, index, &newborn)) return;
    }
    stars->lots[stars->totals.lots] = newborn;
    lot_enter(stars, stars->totals.lots++);
}

void lot_become(stars *stars, lot *lot, bpt_kind kind)
{
    stars->census.kinds[lot->kind] -= lot->count;
    stars->census.kinds[kind] += lot->count;
    lot->kind = (uint8_t)kind;
}

void lot_remove(stars *stars, uint32_t index)
{
    lot *lot = &stars->lots[index];
    uint32_t *link = &stars->first_lot[lot->member];
    while (*link != index) link = &stars->next_lot[*link];
    *link = stars->next_lot[index];

    stars->census.kinds[lot->kind] -= lot->count;
    stars->census.lots--;
    lot->count = 0;
    lot->cells = 0;
}

/* The bodies take turns to drop a lot, so that their chains wait on memory together. */
void stars_drop_bodies(stars *stars, uint32_t *members, uint32_t count)
{
    while (count > 0) {
        uint32_t left = 0;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t ahead = stars->first_lot[members[min_u32(i + DROPS_AHEAD, count - 1)]];
            prefetch_item(stars->lots, ahead);
            prefetch_item(stars->next_lot, ahead);
            if (stars->first_lot[members[i]] == NO_LOT) continue;
            lot_remove(stars, stars->first_lot[members[i]]);
            members[left++] = members[i];
        }
        count = left;
    }
}

/* Takes one step down the kept chain, or moves one lot into it. */
static void splice_step(stars *stars, splice *splice)
{
    const uint32_t standing = *splice->link;
    const uint32_t moving = splice->moving;
    if (standing != NO_LOT && standing > moving) {
        splice->link = &stars->next_lot[standing];
        __builtin_prefetch(splice->link);
        return;
    }
    *splice->link = moving;
    splice->link = &stars->next_lot[moving];
    splice->moving = *splice->link;
    *splice->link = standing;
    stars->lots[moving].member = splice->kept;
    if (splice->moving != NO_LOT) __builtin_prefetch(&stars->next_lot[splice->moving]);
}

/* Each step down a chain misses the cache, so the splices take turns and wait together. */
static void follow_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const following *job = context;
    stars *stars = job->stars;
    splice splices[MERGERS_PER_TASK];
    uint32_t open = 0;
    const uint32_t end = min_u32((task + 1) * MERGERS_PER_TASK, bodies_merger_count(job->matter));
    for (uint32_t i = task * MERGERS_PER_TASK; i < end; i++) {
        const merger pair = bodies_merger(job->matter, i);
        splices[open] =
            (splice){&stars->first_lot[pair.kept], stars->first_lot[pair.absorbed], pair.kept};
        open += splices[open].moving != NO_LOT;
        stars->first_lot[pair.absorbed] = NO_LOT;
    }
    while (open > 0) {
        for (uint32_t i = open; i-- > 0;) {
            splice_step(stars, &splices[i]);
            if (splices[i].moving == NO_LOT) splices[i] = splices[--open];
        }
    }
}

/* No body merges twice in a tick, so no two splices share a chain. */
void lots_follow_mergers(stars *stars, const matter *matter, const workers *workers)
{
    following job = {stars, matter};
    workers_run(workers, (bodies_merger_count(matter) + MERGERS_PER_TASK - 1) / MERGERS_PER_TASK,
                follow_task, &job);
}

void lot_report(const lot *lot, bpt_event_kind kind, const matter *matter, events *events)
{
    events_report(events, body_place(matter, body_slot(matter, lot->member)),
                  (bpt_event){.kind = kind,
                              .id = body_id_of_member(matter, lot->member),
                              .other = BPT_NO_ID,
                              .mass = lot->birth_suns,
                              .count = lot->count});
}

bpt_lot stars_describe(const stars *stars, const matter *matter, const lot *lot)
{
    const star_light light = stars_light(stars, lot);
    return (bpt_lot){.body = body_id_of_member(matter, lot->member),
                     .count = lot->count,
                     .kind = lot->kind,
                     .born_tick = lot->born_tick,
                     .mass = lot->cells / (lot->count * stars->settings.cells_per_sun),
                     .birth_mass = lot->birth_suns,
                     .temperature = light.kelvin,
                     .luminosity = light.suns,
                     .metals = lot->metals,
                     .metal_free = lot->metal_free};
}
