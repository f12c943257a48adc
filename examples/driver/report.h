/* What the program prints: a run's summary and the parameter table, as text or as JSON. */
#ifndef DRIVER_REPORT_H
#define DRIVER_REPORT_H

#include "options.h"

/* `drawing` has the sums of the frames drawn in each epoch, or is NULL. */
void report_run(const bpt_universe *universe, const options *options,
                const bpt_speed drawing[BPT_EPOCH_COUNT]);
void report_parameters(const options *options);

#endif
