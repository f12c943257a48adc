/* The tidal tails of a galaxy's recent mergers. */
#ifndef BPT_SCENE_GALAXIES_TRAILS_TAILS_H
#define BPT_SCENE_GALAXIES_TRAILS_TAILS_H

#include "scene/galaxies/trails/trail.h"

void draw_tails(trail_pen *pen);

#endif
