/* Small things that every part of the renderer uses: growing buffers and ranges. */
#ifndef BPT_RENDER_SUPPORT_H
#define BPT_RENDER_SUPPORT_H

#include "core/status.h"

#include <bpt/workers.h>
#include <stdbool.h>

/* Memory that only grows. Its owner releases `data`. */
typedef struct buffer {
    void *data;
    uint64_t bytes;
} buffer;

/* Growing loses the contents. A failure leaves the buffer empty. */
static inline bpt_status buffer_reserve(buffer *buffer, const bpt_workers *workers, uint64_t bytes,
                                        const char *what)
{
    if (buffer->data && bytes <= buffer->bytes) return BPT_OK;
    bpt_workers_release(workers, buffer->data);
    *buffer = (struct buffer){0};
    TRY(bpt_workers_allocate(workers, bytes, what, &buffer->data));
    buffer->bytes = bytes;
    return BPT_OK;
}

/* Gives `low` for a NaN. */
static inline float clamp_float(float x, float low, float high)
{
    x = x > low ? x : low;
    return x < high ? x : high;
}

static inline int clamp_int(int x, int low, int high)
{
    return x < low ? low : x < high ? x : high;
}

static inline uint32_t count_groups(uint32_t items, uint32_t group_size)
{
    return items / group_size + (items % group_size != 0);
}

/* The whole numbers from `first` up to, but without, `end`. */
typedef struct range {
    int first, end;
} range;

static inline bool range_is_empty(range range)
{
    return range.first >= range.end;
}

static inline range range_overlap(range a, range b)
{
    return (range){a.first > b.first ? a.first : b.first, a.end < b.end ? a.end : b.end};
}

/* One of the equal groups that `items` are cut into. */
static inline range range_of_group(uint32_t group, int group_size, int items)
{
    return range_overlap((range){(int)group * group_size, ((int)group + 1) * group_size},
                         (range){0, items});
}

/* Those of `count` pixels that the stretch from `low` to `high` touches. */
static inline range range_touched(float low, float high, int count)
{
    return (range){(int)clamp_float(low, 0, (float)count),
                   (int)clamp_float(high + 1, 0, (float)count)};
}

#endif
