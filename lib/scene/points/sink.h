/* Where a frame's points go. */
#ifndef BPT_SCENE_POINTS_SINK_H
#define BPT_SCENE_POINTS_SINK_H

#include "core/sized.h"

#include <bpt/scene.h>

/* `count` goes on past `capacity`, where nothing is written. `sources` may be NULL. */
typedef struct point_sink {
    bpt_point *points;
    bpt_point_source *sources;
    size_t source_size; /* The caller's: write sources with RECORD_PUT(). */
    uint32_t count, capacity;
} point_sink;

static inline void sink_put(point_sink *sink, bpt_point point, bpt_point_source source)
{
    const uint32_t at = sink->count++;
    if (at >= sink->capacity) return;
    sink->points[at] = point;
    if (sink->sources) RECORD_PUT(sink->sources, sink->source_size, at, &source);
}

#endif
