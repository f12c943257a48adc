/* Mergers of bodies, straight after a fine sort.
 *
 * Each body looks ahead in its band, and names the first that it could merge with. The pairs merge
 * in that order, each body once at most. Those left at a band's seam or upper edge then look past
 * it, and their pairs merge last. */
#ifndef BPT_MATTER_MERGERS_MERGERS_H
#define BPT_MATTER_MERGERS_MERGERS_H

#include "core/events.h"
#include "matter/types.h"

/* False where the settings let no two bodies merge. */
static inline bool bodies_can_merge(const matter_settings *settings)
{
    return settings->mergers && settings->merger_radius > 0 && settings->merger_mass_limit > 0;
}

void merge_bodies(matter *matter, const workers *workers, events *events);

#endif
