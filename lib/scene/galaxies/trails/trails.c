/* Sharing a budget among all the trails: they are counted once, and then drawn. */
#include "scene/galaxies/trails/trails.h"

#include "core/math/exact.h"
#include "scene/galaxies/trails/jets.h"
#include "scene/galaxies/trails/streams.h"
#include "scene/galaxies/trails/tails.h"

static void draw_all(const shown_galaxy *galaxies, uint32_t count, trail_pen *pen)
{
    for (pen->galaxy = galaxies; pen->galaxy < galaxies + count; pen->galaxy++) {
        if (pen->galaxy->detail == 0) continue;
        draw_jets(pen);
        draw_tails(pen);
        draw_streams(pen);
    }
}

void draw_trails(const galaxy_catalog *catalog, const moment *moment, const shown_galaxy *galaxies,
                 uint32_t count, uint32_t budget, point_sink *sink)
{
    trail_pen pen = {.catalog = catalog,
                     .moment = moment,
                     .exposure = galaxy_exposure(moment),
                     .most = sink->count + budget,
                     .sink = sink};
    draw_all(galaxies, count, &pen);
    if (!(pen.wanted > 0)) return;
    pen.thrift = min_f64(1, budget / pen.wanted);
    draw_all(galaxies, count, &pen);
}
