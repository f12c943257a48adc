/* Events held for the host until it takes them. */
#include "step/event_buffer.h"

#include "core/memory.h"
#include "core/sized.h"
#include "core/status.h"

#include <inttypes.h>

bpt_status event_buffer_resize(event_buffer *buffer, size_t capacity, const bpt_host *host)
{
    if (capacity > BPT_MAX_EVENTS)
        return FAIL(BPT_ERROR_LIMIT, "at most %" PRIu32 " events can be held, not %" PRIu64,
                    BPT_MAX_EVENTS, (uint64_t)capacity);
    void *block = NULL;
    if (capacity > 0)
        TRY(memory_allocate(host, (uint64_t)capacity * sizeof(bpt_event), "the events", &block));
    event_buffer_destroy(buffer, host);
    *buffer = (event_buffer){.held = block, .capacity = capacity};
    return BPT_OK;
}

void event_buffer_destroy(event_buffer *buffer, const bpt_host *host)
{
    memory_release(host, buffer->held);
}

void event_buffer_empty(event_buffer *buffer)
{
    *buffer = (event_buffer){.held = buffer->held, .capacity = buffer->capacity};
}

static size_t wrapped(const event_buffer *buffer, size_t position)
{
    return position < buffer->capacity ? position : position - buffer->capacity;
}

void event_buffer_add(event_buffer *buffer, const bpt_event *event)
{
    if (buffer->count == buffer->capacity) {
        buffer->dropped++;
        return;
    }
    buffer->held[wrapped(buffer, buffer->oldest + buffer->count)] = *event;
    buffer->count++;
}

size_t event_buffer_take(event_buffer *buffer, bpt_event *events, size_t capacity,
                         size_t event_size)
{
    const size_t taken = capacity < buffer->count ? capacity : buffer->count;
    for (size_t i = 0; i < taken; i++)
        RECORD_PUT(events, event_size, i, &buffer->held[wrapped(buffer, buffer->oldest + i)]);
    buffer->oldest = wrapped(buffer, buffer->oldest + taken);
    buffer->count -= taken;
    buffer->dropped = 0;
    return taken;
}
