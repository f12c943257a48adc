/* What reaches out of a galaxy, as strings of soft points: a quasar's jets, the tails of its
 * mergers, and the streams of gas that feed it. */
#ifndef BPT_SCENE_GALAXIES_TRAILS_TRAILS_H
#define BPT_SCENE_GALAXIES_TRAILS_TRAILS_H

#include "scene/galaxies/shown.h"
#include "scene/points/sink.h"

/* None reaches further from its galaxy, in cells. */
#define TRAIL_REACH 8.0

/* Draws no more than `budget` points. */
void draw_trails(const galaxy_catalog *catalog, const moment *moment, const shown_galaxy *galaxies,
                 uint32_t count, double budget, point_sink *sink);

#endif
