/* The stars' memory and their state. */
#include "stars/stars.h"

#include "core/math/exact.h"
#include "core/status.h"
#include "stars/imf.h"
#include "stars/law_range.h"

#include <string.h>

/* Room allocated at creation, so that a usual life allocates no more. */
static const double LOTS_PER_DRAWN_STAR = 1.25;
/* Where a few bodies pass the gate alone, all gas turns to stars, and what they return does too. */
static const double LOTS_PER_DRAWN_STAR_UNGATED = 2.9;

static const uint64_t MOST_LOTS = UINT64_C(1) << 31;
/* Far above any real sum, and far below overflow. */
static const double MOST_SUNS = 1e100;

enum { GROWTH_SHARE = 32 }; /* Of the members. */

typedef struct room {
    uint64_t lots, members;
} room;

/* Runs `action` on the name of each of the lots' columns of numbers. */
#define EACH_LOT_COLUMN(action)                                                                    \
    action(cells);                                                                                 \
    action(birth_suns);                                                                            \
    action(metals);                                                                                \
    action(count);                                                                                 \
    action(body);                                                                                  \
    action(born_tick);                                                                             \
    action(kind);                                                                                  \
    action(metal_free)

static void lay_out_fixed(void *owner, arena *arena)
{
    stars *stars = owner;
    const uint32_t clouds = stars_clouds(&stars->settings);
    CARVE(arena, stars->pending_suns, clouds);
    CARVE(arena, stars->pending_metals, clouds);
    CARVE(arena, stars->draws, clouds);
    CARVE(arena, stars->tallies, stars->settings.cloud_side);
    CARVE(arena, stars->light, 1);
}

static void lay_out_lots(void *owner, arena *arena)
{
    stars *stars = owner;
#define CARVE_COLUMN(name) CARVE(arena, stars->lots.name, stars->lot_capacity)
    EACH_LOT_COLUMN(CARVE_COLUMN);
    CARVE(arena, stars->lots.slide, stars->lot_capacity);
    CARVE(arena, stars->elder_lot, stars->lot_capacity);
    CARVE(arena, stars->change_tick, stars->lot_capacity);
    CARVE(arena, stars->block_change, stars->lot_capacity / LOTS_PER_BLOCK + 1);
    CARVE(arena, stars->changing, stars->lot_capacity);
    CARVE(arena, stars->supernovae, stars->lot_capacity);
}

static void lay_out_members(void *owner, arena *arena)
{
    stars *stars = owner;
    CARVE(arena, stars->in_body, stars->member_capacity);
    CARVE(arena, stars->merger_roles, stars->member_capacity);
}

/* At least 1 / `step` more, so that copying costs little over a life. */
static uint32_t grown(uint32_t capacity, uint64_t needed, uint32_t step)
{
    return max_u32((uint32_t)needed, capacity + capacity / step);
}

/* The old array is NULL at creation, which memcpy does not allow even for no bytes. */
#define CARRY_OVER(to, from, items)                                                                \
    ((items) ? memcpy(to, from, (size_t)(items) * sizeof *(to)) : (void *)(to))

static bpt_status grow_lots(stars *stars, uint64_t needed, const bpt_host *host)
{
    struct stars next = *stars;
    const uint32_t lots = stars->totals.lots;
    next.lot_capacity = grown(stars->lot_capacity, needed, 4);
    TRY(arena_build(host, lay_out_lots, &next, "lots of stars", &next.lot_block));
#define CARRY_COLUMN(name) CARRY_OVER(next.lots.name, stars->lots.name, lots)
    EACH_LOT_COLUMN(CARRY_COLUMN);
    CARRY_COLUMN(slide);
    CARRY_OVER(next.elder_lot, stars->elder_lot, lots);
    CARRY_OVER(next.change_tick, stars->change_tick, lots);
    CARRY_OVER(next.block_change, stars->block_change,
               (lots + LOTS_PER_BLOCK - 1) / LOTS_PER_BLOCK);
    memory_release(host, stars->lot_block);
    *stars = next;
    return BPT_OK;
}

