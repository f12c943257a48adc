/* Rows as bodies and as wells. A field that still holds what was read leaves the exact state behind
 * it alone, so reading and writing back rounds nothing. */
#include "step/edit/rows.h"

#include "config/number_text.h"
#include "core/math/colour.h"

#include <inttypes.h>

/* Mergers add spins up, and the sum must stay a float. */
static const double MOST_SPIN = 1e28;

/* One of the host's items, for messages. */
typedef struct item {
    const char *kind;
    uint64_t index;
} item;

static bpt_status refuse_value(item of, const char *field, double value, double least, double most)
{
    const numeral given = numeral_of(value);
    if (most == DBL_MAX)
        return FAIL(BPT_ERROR_ARGUMENT, "%s %" PRIu64 ": %s must be finite, not %s", of.kind,
                    of.index, field, given.text);
    const numeral low = numeral_of(least);
    const numeral high = numeral_of(most);
    return FAIL(BPT_ERROR_ARGUMENT, "%s %" PRIu64 ": %s must be from %s to %s, not %s", of.kind,
                of.index, field, low.text, high.text, given.text);
}

static inline bpt_status check_within(item of, const char *field, double value, double least,
                                      double most)
{
    return value >= least && value <= most ? BPT_OK : refuse_value(of, field, value, least, most);
}

/* ---- Motion ---- */

static bpt_status check_motion(item of, const host_row *row)
{
    TRY(check_within(of, "ring", row->body.ring, -DBL_MAX, DBL_MAX));
    TRY(check_within(of, "tube", row->body.tube, -DBL_MAX, DBL_MAX));
    TRY(check_within(of, "v_ring", row->body.v_ring, -DBL_MAX, DBL_MAX));
    return check_within(of, "v_tube", row->body.v_tube, -DBL_MAX, DBL_MAX);
}

static newcomer motion_of(const host_row *row)
{
    return (newcomer){
        {angle_of(row->body.ring), angle_of(row->body.tube)}, row->body.v_ring, row->body.v_tube};
}

static bool motion_differs(const bpt_universe *universe, const host_row *row, uint32_t slot,
                           place at, velocity_reader *read_velocities)
{
    const newcomer given = motion_of(row);
    if (given.at.ring != at.ring || given.at.tube != at.tube) return true;
    float v_ring[MAX_LANES], v_tube[MAX_LANES];
    read_velocities(&universe->matter, (slot_range){slot, slot + 1}, v_ring, v_tube,
                    &universe->workers);
    return given.v_ring != v_ring[0] || given.v_tube != v_tube[0];
}

/* ---- Bodies ---- */

/* The record that a row asks for, given the one that stands. */
static body_record edited_body(const bpt_universe *universe, const bpt_body *body,
                               body_record record)
{
    const double background = universe->stars.totals.background_metals;
    if (body->mass != record.gas + record.locked)
        record.gas = body->mass - record.locked;
    else
        record.gas = body->gas;
    if (body->metals != (float)min_f64(record.metals + background, 1))
        record.metals = (float)max_f64(body->metals - background, 0);
    record.spin = body->spin;
    record.colour = colour_pack((const double[]){body->red, body->green, body->blue});
    return record;
}

/* Amounts that stand are not checked: a body may have given all its gas away. */
static bpt_status check_amounts(item of, const bpt_body *body, const body_record *record)
{
    if (!record || body->mass != record->gas + record->locked) {
        TRY(check_within(of, "mass", body->mass, BPT_MIN_MASS, BPT_MAX_MASS));
        if (record)
            TRY(check_within(of, "mass, which includes its stars,", body->mass, record->locked,
                             BPT_MAX_MASS));
    } else if (body->gas != record->gas) {
        TRY(check_within(of, "gas", body->gas, record->locked > 0 ? 0 : BPT_MIN_MASS,
                         BPT_MAX_MASS));
    }
    if (record && body->spin == record->spin) return BPT_OK;
    return check_within(of, "spin", body->spin, -MOST_SPIN, MOST_SPIN);
}

static bpt_status check_body(const bpt_universe *universe, const host_row *row, size_t index,
                             uint32_t slot, bool *changes)
{
    const matter *matter = &universe->matter;
    const body_record *old = slot == VACANT ? NULL : body_record_in(matter, slot);
    const bpt_body *body = &row->body;
    const item of = {"body", index};
    TRY(check_motion(of, row));
    TRY(check_amounts(of, body, old));
    TRY(check_within(of, "metals", body->metals, 0, 1));
    TRY(check_within(of, "red", body->red, 0, 1));
    TRY(check_within(of, "green", body->green, 0, 1));
    TRY(check_within(of, "blue", body->blue, 0, 1));
    *changes = true;
    if (!old) return BPT_OK;

    const body_record next = edited_body(universe, body, *old);
    *changes = next.gas != old->gas || next.metals != old->metals || next.spin != old->spin ||
               next.colour != old->colour ||
               motion_differs(universe, row, slot, body_place(matter, slot), bodies_velocities);
    return BPT_OK;
}

