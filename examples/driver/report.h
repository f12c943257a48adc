/* What the program prints: a run's summary and the parameter table, as text or as JSON. */
#ifndef DRIVER_REPORT_H
#define DRIVER_REPORT_H

#include "options.h"

void report_run(const bpt_universe *universe, const options *options);
void report_parameters(const options *options);

#endif
