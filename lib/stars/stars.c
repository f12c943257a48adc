/* The stars' memory and their state. */
#include "stars/stars.h"

#include "core/math/exact.h"
#include "core/status.h"
#include "stars/form.h"
#include "stars/imf.h"
#include "stars/law_range.h"
#include "stars/light.h"
#include "stars/lives.h"
#include "stars/lots.h"

#include <string.h>

/* Room taken at creation, so that a usual life takes no more. */
static const double LOTS_PER_DRAWN_STAR = 1.4;
static const double CHANGES_PER_DRAWN_STAR = 0.15;

static const uint64_t MOST_LOTS = UINT64_C(1) << 31;
/* Far above any real sum, and far below overflow. */
static const double MOST_SUNS = 1e100;

typedef struct room {
    uint64_t lots, changes, members;
} room;

static void lay_out_fixed(void *owner, arena *arena)
{
    stars *stars = owner;
    CARVE(arena, stars->pending_suns, stars->settings.clouds);
    CARVE(arena, stars->draws, stars->settings.clouds);
    CARVE(arena, stars->light, 1);
}

static void lay_out_lots(void *owner, arena *arena)
{
    stars *stars = owner;
    CARVE(arena, stars->lots, stars->lot_capacity);
    CARVE(arena, stars->next_lot, stars->lot_capacity);
}

/* Each supernova comes off the heap, so there are never more of them. */
static void lay_out_changes(void *owner, arena *arena)
{
    stars *stars = owner;
    CARVE(arena, stars->changes, stars->change_capacity);
    CARVE(arena, stars->supernovae, stars->change_capacity);
}

static void lay_out_members(void *owner, arena *arena)
{
    stars *stars = owner;
    CARVE(arena, stars->first_lot, stars->member_capacity);
}

/* A quarter more at the least, so that copying costs little over a life. */
static uint32_t grown(uint32_t capacity, uint64_t needed)
{
    return max_u32((uint32_t)needed, capacity + capacity / 4);
}

/* The old array is NULL at creation, which memcpy does not allow even for no bytes. */
#define CARRY_OVER(to, from, count)                                                                \
    ((count) ? memcpy(to, from, (size_t)(count) * sizeof *(to)) : (void *)(to))

static bpt_status grow_lots(stars *stars, uint64_t needed, const bpt_host *host)
{
    struct stars next = *stars;
    next.lot_capacity = grown(stars->lot_capacity, needed);
    TRY(arena_build(host, lay_out_lots, &next, "lots of stars", &next.lot_block));
    CARRY_OVER(next.lots, stars->lots, stars->totals.lots);
    CARRY_OVER(next.next_lot, stars->next_lot, stars->totals.lots);
    memory_release(host, stars->lot_block);
    *stars = next;
    return BPT_OK;
}

static bpt_status grow_changes(stars *stars, uint64_t needed, const bpt_host *host)
{
    struct stars next = *stars;
    next.change_capacity = grown(stars->change_capacity, needed);
    TRY(arena_build(host, lay_out_changes, &next, "the stars' schedule", &next.change_block));
    CARRY_OVER(next.changes, stars->changes, stars->change_count);
    memory_release(host, stars->change_block);
    *stars = next;
    return BPT_OK;
}

static void clear_chains(stars *stars, uint32_t first_member)
{
    for (uint32_t member = first_member; member < stars->member_capacity; member++)
        stars->first_lot[member] = NO_LOT;
}

static bpt_status grow_members(stars *stars, uint64_t needed, const bpt_host *host)
{
    struct stars next = *stars;
    next.member_capacity = grown(stars->member_capacity, needed);
    TRY(arena_build(host, lay_out_members, &next, "each body's lots", &next.member_block));
    CARRY_OVER(next.first_lot, stars->first_lot, stars->member_capacity);
    clear_chains(&next, stars->member_capacity);
    memory_release(host, stars->member_block);
    *stars = next;
    return BPT_OK;
}

static bpt_status make_room(stars *stars, room room, const bpt_host *host)
{
    if (room.lots > MOST_LOTS || room.changes > MOST_LOTS)
        return FAIL(BPT_ERROR_LIMIT, "a universe holds at most 2^31 lots of stars");
    if (room.lots > stars->lot_capacity) TRY(grow_lots(stars, room.lots, host));
    if (room.changes > stars->change_capacity) TRY(grow_changes(stars, room.changes, host));
    if (room.members > stars->member_capacity) TRY(grow_members(stars, room.members, host));
    return BPT_OK;
}

static room usual_room(const stars_settings *settings)
{
    const double field_mass = settings->clouds * settings->cloud_area;
    const double draws = 2.0 * form_most_draws(settings, 0, field_mass);
    return (room){(uint64_t)(LOTS_PER_DRAWN_STAR * settings->drawn_stars + draws),
                  (uint64_t)(CHANGES_PER_DRAWN_STAR * settings->drawn_stars + draws),
                  settings->bodies};
}

uint64_t stars_bytes(const stars_settings *settings)
{
    const room room = usual_room(settings);
    stars sized = {.settings = *settings,
                   .lot_capacity = (uint32_t)min_f64((double)room.lots, UINT32_MAX),
                   .change_capacity = (uint32_t)min_f64((double)room.changes, UINT32_MAX),
                   .member_capacity = settings->bodies};
    return arena_measure(lay_out_fixed, &sized) + arena_measure(lay_out_lots, &sized) +
           arena_measure(lay_out_changes, &sized) + arena_measure(lay_out_members, &sized);
}

