/* Lots and their bodies. A lot names its body, and no body lists its lots: so nothing is relinked
 * by a merger or a restore, and each is one pass down a column. */
#include "stars/population/lots.h"

#include "core/math/exact.h"

#include <string.h>

enum { MERGERS_PER_TASK = 64, LOTS_PER_RUN = 1024 };

/* A body's part in this tick's mergers. */
enum { NOT_MERGED, KEPT, ABSORBED };

typedef struct lots_job {
    stars *stars;
    const matter *matter;
} lots_job;

void lot_write(stars *stars, uint32_t index, lot lot)
{
    ASSERT(index < stars->totals.lots);
    const lot_columns *at = &stars->lots;
    at->cells[index] = lot.cells;
    at->birth_suns[index] = lot.birth_suns;
    at->metals[index] = lot.metals;
    at->count[index] = lot.count;
    at->body[index] = lot.body;
    at->born_tick[index] = lot.born_tick;
    at->kind[index] = lot.kind;
    at->metal_free[index] = lot.metal_free;
    at->slide[index] = (slide){0};
}

static uint32_t shining_in_lot(const stars *stars, uint32_t index)
{
    return kind_shines(stars->lots.kind[index]) * stars->lots.count[index];
}

static body_stars *host_of(const stars *stars, uint32_t index)
{
    return &stars->in_body[stars->lots.body[index]];
}

static void count_lot(const stars *stars, uint32_t index, stars_census *census)
{
    census->kinds[stars->lots.kind[index]] += stars->lots.count[index];
    census->lots += stars->lots.count[index] > 0;
}

/* Keeps the order of the indices, whichever lot is entered first: a restore finds the same. */
static void link_new_lot(stars *stars, body_stars *host, uint32_t index)
{
    uint32_t *link = &host->newest_lot;
    while (*link != NO_LOT && *link > index) link = &stars->elder_lot[*link];
    stars->elder_lot[index] = *link;
    *link = index;
}

void lot_enter(stars *stars, uint32_t index, stars_census *census)
{
    ASSERT(stars->lots.count[index] > 0 && index >= stars->first_new_lot);
    host_of(stars, index)->shining += shining_in_lot(stars, index);
    link_new_lot(stars, host_of(stars, index), index);
    count_lot(stars, index, census);
}

void lot_become(stars *stars, uint32_t index, bpt_kind kind)
{
    const uint32_t count = stars->lots.count[index];
    stars->census.kinds[stars->lots.kind[index]] -= count;
    stars->census.kinds[kind] += count;
    if (!kind_shines(kind)) host_of(stars, index)->shining -= shining_in_lot(stars, index);
    stars->lots.kind[index] = (uint8_t)kind;
}

static void clear_lot(stars *stars, uint32_t index)
{
    stars->lots.count[index] = 0;
    stars->lots.cells[index] = 0;
    stars->change_tick[index] = NEVER;
}

void lot_empty(stars *stars, uint32_t index)
{
    host_of(stars, index)->shining -= shining_in_lot(stars, index);
    stars->census.kinds[stars->lots.kind[index]] -= stars->lots.count[index];
    stars->census.lots--;
    clear_lot(stars, index);
}

void lot_report(const stars *stars, uint32_t index, bpt_event_kind kind, const matter *matter,
                events *events)
{
    const uint32_t member = stars->lots.body[index];
    events_report(events, body_place(matter, body_slot(matter, member)),
                  (bpt_event){.kind = kind,
                              .id = body_id_of_member(matter, member),
                              .other = lot_id(stars, index),
                              .mass = stars->lots.birth_suns[index],
                              .count = stars->lots.count[index]});
}

void census_add(stars_census *to, const stars_census *from)
{
    for (uint32_t kind = 0; kind < BPT_KIND_COUNT; kind++) to->kinds[kind] += from->kinds[kind];
    to->lots += from->lots;
}

static slot_range share_of(uint32_t items, uint32_t task, uint32_t tasks)
{
    const uint64_t each = (items / (tasks * LOTS_PER_BLOCK) + 1) * (uint64_t)LOTS_PER_BLOCK;
    const uint64_t begin = task * each, end = begin + each;
    return (slot_range){begin < items ? (uint32_t)begin : items,
                        end < items ? (uint32_t)end : items};
}

slot_range lots_of_task(const stars *stars, uint32_t task)
{
    return share_of(stars->totals.lots, task, stars->settings.cloud_side);
}

