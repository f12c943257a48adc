/* Universes that hold a few chosen bodies. */
#include "support/placing.h"

#include <stdio.h>

bpt_universe *universe_holding(const char *settings, const bpt_body *bodies, size_t count)
{
    char all[256];
    snprintf(all, sizeof all,
             "bodies=1 expansion=false cooling=false mergers=false stars=false wells=false "
             "feedback=false %s",
             settings);
    bpt_universe *universe = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, all);
    assert_ok(bpt_universe_set_bodies(universe, bodies, count));
    return universe;
}

bpt_body moved_by(const bpt_scale *scale, bpt_body body, double ring_cells, double tube_cells)
{
    const double turn = 2 * M_PI, tube_turns = tube_cells / (turn * scale->tube_radius);
    const double middle = turn * (body.tube + tube_turns / 2);
    const double axis = scale->ring_radius * (1 + scale->eccentricity * cos(middle));
    body.ring = fmod(body.ring + ring_cells / (turn * axis) + 1, 1);
    body.tube = fmod(body.tube + tube_turns + 1, 1);
    return body;
}