static bpt_status grow_members(stars *stars, uint64_t needed, const bpt_host *host)
{
    struct stars next = *stars;
    next.member_capacity = grown(stars->member_capacity, needed, GROWTH_SHARE);
    TRY(arena_build(host, lay_out_members, &next, "each body's stars", &next.member_block));
    CARRY_OVER(next.in_body, stars->in_body, stars->member_capacity);
    for (uint32_t member = stars->member_capacity; member < next.member_capacity; member++)
        next.in_body[member].newest_lot = NO_LOT;
    memory_release(host, stars->member_block);
    *stars = next;
    return BPT_OK;
}

static bpt_status make_room(stars *stars, room room, const bpt_host *host)
{
    if (room.lots > MOST_LOTS)
        return FAIL(BPT_ERROR_LIMIT, "a universe holds at most 2^31 lots of stars");
    if (room.lots > stars->lot_capacity) TRY(grow_lots(stars, room.lots, host));
    if (room.members > stars->member_capacity) TRY(grow_members(stars, room.members, host));
    return BPT_OK;
}

static room usual_room(const stars_settings *settings)
{
    const double field_mass = stars_clouds(settings) * settings->cloud_area;
    const double draws = gate_most_lots(settings, field_mass);
    const double few_bodies = 4 * field_mass / settings->bodies;
    const bool ungated = few_bodies * few_bodies * few_bodies > gate_of(settings, 1);
    const double gated = LOTS_PER_DRAWN_STAR * exact_sqrt(max_f64(settings->collapse_ease, 1));
    const double each =
        ungated ? LOTS_PER_DRAWN_STAR_UNGATED : min_f64(gated, LOTS_PER_DRAWN_STAR_UNGATED);
    const double lots = each * settings->drawn_stars;
    /* With some to spare, as matter has, so that a few newcomers copy nothing. */
    return (room){(uint64_t)(lots + draws), settings->bodies + settings->bodies / GROWTH_SHARE};
}

uint64_t stars_bytes(const stars_settings *settings)
{
    const room room = usual_room(settings);
    stars sized = {.settings = *settings,
                   .lot_capacity = (uint32_t)min_f64((double)room.lots, UINT32_MAX),
                   .member_capacity = (uint32_t)room.members};
    return arena_measure(lay_out_fixed, &sized) + arena_measure(lay_out_lots, &sized) +
           arena_measure(lay_out_members, &sized);
}

bpt_status stars_create(stars *stars, const stars_settings *settings, const workers *workers)
{
    *stars = (struct stars){.settings = *settings};
    TRY(make_room(stars, usual_room(settings), &workers->host));
    TRY(arena_build(&workers->host, lay_out_fixed, stars, "the clouds' stars", &stars->block));
    light_tabulate(stars->light);
    return BPT_OK;
}

void stars_destroy(stars *stars, const workers *workers)
{
    memory_release(&workers->host, stars->block);
    memory_release(&workers->host, stars->lot_block);
    memory_release(&workers->host, stars->member_block);
    *stars = (struct stars){0};
}

bpt_status stars_reserve(stars *stars, uint32_t body_members, double total_mass,
                         const workers *workers)
{
    const uint64_t lots =
        (uint64_t)stars->totals.lots + gate_most_lots(&stars->settings, total_mass);
    if (stars->totals.first_lot_id + lots >= BPT_NO_ID)
        return FAIL(BPT_ERROR_LIMIT, "the universe has used up the ids of its lots");
    return make_room(stars, (room){lots, body_members}, &workers->host);
}

void stars_restart(stars *stars, const workers *workers)
{
    const uint32_t clouds = stars_clouds(&stars->settings);
    stars->totals.first_lot_id += stars->totals.lots;
    stars->totals.lots = 0;
    stars->totals.background_metals = 0;
    memset(stars->pending_suns, 0, clouds * sizeof *stars->pending_suns);
    memset(stars->pending_metals, 0, clouds * sizeof *stars->pending_metals);
    stars_restored(stars, 0, workers);
}

