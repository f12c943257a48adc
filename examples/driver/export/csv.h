/* A universe's tables as CSV. */
#ifndef DRIVER_CSV_H
#define DRIVER_CSV_H

#include "../options.h"

/* Refuses a --table that does not exist, or that has no places for --cartesian. */
void csv_check(const bpt_universe *universe, const options *options);
/* Writes the table that --table names, or else the one in the file's name, or else the bodies. */
void csv_write(const bpt_universe *universe, const options *options);

#endif
