/* Sharing a budget among all the trails: they are counted once, and then drawn. */
#include "scene/galaxies/trails/trails.h"

#include "core/math/exact.h"
#include "scene/galaxies/trails/jets.h"
#include "scene/galaxies/trails/streams.h"
#include "scene/galaxies/trails/tails.h"

/* Counts are rounded up, and the streams' is a guess. */
static const double BUDGET_USED = 0.9;

/* Jets are few and are not to be starved, so they have the first claim on this share. */
static const double JET_BUDGET = 0.5;

typedef void trail_drawer(trail_pen *pen);

static void draw_tails_and_streams(trail_pen *pen)
{
    draw_tails(pen);
    draw_streams(pen);
}

static void draw_all(const shown_galaxy *galaxies, uint32_t count, trail_drawer *draw,
                     trail_pen *pen)
{
    for (pen->galaxy = galaxies; pen->galaxy < galaxies + count; pen->galaxy++) {
        /* A galaxy's claim must be gone before it is left out, or the others' trails would jump. */
        const sight *sight = &pen->galaxy->sight;
        const double cells_beyond = sight_beyond_view(sight) * sight->unit / pen->moment->cell;
        pen->claim = pen->galaxy->detail *
                     (1 - smooth_progress(cells_beyond, 0.4 * TRAIL_REACH, 0.95 * TRAIL_REACH));
        if (pen->claim == 0) continue;
        draw(pen);
    }
}

/* Returns about how many points it drew. */
static double draw_within(const shown_galaxy *galaxies, uint32_t count, trail_drawer *draw,
                          double budget, trail_pen pen)
{
    draw_all(galaxies, count, draw, &pen);
    const double points = min_f64(pen.wanted, budget);
    if (!(points > 0)) return 0;
    pen.thrift = points / pen.wanted;
    draw_all(galaxies, count, draw, &pen);
    return points;
}

void draw_trails(const galaxy_catalog *catalog, const moment *moment, const shown_galaxy *galaxies,
                 uint32_t count, double budget, point_sink *sink)
{
    const trail_pen pen = {.catalog = catalog,
                           .moment = moment,
                           .exposure = galaxy_exposure(moment),
                           .most = sink->count + (uint32_t)budget,
                           .sink = sink};
    const double jets = draw_within(galaxies, count, draw_jets, JET_BUDGET * budget, pen);
    draw_within(galaxies, count, draw_tails_and_streams, BUDGET_USED * budget - jets, pen);
}
