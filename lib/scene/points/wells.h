/* Wells and their sites, as points. */
#ifndef BPT_SCENE_POINTS_WELLS_H
#define BPT_SCENE_POINTS_WELLS_H

#include "scene/moment.h"
#include "scene/points/sink.h"

/* At most one for each of the capture's wells. */
DECLARE_KERNEL(void, draw_wells, (const moment *moment, point_sink *sink));

#endif
