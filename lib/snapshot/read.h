/* Validating a snapshot, as a view whose arrays point into its bytes. */
#ifndef BPT_SNAPSHOT_READ_H
#define BPT_SNAPSHOT_READ_H

#include "snapshot/format.h"
#include "step/universe.h"

/* Checks what a header says against the `size` bytes that there are, of which no more than a
 * header need be at `snapshot`. */
bpt_status snapshot_read_header(const void *snapshot, uint64_t size, snapshot_header *header);

/* Validates in full, in time that grows with the snapshot's size alone, and takes no memory.
 * The snapshot must lie at a multiple of SECTION_ALIGNMENT. */
bpt_status snapshot_read(const void *snapshot, size_t size, const workers *workers,
                         bpt_universe *view);

#endif