static bpt_status reserve_bodies(bpt_universe *universe, uint32_t members)
{
    TRY(matter_reserve(&universe->matter, members, 0, &universe->workers));
    return stars_reserve(&universe->stars, members, 0, &universe->workers);
}

static double write_body(bpt_universe *universe, const host_row *row, uint32_t slot)
{
    matter *matter = &universe->matter;
    if (slot == VACANT) {
        const body_record record = edited_body(universe, &row->body, (body_record){0});
        matter_add_body(matter, motion_of(row), record);
        return record.gas;
    }
    if (motion_differs(universe, row, slot, body_place(matter, slot), bodies_velocities))
        matter_relaunch_body(matter, slot, motion_of(row));
    body_record *record = body_edit(matter, slot);
    const double gas = record->gas;
    *record = edited_body(universe, &row->body, *record);
    matter_refresh_body(matter, slot);
    return record->gas - gas;
}

static double remove_bodies(bpt_universe *universe, const uint32_t *slots, uint32_t count)
{
    matter *matter = &universe->matter;
    double mass = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = slots[i];
        mass += body_record_in(matter, slot)->gas + body_record_in(matter, slot)->locked;
        body_remove(matter, slot);
    }
    stars_drop_gone(&universe->stars, matter, &universe->workers);
    return -mass;
}

static void clear_bodies(bpt_universe *universe)
{
    matter_clear_bodies(&universe->matter);
    stars_restart(&universe->stars, &universe->workers);
    galaxies_forget_stars(&universe->galaxies);
}

const row_kind BODY_ROWS = {
    .one = "body",
    .many = "bodies",
    .limit = BPT_MAX_BODIES,
    .row_size = sizeof(bpt_body),
    .count = bodies_count,
    .find = body_find,
    .view = bodies_view,
    .check = check_body,
    .reserve = reserve_bodies,
    .write = write_body,
    .remove = remove_bodies,
    .clear = clear_bodies,
};

/* ---- Wells ---- */

static bpt_status check_well(const bpt_universe *universe, const host_row *row, size_t index,
                             uint32_t slot, bool *changes)
{
    const matter *matter = &universe->matter;
    const well_record *old = slot == VACANT ? NULL : well_record_in(matter, slot);
    const bpt_well *well = &row->well;
    const item of = {"well", index};
    if (!universe->config.values.wells)
        return FAIL(BPT_ERROR_STATE, "wells cannot be set while the parameter wells is false");
    TRY(check_motion(of, row));
    if (!old || well->mass != old->mass)
        TRY(check_within(of, "mass", well->mass, BPT_MIN_MASS, BPT_MAX_MASS));
    if (!old || well->store != old->store)
        TRY(check_within(of, "store", well->store, 0, BPT_MAX_MASS));
    if (old && old->awake && !well->awake)
        return FAIL(BPT_ERROR_ARGUMENT,
                    "well %" PRIu64 ": awake must stay 1, since a woken well never sleeps again",
                    of.index);
    *changes = !old || well->mass != old->mass || well->store != old->store ||
               (well->awake != 0) != old->awake ||
               motion_differs(universe, row, slot, well_place(matter, slot), wells_velocities);
    return BPT_OK;
}

static bpt_status reserve_wells(bpt_universe *universe, uint32_t members)
{
    TRY(matter_reserve(&universe->matter, 0, members, &universe->workers));
    return galaxies_reserve(&universe->galaxies, members, &universe->workers);
}

static double write_well(bpt_universe *universe, const host_row *row, uint32_t slot)
{
    matter *matter = &universe->matter;
    const bpt_well *well = &row->well;
    if (slot == VACANT) {
        matter_add_well(
            matter, motion_of(row),
            (well_record){.mass = well->mass, .store = well->store, .awake = well->awake != 0});
        return well->mass + well->store;
    }
    if (motion_differs(universe, row, slot, well_place(matter, slot), wells_velocities))
        matter_relaunch_well(matter, slot, motion_of(row));
    well_record *record = well_edit(matter, slot);
    const double added = (well->mass - record->mass) + (well->store - record->store);
    record->mass = well->mass;
    record->store = well->store;
    record->awake = well->awake != 0;
    matter_refresh_well(matter, slot);
    return added;
}

static double remove_wells(bpt_universe *universe, const uint32_t *slots, uint32_t count)
{
    matter *matter = &universe->matter;
    double mass = 0;
    for (uint32_t i = 0; i < count; i++) {
        mass += well_record_in(matter, slots[i])->mass + well_record_in(matter, slots[i])->store;
        well_remove(matter, slots[i]);
    }
    return -mass;
}

static void clear_wells(bpt_universe *universe)
{
    matter_clear_wells(&universe->matter);
    galaxies_forget(&universe->galaxies);
}

const row_kind WELL_ROWS = {
    .one = "well",
    .many = "wells",
    .limit = BPT_MAX_WELLS,
    .row_size = sizeof(bpt_well),
    .count = wells_count,
    .find = well_find,
    .view = wells_view,
    .check = check_well,
    .reserve = reserve_wells,
    .write = write_well,
    .remove = remove_wells,
    .clear = clear_wells,
};
