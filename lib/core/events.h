/* Where the physics modules report what happens. */
#ifndef BPT_CORE_EVENTS_H
#define BPT_CORE_EVENTS_H

#include "core/math/skin.h"

#include <bpt/contents.h>

/* The universe embeds this in its own record of events. */
typedef struct events events;
struct events {
    void (*report)(events *events, const bpt_event *event);
    uint64_t *unheard; /* While the host holds no events, its count of those dropped; else NULL. */
    uint32_t ignored_kinds; /* A bit for each kind that the host neither holds nor counts. */
};

/* For events that make no flash: counts them as dropped and returns true, if nobody would see them.
 * That saves working them out. */
static inline bool events_skip(events *events, bpt_event_kind kind, uint64_t count)
{
    if (events->ignored_kinds >> kind & 1) return true;
    if (events->unheard) *events->unheard += count;
    return events->unheard != NULL;
}

/* Reports `event` as happening at a place. The universe stamps the tick. One thread at a time. */
static inline void events_report(events *events, place at, bpt_event event)
{
    event.ring = angle_turns(at.ring);
    event.tube = angle_turns(at.tube);
    events->report(events, &event);
}

#endif
