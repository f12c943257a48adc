/* The clouds of data that the novas and the return draw. */
#ifndef BPT_SCENE_POINTS_DATA_H
#define BPT_SCENE_POINTS_DATA_H

#include "scene/moment.h"
#include "scene/points/sink.h"

enum {
    ERUPTION_POINTS = 14000,
    RETURN_POINTS = 14000,
    CORE_SKIN_POINTS = 16000,
    CORE_POINTS = CORE_SKIN_POINTS + 4000, /* With the data within. */
    MAX_DATA_POINTS = ERUPTION_POINTS + CORE_POINTS
};

/* The Pulsecore, the eruption, the bang's cloud and the return, whichever of them show. */
DECLARE_KERNEL(void, draw_data, (const moment *moment, point_sink *sink));

#endif
