/* A quasar's two jets. */
#ifndef BPT_SCENE_GALAXIES_TRAILS_JETS_H
#define BPT_SCENE_GALAXIES_TRAILS_JETS_H

#include "scene/galaxies/trails/trail.h"

void draw_jets(trail_pen *pen);

#endif
