/* Mergers of wells. The well that is kept stays where it is, so that its galaxy does not jump. */
#ifndef BPT_MATTER_WELL_MERGERS_H
#define BPT_MATTER_WELL_MERGERS_H

#include "core/events.h"
#include "matter/wells.h"

/* Told of each merger by the two wells' slots, just before it happens. */
typedef struct merger_watcher {
    void (*see)(void *context, uint32_t absorbed, uint32_t kept);
    void *context;
} merger_watcher;

/* Merges each well with its nearest neighbour within `well_merger_radius`, in the order of their
 * slots, and each once at most. A woken well outlasts a sleeping one; then the heavier, and then
 * the elder. */
void wells_merge(matter *matter, merger_watcher watcher, const workers *workers, events *events);

#endif