/* No body merges twice in a tick, so no two tasks touch the same one. */
static void name_heirs(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const lots_job *job = context;
    body_stars *in_body = job->stars->in_body;
    const uint32_t end = min_u32((task + 1) * MERGERS_PER_TASK, bodies_merger_count(job->matter));
    for (uint32_t i = task * MERGERS_PER_TASK; i < end; i++) {
        const merger pair = bodies_merger(job->matter, i);
        in_body[pair.kept].shining += in_body[pair.absorbed].shining;
        for (uint32_t lot = in_body[pair.absorbed].newest_lot; lot_is_new(job->stars, lot);) {
            const uint32_t elder = job->stars->elder_lot[lot];
            link_new_lot(job->stars, &in_body[pair.kept], lot);
            lot = elder;
        }
        in_body[pair.absorbed] = (body_stars){.heir = pair.kept};
        job->stars->merger_roles[pair.kept] = KEPT;
        job->stars->merger_roles[pair.absorbed] = ABSORBED;
    }
}

static void move_to_heirs(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const lots_job *job = context;
    const stars *stars = job->stars;
    const slot_range lots = lots_of_task(stars, task);
    const uint8_t *roles = stars->merger_roles;
    uint32_t *body = stars->lots.body;
    for (uint32_t first = lots.begin; first < lots.end; first += LOTS_PER_RUN) {
        /* Listed without a branch, since they come at random. */
        const uint32_t end = min_u32(first + LOTS_PER_RUN, lots.end);
        uint32_t merged[LOTS_PER_RUN] = {0}, count = 0;
        for (uint32_t index = first; index < end; index++) {
            merged[count] = index;
            count += roles[body[index]] != NOT_MERGED;
        }
        memset(&stars->lots.slide[first], 0, (end - first) * sizeof(slide));
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t index = merged[i], member = body[index];
            stars->lots.slide[index] = body_record_of(job->matter, member)->slide;
            if (roles[member] == ABSORBED) body[index] = stars->in_body[member].heir;
        }
    }
}

void lots_follow_mergers(stars *stars, const matter *matter, uint32_t tick, const workers *workers)
{
    const uint32_t mergers = bodies_merger_count(matter);
    if (mergers == 0 || stars->totals.lots == 0) return;
    lots_job job = {stars, matter};
    workers_run(workers, (mergers + MERGERS_PER_TASK - 1) / MERGERS_PER_TASK, name_heirs, &job);
    workers_run(workers, stars->settings.cloud_side, move_to_heirs, &job);
    memset(stars->merger_roles, NOT_MERGED, bodies_count(matter).members);
    stars->totals.merger_tick = tick;
}

static void take_census(stars *stars, worker_task *count, const matter *matter,
                        const workers *workers)
{
    workers_run(workers, stars->settings.cloud_side, count, &(lots_job){stars, matter});
    stars->census = (stars_census){0};
    for (uint32_t task = 0; task < stars->settings.cloud_side; task++)
        census_add(&stars->census, &stars->tallies[task].census);
}

static void drop_and_count(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const lots_job *job = context;
    stars *stars = job->stars;
    const slot_range lots = lots_of_task(stars, task);
    stars_census census = {0};
    for (uint32_t index = lots.begin; index < lots.end; index++) {
        if (stars->lots.count[index] == 0) continue;
        if (body_slot(job->matter, stars->lots.body[index]) == VACANT)
            clear_lot(stars, index);
        else
            count_lot(stars, index, &census);
    }
    stars->tallies[task].census = census;
}

void stars_drop_gone(stars *stars, const matter *matter, const workers *workers)
{
    if (stars->census.lots > 0) take_census(stars, drop_and_count, matter, workers);
}

static void clear_and_count(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    stars *stars = ((const lots_job *)context)->stars;
    const slot_range members = share_of(stars->member_capacity, task, stars->settings.cloud_side);
    for (uint32_t member = members.begin; member < members.end; member++)
        stars->in_body[member] = (body_stars){.newest_lot = NO_LOT};

    const slot_range lots = lots_of_task(stars, task);
    stars_census census = {0};
    for (uint32_t index = lots.begin; index < lots.end; index++) count_lot(stars, index, &census);
    stars->tallies[task].census = census;
}

void lots_recount(stars *stars, uint32_t tick, const workers *workers)
{
    take_census(stars, clear_and_count, NULL, workers);
    const uint32_t lots = stars->totals.lots;
    for (uint32_t index = 0; index < lots; index++) {
        prefetch_item(stars->in_body, stars->lots.body[min_u32(index + CHECK_LOOKAHEAD, lots - 1)]);
        host_of(stars, index)->shining += shining_in_lot(stars, index);
    }

    const uint32_t surveyed = tick - tick % stars->settings.survey_ticks;
    uint32_t first = lots;
    while (first > 0 && stars->lots.born_tick[first - 1] > surveyed) first--;
    stars->first_new_lot = first;
    for (uint32_t index = first; index < lots; index++)
        if (stars->lots.count[index] > 0) link_new_lot(stars, host_of(stars, index), index);
}
