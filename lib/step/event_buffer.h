/* Events held for the host until it takes them. They are no part of the state. */
#ifndef BPT_STEP_EVENT_BUFFER_H
#define BPT_STEP_EVENT_BUFFER_H

#include "core/system/threads.h"

#include <bpt/contents.h>

/* A ring. A tick writes into the free part without the lock, and publishes what it wrote at its
 * end, so the host may take from another thread meanwhile. It starts with no room. */
typedef struct event_buffer {
    mutex lock;
    bpt_event *held;
    size_t capacity, oldest, count;
    uint64_t dropped;
    uint32_t ignored_kinds; /* A bit for each bpt_event_kind. */

    /* The tick in hand. */
    size_t first_free, room;
    uint64_t reported;
} event_buffer;

void event_buffer_init(event_buffer *buffer);
void event_buffer_destroy(event_buffer *buffer, const bpt_host *host);

/* Both drop what is held, and count it. Neither may be called within a tick. */
bpt_status event_buffer_resize(event_buffer *buffer, size_t capacity, const bpt_host *host);
void event_buffer_drop_all(event_buffer *buffer);

void event_buffer_begin_tick(event_buffer *buffer);
void event_buffer_add(event_buffer *buffer, const bpt_event *event);
void event_buffer_end_tick(event_buffer *buffer);

/* As bpt_universe_take_events(). */
size_t event_buffer_take(event_buffer *buffer, bpt_event *events, size_t capacity,
                         uint64_t *dropped, size_t event_size);

#endif
