/* Taking a capture: its memory, and copying a tick into it. */
#ifndef BPT_SCENE_CAPTURE_TAKE_H
#define BPT_SCENE_CAPTURE_TAKE_H

#include "scene/capture/gas/nodes.h"
#include "scene/capture/lots.h"

typedef struct capture_scratch {
    node_sums *gas;
    lot_scratch lots;
} capture_scratch;

/* The caller's own work, which runs once on some thread beside the capture's. It may read the
 * capture's numbers but not its arrays, and may start no tasks. */
typedef struct side_job {
    void (*run)(void *context);
    void *context;
} side_job;

capture_sizes capture_sizes_of(const bpt_universe *universe);
void capture_lay_out(capture_arrays *arrays, capture_scratch *scratch, capture_sizes room,
                     uint32_t threads, arena *arena);
/* The arrays must have room for the universe's sizes. */
void capture_take(capture *capture, capture_scratch scratch, const bpt_universe *universe,
                  const workers *workers, side_job side_job);

#endif
