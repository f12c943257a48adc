/* A progress bar on stderr, shown only where that is a terminal. */
#ifndef DRIVER_PROGRESS_H
#define DRIVER_PROGRESS_H

/* Cheap enough to call at every tick: it redraws ten times a second at most. */
void progress_show(const char *unit, unsigned done, unsigned total, const char *stage);
void progress_clear(void);

/* Seconds on a clock that never runs backward. */
double clock_seconds(void);

#endif
