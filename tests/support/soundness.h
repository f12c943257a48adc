/* What must hold of any universe, however odd its config or its contents. */
#ifndef BPT_TESTS_SUPPORT_SOUNDNESS_H
#define BPT_TESTS_SUPPORT_SOUNDNESS_H

#include <bpt/universe.h>

/* Steps to dissipation in a few dozen slices. After each, every number is finite, nothing outruns
 * light, the ledger closes, and the state passes the checks that a snapshot of it would meet. */
void assert_runs_soundly(bpt_universe *universe);

#endif