static const state_field TOTALS_FIELDS[] = {
    FIELD(stars_totals, born),
    FIELD(stars_totals, metal_free_born),
    FIELD(stars_totals, supernovae),
    FIELD(stars_totals, planetary_nebulae),
    FIELD(stars_totals, suns_formed),
    FIELD(stars_totals, metal_free_suns_formed),
    FIELD(stars_totals, background_metals),
    FIELD(stars_totals, first_star_tick),
    FIELD(stars_totals, lots),
    FIELD(stars_totals, first_lot_id),
    FIELD(stars_totals, merger_tick),
};

static const state_field SLIDE_FIELDS[] = {FIELD(slide, ring), FIELD(slide, tube)};

void stars_walk(stars *stars, state_walk *walk)
{
    STATE_RECORD(walk, "totals", stars->totals, TOTALS_FIELDS);
    STATE_ARRAY(walk, "pending", stars->pending_suns, stars_clouds(&stars->settings));
    STATE_ARRAY(walk, "pending_metals", stars->pending_metals, stars_clouds(&stars->settings));
#define WALK_COLUMN(name) STATE_ARRAY(walk, "lots." #name, stars->lots.name, stars->totals.lots)
    EACH_LOT_COLUMN(WALK_COLUMN);
    STATE_RECORDS(walk, "lots.slide", stars->lots.slide, stars->totals.lots, SLIDE_FIELDS);
}

typedef struct views {
    const stars *stars;
    const matter *matter;
} views;

static bool lot_is_sound(lot lot, const stars_settings *settings, const matter *matter)
{
    return is_within(lot.cells, 0, 2 * matter_total_mass(matter)) && is_within(lot.metals, 0, 1) &&
           is_within(lot.birth_suns, (float)LIGHTEST_STAR_SUNS, HEAVIEST_STAR_SUNS) &&
           lot.kind < BPT_KIND_COUNT && lot.metal_free <= 1 &&
           lot.born_tick <= settings->final_tick && lot.body < bodies_count(matter).members &&
           (lot.count == 0 || body_slot(matter, lot.body) != VACANT);
}

static bool lots_are_sound(const void *context, size_t begin, size_t end)
{
    const views *view = context;
    for (size_t index = begin; index < end; index++) {
        const size_t ahead = index + CHECK_LOOKAHEAD;
        if (ahead < end) body_prefetch_slot(view->matter, view->stars->lots.body[ahead]);
        if (!lot_is_sound(lot_at(view->stars, (uint32_t)index), &view->stars->settings,
                          view->matter))
            return false;
    }
    return true;
}

bpt_status stars_check(const stars *view, const matter *matter_view, const workers *workers)
{
    const stars_totals *totals = &view->totals;
    if (!is_within(totals->suns_formed, 0, MOST_SUNS) ||
        !is_within(totals->metal_free_suns_formed, 0, MOST_SUNS) ||
        !is_within(totals->background_metals, 0, 1) || totals->lots > MOST_LOTS ||
        (uint64_t)totals->first_lot_id + totals->lots >= BPT_NO_ID)
        return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot's totals of stars are out of range");
    /* Such a universe may never run stars_form, which carries lots through mergers. */
    if (totals->lots > 0 && view->settings.drawn_stars == 0)
        return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot has stars, and its config allows none");
    for (uint32_t cloud = 0; cloud < stars_clouds(&view->settings); cloud++)
        if (!is_within(view->pending_suns[cloud], -MOST_SUNS, MOST_SUNS) ||
            !is_within(view->pending_metals[cloud], 0, 1))
            return FAIL(BPT_ERROR_SNAPSHOT, "the pending gas of cloud %u is out of range", cloud);
    if (!state_all_sound(workers, totals->lots, lots_are_sound, &(views){view, matter_view}))
        return FAIL(BPT_ERROR_SNAPSHOT, "a lot of the snapshot's stars is not valid");
    return BPT_OK;
}

bpt_status stars_fit(stars *stars, const struct stars *view, const matter *matter_view,
                     const workers *workers)
{
    return make_room(stars, (room){view->totals.lots, bodies_count(matter_view).members},
                     &workers->host);
}

void stars_restored(stars *stars, uint32_t tick, const workers *workers)
{
    stars->supernova_count = 0;
    lots_recount(stars, tick, workers);
    lots_reschedule(stars, workers);
}
