/* Where the physics modules report what happens. */
#ifndef BPT_CORE_EVENTS_H
#define BPT_CORE_EVENTS_H

#include "core/math/skin.h"

#include <bpt/contents.h>

/* The universe embeds this in its own record of events. */
typedef struct events events;
struct events {
    void (*report)(events *events, const bpt_event *event);
};

/* Reports `event` as happening at a place. The universe stamps the tick. One thread at a time. */
static inline void events_report(events *events, place at, bpt_event event)
{
    event.ring = angle_turns(at.ring);
    event.tube = angle_turns(at.tube);
    events->report(events, &event);
}

#endif
