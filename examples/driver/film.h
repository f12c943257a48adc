/* A stretch of a run as numbered PNG files. */
#ifndef DRIVER_FILM_H
#define DRIVER_FILM_H

#include "options.h"

/* Steps the universe from --from to --until, filming it. The last frame shows the last tick. */
void film_write(bpt_universe *universe, const options *options);

#endif
