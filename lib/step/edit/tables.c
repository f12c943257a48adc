/* A host's tables of bodies and wells: editing, removing and replacing.
 *
 * Each call first checks every row and allocates what it needs, so a failure changes nothing. */
#include "core/math/float_mode.h"
#include "step/edit/rows.h"
#include "step/ledger.h"

#include <inttypes.h>

/* With less than this share of its mass left, a ledger would hold little but rounding. */
static const double LEAST_SHARE_LEFT = 1e-6;

typedef struct table {
    const row_kind *kind;
    const void *rows;
    size_t count, row_size;
} table;

typedef enum fate { UNLISTED, UNCHANGED, CHANGED } fate;

/* What a table asks of the members that stand. */
typedef struct plan {
    uint32_t *fates; /* By slot. Then the list of the slots to vacate. */
    uint32_t listed, changed, newcomers;
} plan;

static host_row row_of(const table *table, size_t index)
{
    host_row row;
    record_copy(&row, table->kind->row_size, (const char *)table->rows + index * table->row_size,
                table->row_size);
    return row;
}

static bpt_status check_call(const bpt_universe *universe, const row_kind *kind, uint64_t count)
{
    if (count > kind->limit)
        return FAIL(BPT_ERROR_LIMIT, "a universe holds at most %" PRIu32 " %s, not %" PRIu64,
                    kind->limit, kind->many, count);
    if (universe_epoch(universe) != BPT_EPOCH_EXPANDING)
        return universe_refuse_in_epoch(
            universe, "bodies and wells can be set only from physical_nova until final_well");
    return BPT_OK;
}

static bpt_status check_table(const bpt_universe *universe, const table *table)
{
    TRY(check_call(universe, table->kind, table->count));
    return records_check(table->rows, table->count, table->row_size, table->kind->row_size,
                         table->kind->many);
}

static void restart_ledger(bpt_universe *universe)
{
    const bpt_ledger held = ledger_count(&universe->matter, &universe->stars);
    matter_totals *totals = &universe->matter.totals;
    totals->initial = held.gas + held.stars + held.remnants + held.wells;
    totals->added = totals->radiated = totals->vacuum = 0;
}

static void settle(bpt_universe *universe, double added)
{
    matter *matter = &universe->matter;
    const double before = matter_total_mass(matter);
    matter->totals.added += added;
    if (matter_total_mass(matter) < LEAST_SHARE_LEFT * before) restart_ledger(universe);
    matter_settle(matter, &universe->workers);
    galaxies_reconcile(universe_tracker(universe));
}

/* ---- Replacing ---- */

static bpt_status replace(bpt_universe *universe, const table *table)
{
    const row_kind *kind = table->kind;
    for (size_t i = 0; i < table->count; i++) {
        const host_row row = row_of(table, i);
        TRY(kind->check(universe, &row, i, VACANT, &(bool){0}));
    }
    TRY(kind->reserve(universe, (uint32_t)table->count));
    kind->clear(universe);
    for (size_t i = 0; i < table->count; i++) {
        const host_row row = row_of(table, i);
        kind->write(universe, &row, VACANT);
    }
    restart_ledger(universe);
    matter_settle(&universe->matter, &universe->workers);
    galaxies_reconcile(universe_tracker(universe));
    return BPT_OK;
}

/* Zeroed records have the id 0. So a lone 0 names a member only if it stands at that one's place.
 */
static bool has_ids(const matter *matter, const table *table)
{
    if (table->count == 0) return table->kind->count(matter).living == 0;
    size_t zeros = 0;
    host_row zero = {0};
    for (size_t i = 0; i < table->count; i++) {
        const host_row row = row_of(table, i);
        if (row.body.id == BPT_NO_ID) continue;
        if (row.body.id > 0) return true;
        zero = row;
        zeros++;
    }
    const uint32_t slot = table->kind->find(matter, 0);
    if (zeros != 1 || slot == VACANT) return false;
    const particle_view at = table->kind->view(matter);
    return zero.body.ring == angle_turns(at.ring[slot]) &&
           zero.body.tube == angle_turns(at.tube[slot]);
}

/* ---- Editing and removing ---- */

static bpt_status plan_create(const bpt_universe *universe, const row_kind *kind, plan *plan)
{
    const uint64_t slots = kind->count(&universe->matter).slots;
    void *block;
    TRY(memory_allocate(&universe->workers.host, (slots + 1) * sizeof(uint32_t), "an edit",
                        &block));
    *plan = (struct plan){.fates = block};
    return BPT_OK;
}

static bpt_status find_member(const matter *matter, const row_kind *kind, uint32_t id, size_t index,
                              uint32_t *slot)
{
    *slot = kind->find(matter, id);
    if (*slot != VACANT) return BPT_OK;
    return FAIL(BPT_ERROR_NOT_FOUND, "row %" PRIu64 ": no %s has the id %" PRIu32 " now",
                (uint64_t)index, kind->one, id);
}

