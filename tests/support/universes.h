/* Configs and universes for tests, from settings such as "model_level=4 skin=flat".
 * Any failure fails the test. The caller destroys or frees what it is given. */
#ifndef BPT_TESTS_UNIVERSES_H
#define BPT_TESTS_UNIVERSES_H

#include <bpt/contents.h>
#include <bpt/stats.h>

bpt_config *config_with(const char *settings);

/* At tick 0, on one thread. */
bpt_universe *universe_with(const char *settings);
bpt_universe *universe_on(const bpt_host *host, const char *settings);
/* On one thread, run up to a milestone. */
bpt_universe *universe_at(bpt_milestone milestone, const char *settings);

bpt_scale scale_of(const bpt_universe *universe);
bpt_stats stats_of(const bpt_universe *universe);
bpt_ledger ledger_of(const bpt_universe *universe);
/* The mass that the ledger finds less the mass that went in, as a share of the latter. */
double ledger_gap(const bpt_universe *universe);

bpt_body *bodies_of(const bpt_universe *universe, size_t *count);
bpt_well *wells_of(const bpt_universe *universe, size_t *count);

#endif