bpt_status stars_create(stars *stars, const stars_settings *settings, const workers *workers)
{
    *stars = (struct stars){.settings = *settings, .gate = form_gate(settings)};
    TRY(make_room(stars, usual_room(settings), &workers->host));
    TRY(arena_build(&workers->host, lay_out_fixed, stars, "the clouds' stars", &stars->block));
    light_tabulate(stars->light);
    return BPT_OK;
}

void stars_destroy(stars *stars, const workers *workers)
{
    memory_release(&workers->host, stars->block);
    memory_release(&workers->host, stars->lot_block);
    memory_release(&workers->host, stars->change_block);
    memory_release(&workers->host, stars->member_block);
    *stars = (struct stars){0};
}

bpt_status stars_reserve(stars *stars, uint32_t body_members, double total_mass,
                         const workers *workers)
{
    const uint64_t draws = form_most_draws(&stars->settings, stars->draws_owed, total_mass);
    return make_room(stars,
                     (room){stars->totals.lots + draws, stars->change_count + draws, body_members},
                     &workers->host);
}

static void forget_lots(stars *stars)
{
    stars->census = (stars_census){0};
    stars->change_count = 0;
    stars->supernova_count = 0;
    clear_chains(stars, 0);
}

void stars_restart(stars *stars)
{
    forget_lots(stars);
    stars->totals.lots = 0;
    stars->totals.background_metals = 0;
    stars->draws_owed = 0;
    memset(stars->pending_suns, 0, stars->settings.clouds * sizeof *stars->pending_suns);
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
};

static const state_field LOT_FIELDS[] = {
    FIELD(lot, cells), FIELD(lot, birth_suns), FIELD(lot, metals),
    FIELD(lot, count), FIELD(lot, member),     FIELD(lot, born_tick),
    FIELD(lot, kind),  FIELD(lot, metal_free), FIELD(lot, mass_bin),
};

void stars_walk(stars *stars, state_walk *walk)
{
    STATE_RECORD(walk, "totals", stars->totals, TOTALS_FIELDS);
    STATE_ARRAY(walk, "pending", stars->pending_suns, stars->settings.clouds);
    STATE_RECORDS(walk, "lots", stars->lots, stars->totals.lots, LOT_FIELDS);
}

static bool lot_is_sound(const lot *lot, const stars_settings *settings, const matter *matter)
{
    const double total_mass = matter_total_mass(matter);
    const bool has_body =
        lot->member < bodies_count(matter).members && body_slot(matter, lot->member) != VACANT;
    return is_within(lot->cells, 0, 2 * total_mass) && is_within(lot->metals, 0, 1) &&
           is_within(lot->birth_suns, (float)LIGHTEST_STAR_SUNS, HEAVIEST_STAR_SUNS) &&
           lot->kind < BPT_KIND_COUNT && lot->metal_free <= 1 &&
           lot->born_tick <= settings->final_tick && (lot->count == 0 || has_body);
}

typedef struct views {
    const stars *stars;
    const matter *matter;
} views;

static bool lots_are_sound(const void *context, size_t begin, size_t end)
{
    const views *view = context;
    const lot *lots = view->stars->lots;
    for (size_t index = begin; index < end; index++) {
        const size_t ahead = index + CHECK_LOOKAHEAD;
        if (ahead < end) body_prefetch_slot(view->matter, lots[ahead].member);
        if (!lot_is_sound(&lots[index], &view->stars->settings, view->matter)) return false;
    }
    return true;
}

bpt_status stars_check(const stars *view, const matter *matter_view, const workers *workers)
{
    const stars_totals *totals = &view->totals;
    if (!is_within(totals->suns_formed, 0, MOST_SUNS) ||
        !is_within(totals->metal_free_suns_formed, 0, MOST_SUNS) ||
        !is_within(totals->background_metals, 0, 1) || totals->lots > MOST_LOTS)
        return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot's totals of stars are out of range");
    for (uint32_t cloud = 0; cloud < view->settings.clouds; cloud++)
        if (!is_within(view->pending_suns[cloud], -MOST_SUNS, MOST_SUNS))
            return FAIL(BPT_ERROR_SNAPSHOT, "the pending gas of cloud %u is out of range", cloud);
    if (!state_all_sound(workers, totals->lots, lots_are_sound, &(views){view, matter_view}))
        return FAIL(BPT_ERROR_SNAPSHOT, "a lot of the snapshot's stars is not valid");
    return BPT_OK;
}

bpt_status stars_fit(stars *stars, const struct stars *view, const matter *matter_view,
                     const workers *workers)
{
    room room = {.lots = view->totals.lots, .members = bodies_count(matter_view).members};
    for (uint32_t index = 0; index < view->totals.lots; index++)
        room.changes += lot_change_tick(&view->settings, &view->lots[index]) != NEVER;
    return make_room(stars, room, &workers->host);
}

void stars_restored(stars *stars)
{
    forget_lots(stars);
    const lot *lots = stars->lots;
    for (uint32_t index = 0; index < stars->totals.lots; index++) {
        const uint32_t ahead = index + CHECK_LOOKAHEAD;
        if (ahead < stars->totals.lots && lots[ahead].count > 0)
            __builtin_prefetch(&stars->first_lot[lots[ahead].member], 1);
        if (lots[index].count > 0) lot_enter(stars, index);
    }
    stars->draws_owed = form_draws_owed(stars);
}
