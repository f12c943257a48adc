/* A snapshot as a view: a universe with no memory of its own, which can be checked and copied. */
#ifndef BPT_SNAPSHOT_VIEW_H
#define BPT_SNAPSHOT_VIEW_H

#include "snapshot/reader.h"

/* Validates in full, in time that grows with the snapshot's size alone. The view lasts until the
 * reader is closed. */
bpt_status snapshot_view(snapshot_reader *reader, bpt_universe *view, const workers *workers);

#endif
