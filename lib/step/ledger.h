/* The audit of a universe's mass. */
#ifndef BPT_STEP_LEDGER_H
#define BPT_STEP_LEDGER_H

#include "stars/stars.h"

#include <bpt/stats.h>

/* Counted afresh from every body, well and lot. */
bpt_ledger ledger_count(const matter *held, const stars *stars);

#endif
