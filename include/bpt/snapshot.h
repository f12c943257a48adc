/* Digests, snapshots and clones. */
#ifndef BPT_SNAPSHOT_H
#define BPT_SNAPSHOT_H

#include "universe.h"

BPT_BEGIN

/** XXH3 of the whole state. One config with its inputs gives one digest at each tick. */
BPT_API uint64_t bpt_universe_digest(const bpt_universe *universe);

BPT_END

#endif
