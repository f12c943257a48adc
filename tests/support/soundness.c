/* What must hold of any universe, however odd its config or its contents. */
#include "support/soundness.h"

#include "step/state.h"
#include "support/testing.h"
#include "support/universes.h"

static void assert_contents_are_finite(const bpt_universe *universe)
{
    const double light = scale_of(universe).light_speed * (1 + 1e-5);
    size_t count;
    bpt_body *bodies = bodies_of(universe, &count);
    for (const bpt_body *body = bodies; body < bodies + count; body++) {
        assert_between(hypot(body->v_ring, body->v_tube), 0, light);
        assert_between(body->gas, 0, body->mass);
        assert_true(isfinite(body->mass + body->spin + body->metals));
    }
    free(bodies);
    bpt_well *wells = wells_of(universe, &count);
    for (const bpt_well *well = wells; well < wells + count; well++) {
        assert_between(hypot(well->v_ring, well->v_tube), 0, light);
        assert_true(isfinite(well->mass + well->store + well->eddington));
    }
    free(wells);
}

void assert_runs_soundly(bpt_universe *universe)
{
    const uint32_t slice = 23 + scale_of(universe).life_ticks / 16;
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_PHYSICAL_NOVA));
    for (uint32_t ticks = 1; bpt_universe_epoch(universe) != BPT_EPOCH_DISSIPATED; ticks = slice) {
        assert_ok(bpt_universe_step(universe, ticks));
        assert_contents_are_finite(universe);
        assert_near(ledger_gap(universe), 0, 1e-9);
        assert_ok(universe_check(universe, &universe->workers));
    }
}
