/* A stretch of a run, or a flight, as numbered PNG files or a video. */
#ifndef DRIVER_DRAW_FILM_H
#define DRIVER_DRAW_FILM_H

#include "../options.h"

/* Steps the universe to --until, filming it. The last frame shows the last tick.
 * `speeds` gains the frames' times, by epoch. */
void film_write(bpt_universe *universe, const options *options, bpt_speed speeds[BPT_EPOCH_COUNT]);

#endif
