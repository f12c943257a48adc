/* Streams of gas that run along the web into a galaxy. */
#ifndef BPT_SCENE_GALAXIES_TRAILS_STREAMS_H
#define BPT_SCENE_GALAXIES_TRAILS_STREAMS_H

#include "scene/galaxies/trails/trail.h"

void draw_streams(trail_pen *pen);

#endif