static bpt_status plan_rows(const bpt_universe *universe, const table *table, plan *plan)
{
    for (size_t i = 0; i < table->count; i++) {
        const host_row row = row_of(table, i);
        uint32_t slot = VACANT;
        bool changes;
        if (row.body.id != BPT_NO_ID)
            TRY(find_member(&universe->matter, table->kind, row.body.id, i, &slot));
        if (slot != VACANT && plan->fates[slot] != UNLISTED)
            return FAIL(BPT_ERROR_ARGUMENT,
                        "row %" PRIu64 ": the id %" PRIu32 " comes twice; a new %s takes BPT_NO_ID",
                        (uint64_t)i, row.body.id, table->kind->one);
        TRY(table->kind->check(universe, &row, i, slot, &changes));
        if (slot == VACANT) {
            plan->newcomers++;
            continue;
        }
        plan->fates[slot] = changes ? CHANGED : UNCHANGED;
        plan->listed++;
        plan->changed += changes;
    }
    return BPT_OK;
}

/* Removes the members, of the first `slots`, that have one fate. It spoils the plan. */
static double remove_all(bpt_universe *universe, const row_kind *kind, plan *plan, uint32_t slots,
                         fate doomed)
{
    const uint32_t *member = kind->view(&universe->matter).member;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < slots; slot++)
        if (member[slot] != VACANT && plan->fates[slot] == doomed) plan->fates[count++] = slot;
    return kind->remove(universe, plan->fates, count);
}

static bpt_status apply_rows(bpt_universe *universe, const table *table, plan *plan,
                             bool remove_rest)
{
    const row_kind *kind = table->kind;
    const particle_counts before = kind->count(&universe->matter);
    TRY(plan_rows(universe, table, plan));
    const uint32_t kept = remove_rest ? plan->listed : before.living;
    if (plan->changed + plan->newcomers == 0 && kept == before.living) return BPT_OK;
    TRY(check_call(universe, kind, (uint64_t)kept + plan->newcomers));
    TRY(kind->reserve(universe, before.members + plan->newcomers));

    matter_synchronise(&universe->matter, &universe->workers);
    double added = 0;
    for (size_t i = 0; i < table->count; i++) {
        const host_row row = row_of(table, i);
        const uint32_t slot = kind->find(&universe->matter, row.body.id);
        if (slot == VACANT || plan->fates[slot] == CHANGED)
            added += kind->write(universe, &row, slot);
    }
    if (kept < before.living) added += remove_all(universe, kind, plan, before.slots, UNLISTED);
    settle(universe, added);
    return BPT_OK;
}

static bpt_status edit(bpt_universe *universe, const table *table, bool remove_rest)
{
    plan plan;
    TRY(plan_create(universe, table->kind, &plan));
    const bpt_status status = apply_rows(universe, table, &plan, remove_rest);
    memory_release(&universe->workers.host, plan.fates);
    return status;
}

static bpt_status apply_ids(bpt_universe *universe, const row_kind *kind, const uint32_t *ids,
                            size_t count, plan *plan)
{
    matter *matter = &universe->matter;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot;
        TRY(find_member(matter, kind, ids[i], i, &slot));
        plan->fates[slot] = CHANGED;
    }
    matter_synchronise(matter, &universe->workers);
    settle(universe, remove_all(universe, kind, plan, kind->count(matter).slots, CHANGED));
    return BPT_OK;
}

/* ---- The calls ---- */

static bpt_status set_table(bpt_universe *universe, table table)
{
    EXACT_FLOATS;
    TRY(check_table(universe, &table));
    return has_ids(&universe->matter, &table) ? edit(universe, &table, true)
                                              : replace(universe, &table);
}

static bpt_status edit_table(bpt_universe *universe, table table)
{
    EXACT_FLOATS;
    TRY(check_table(universe, &table));
    return edit(universe, &table, false);
}

static bpt_status remove_ids(bpt_universe *universe, const row_kind *kind, const uint32_t *ids,
                             size_t count)
{
    EXACT_FLOATS;
    TRY(check_call(universe, kind, count));
    if (count == 0) return BPT_OK;
    REQUIRE(ids);
    plan plan;
    TRY(plan_create(universe, kind, &plan));
    const bpt_status status = apply_ids(universe, kind, ids, count, &plan);
    memory_release(&universe->workers.host, plan.fates);
    return status;
}

bpt_status bpt_universe_set_bodies_sized(bpt_universe *universe, const bpt_body *bodies,
                                         size_t count, size_t body_size)
{
    REQUIRE_IDLE(universe);
    return set_table(universe, (table){&BODY_ROWS, bodies, count, body_size});
}

bpt_status bpt_universe_edit_bodies_sized(bpt_universe *universe, const bpt_body *bodies,
                                          size_t count, size_t body_size)
{
    REQUIRE_IDLE(universe);
    return edit_table(universe, (table){&BODY_ROWS, bodies, count, body_size});
}

bpt_status bpt_universe_remove_bodies(bpt_universe *universe, const uint32_t *ids, size_t count)
{
    REQUIRE_IDLE(universe);
    return remove_ids(universe, &BODY_ROWS, ids, count);
}

bpt_status bpt_universe_set_wells_sized(bpt_universe *universe, const bpt_well *wells, size_t count,
                                        size_t well_size)
{
    REQUIRE_IDLE(universe);
    return set_table(universe, (table){&WELL_ROWS, wells, count, well_size});
}

bpt_status bpt_universe_edit_wells_sized(bpt_universe *universe, const bpt_well *wells,
                                         size_t count, size_t well_size)
{
    REQUIRE_IDLE(universe);
    return edit_table(universe, (table){&WELL_ROWS, wells, count, well_size});
}

bpt_status bpt_universe_remove_wells(bpt_universe *universe, const uint32_t *ids, size_t count)
{
    REQUIRE_IDLE(universe);
    return remove_ids(universe, &WELL_ROWS, ids, count);
}
