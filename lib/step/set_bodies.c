/* A host's own bodies and wells, in place of the universe's. */
#include "config/number_text.h"
#include "core/math/colour.h"
#include "core/math/float_mode.h"
#include "step/universe.h"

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

static inline bpt_status check_motion(item of, double ring, double tube, double v_ring,
                                      double v_tube)
{
    TRY(check_within(of, "ring", ring, -DBL_MAX, DBL_MAX));
    TRY(check_within(of, "tube", tube, -DBL_MAX, DBL_MAX));
    TRY(check_within(of, "v_ring", v_ring, -DBL_MAX, DBL_MAX));
    return check_within(of, "v_tube", v_tube, -DBL_MAX, DBL_MAX);
}

static bpt_status check_body(const bpt_body *body, item of)
{
    TRY(check_motion(of, body->ring, body->tube, body->v_ring, body->v_tube));
    TRY(check_within(of, "mass", body->mass, BPT_MIN_MASS, BPT_MAX_MASS));
    TRY(check_within(of, "metals", body->metals, 0, 1));
    TRY(check_within(of, "spin", body->spin, -MOST_SPIN, MOST_SPIN));
    TRY(check_within(of, "red", body->red, 0, 1));
    TRY(check_within(of, "green", body->green, 0, 1));
    return check_within(of, "blue", body->blue, 0, 1);
}

static bpt_status check_well(const bpt_well *well, item of)
{
    TRY(check_motion(of, well->ring, well->tube, well->v_ring, well->v_tube));
    TRY(check_within(of, "mass", well->mass, BPT_MIN_MASS, BPT_MAX_MASS));
    return check_within(of, "store", well->store, 0, BPT_MAX_MASS);
}

static bpt_status check_supply(const bpt_universe *universe, const char *kind, size_t count,
                               uint32_t limit)
{
    if (count > limit)
        return FAIL(BPT_ERROR_LIMIT, "a universe holds at most %" PRIu32 " %s, not %" PRIu64, limit,
                    kind, (uint64_t)count);
    if (universe_epoch(universe) != BPT_EPOCH_EXPANDING)
        return universe_refuse_in_epoch(
            universe, "bodies and wells can be set only from physical_nova until final_well");
    return BPT_OK;
}

static void settle_and_restart_ledger(bpt_universe *universe)
{
    matter_settle(&universe->matter, &universe->workers);
    const bpt_ledger held = universe_ledger(universe);
    matter_totals *totals = &universe->matter.totals;
    totals->initial = held.gas + held.stars + held.remnants + held.wells;
    totals->added = totals->radiated = totals->vacuum = 0;
}

static void add_body(matter *matter, const bpt_body *body)
{
    const place at = {angle_of(body->ring), angle_of(body->tube)};
    const double rgb[3] = {body->red, body->green, body->blue};
    matter_add_body(matter, (newcomer){at, body->v_ring, body->v_tube},
                    (body_record){.gas = body->mass,
                                  .metals = body->metals,
                                  .spin = body->spin,
                                  .colour = colour_pack(rgb)});
}

static void add_well(matter *matter, const bpt_well *well)
{
    const place at = {angle_of(well->ring), angle_of(well->tube)};
    matter_add_well(
        matter, (newcomer){at, well->v_ring, well->v_tube},
        (well_record){.mass = well->mass, .store = well->store, .awake = well->awake != 0});
}

bpt_status bpt_universe_set_bodies_sized(bpt_universe *universe, const bpt_body *bodies,
                                         size_t count, size_t body_size)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    TRY(check_supply(universe, "bodies", count, BPT_MAX_BODIES));
    TRY(RECORDS_CHECK(bodies, body_size, count));
    bpt_body body;
    for (size_t i = 0; i < count; i++) {
        RECORD_GET(bodies, body_size, i, &body);
        TRY(check_body(&body, (item){"body", i}));
    }

    matter *held = &universe->matter;
    TRY(matter_reserve(held, (uint32_t)count, 0, &universe->workers));
    TRY(stars_reserve(&universe->stars, (uint32_t)count, 0, &universe->workers));
    matter_clear(held, &held->bodies);
    stars_restart(&universe->stars);
    for (size_t i = 0; i < count; i++) {
        RECORD_GET(bodies, body_size, i, &body);
        add_body(held, &body);
    }
    settle_and_restart_ledger(universe);
    return BPT_OK;
}

bpt_status bpt_universe_set_wells_sized(bpt_universe *universe, const bpt_well *wells, size_t count,
                                        size_t well_size)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    TRY(check_supply(universe, "wells", count, BPT_MAX_WELLS));
    TRY(RECORDS_CHECK(wells, well_size, count));
    if (count > 0 && !universe->config.values.wells)
        return FAIL(BPT_ERROR_STATE, "wells cannot be set while the parameter wells is false");
    bpt_well well;
    for (size_t i = 0; i < count; i++) {
        RECORD_GET(wells, well_size, i, &well);
        TRY(check_well(&well, (item){"well", i}));
    }

    matter *held = &universe->matter;
    TRY(matter_reserve(held, 0, (uint32_t)count, &universe->workers));
    matter_clear(held, &held->wells);
    for (size_t i = 0; i < count; i++) {
        RECORD_GET(wells, well_size, i, &well);
        add_well(held, &well);
    }
    settle_and_restart_ledger(universe);
    return BPT_OK;
}
