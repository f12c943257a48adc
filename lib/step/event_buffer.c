/* Events held for the host until it takes them. */
#include "step/event_buffer.h"

#include "core/assert.h"
#include "core/memory.h"
#include "core/sized.h"

#include <inttypes.h>

void event_buffer_init(event_buffer *buffer)
{
    memset(buffer, 0, sizeof *buffer);
    mutex_init(&buffer->lock);
}

void event_buffer_destroy(event_buffer *buffer, const bpt_host *host)
{
    memory_release(host, buffer->held);
    mutex_destroy(&buffer->lock);
}

static void drop_held(event_buffer *buffer)
{
    buffer->dropped += buffer->count;
    buffer->oldest = buffer->count = 0;
}

bpt_status event_buffer_resize(event_buffer *buffer, size_t capacity, const bpt_host *host)
{
    if (capacity > BPT_MAX_EVENTS)
        return FAIL(BPT_ERROR_LIMIT, "at most %" PRIu32 " events can be held, not %" PRIu64,
                    BPT_MAX_EVENTS, (uint64_t)capacity);
    void *block = NULL;
    if (capacity > 0)
        TRY(memory_allocate(host, (uint64_t)capacity * sizeof(bpt_event), "the events", &block));

    HOLD(&buffer->lock);
    drop_held(buffer);
    /* A host that held none has not lost those that came before it asked. */
    if (buffer->capacity == 0) buffer->dropped = 0;
    memory_release(host, buffer->held);
    buffer->held = block;
    buffer->capacity = capacity;
    return BPT_OK;
}

void event_buffer_drop_all(event_buffer *buffer)
{
    HOLD(&buffer->lock);
    drop_held(buffer);
}

static size_t wrapped(const event_buffer *buffer, size_t position)
{
    return position < buffer->capacity ? position : position - buffer->capacity;
}

void event_buffer_begin_tick(event_buffer *buffer)
{
    HOLD(&buffer->lock);
    buffer->first_free = wrapped(buffer, buffer->oldest + buffer->count);
    buffer->room = buffer->capacity - buffer->count;
    buffer->reported = 0;
}

void event_buffer_add(event_buffer *buffer, const bpt_event *event)
{
    if (buffer->ignored_kinds >> event->kind & 1) return;
    if (buffer->reported < buffer->room)
        buffer->held[wrapped(buffer, buffer->first_free + (size_t)buffer->reported)] = *event;
    buffer->reported++;
}

void event_buffer_end_tick(event_buffer *buffer)
{
    const size_t kept = buffer->reported < buffer->room ? (size_t)buffer->reported : buffer->room;
    HOLD(&buffer->lock);
    buffer->count += kept;
    buffer->dropped += buffer->reported - kept;
    ASSERT(buffer->count <= buffer->capacity);
}

size_t event_buffer_take(event_buffer *buffer, bpt_event *events, size_t capacity,
                         uint64_t *dropped, size_t event_size)
{
    HOLD(&buffer->lock);
    const size_t taken = capacity < buffer->count ? capacity : buffer->count;
    for (size_t i = 0; i < taken; i++)
        RECORD_PUT(events, event_size, i, &buffer->held[wrapped(buffer, buffer->oldest + i)]);
    buffer->oldest = wrapped(buffer, buffer->oldest + taken);
    buffer->count -= taken;
    if (dropped) *dropped = buffer->dropped;
    buffer->dropped = 0;
    return taken;
}
