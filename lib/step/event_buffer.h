/* Events held for the host until it takes them. They are no part of the state. */
#ifndef BPT_STEP_EVENT_BUFFER_H
#define BPT_STEP_EVENT_BUFFER_H

#include <bpt/contents.h>

/* A ring. Zeroed, it holds nothing and drops everything. */
typedef struct event_buffer {
    bpt_event *held;
    size_t capacity, oldest, count;
    uint64_t dropped;
} event_buffer;

/* Empties it too, unless it fails. */
bpt_status event_buffer_resize(event_buffer *buffer, size_t capacity, const bpt_host *host);
void event_buffer_destroy(event_buffer *buffer, const bpt_host *host);
void event_buffer_empty(event_buffer *buffer);
void event_buffer_add(event_buffer *buffer, const bpt_event *event);
size_t event_buffer_take(event_buffer *buffer, bpt_event *events, size_t capacity,
                         size_t event_size);

#endif
