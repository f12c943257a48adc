/* The digest of a state. */
#ifndef BPT_SNAPSHOT_DIGEST_H
#define BPT_SNAPSHOT_DIGEST_H

#include "step/universe.h"

/* Of a universe or of a view. */
uint64_t digest_of(const bpt_universe *universe, const workers *workers);

#endif
