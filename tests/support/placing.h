/* Universes that hold a few chosen bodies. */
#ifndef BPT_TESTS_SUPPORT_PLACING_H
#define BPT_TESTS_SUPPORT_PLACING_H

#include "support/testing.h"
#include "support/universes.h"

/* At the Physical Nova with expansion, cooling, mergers, stars, wells and feedback off, unless
 * `settings` says otherwise. */
bpt_universe *universe_holding(const char *settings, const bpt_body *bodies, size_t count);

/* `body`, moved by true lengths in cells. */
bpt_body moved_by(const bpt_scale *scale, bpt_body body, double ring_cells, double tube_cells);

#endif
