/* Working out the state that an older snapshot lacks, where a field's default will not do. */
#ifndef BPT_SNAPSHOT_MIGRATE_H
#define BPT_SNAPSHOT_MIGRATE_H

#include "snapshot/reader.h"

/* Whether its state, once bound, needs the two calls below. */
static inline bool snapshot_is_older(const snapshot_reader *reader)
{
    return reader->converted || reader->header.format < BPT_SNAPSHOT_VERSION ||
           reader->header.physics < BPT_PHYSICS_VERSION;
}

/* Mends a view so that it can pass its check. Nothing in it has been checked yet, but that each
 * array is as long as its count. A part that the walks no longer name can be bound through
 * `reader->walk`, and a new array taken from reader_allocate(). */
bpt_status migrate_view(snapshot_reader *reader, bpt_universe *view);

/* Completes a new universe, checked and restored, that no host has seen yet. It may allocate. */
bpt_status migrate_universe(const snapshot_reader *reader, bpt_universe *universe);

#endif
