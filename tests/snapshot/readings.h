/* All that a host can read of a universe's state, as named numbers in a text. It uses the calls of
 * release 0.1.0 alone, so that release can say what its own snapshots hold. */
#ifndef BPT_TESTS_SNAPSHOT_READINGS_H
#define BPT_TESTS_SNAPSHOT_READINGS_H

#include <bpt/bpt.h>
#include <stdio.h>

/* One line for each: a name and a number. A table gives its length, and for each column a sum of
 * its values, weighted by whose they are: so the order of the rows does not count. */
void readings_write(FILE *out, const bpt_universe *universe);

#endif
