/* A progress bar on stderr, shown only where that is a terminal. */
#include "progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double REDRAW_SECONDS = 0.1;
static const char FULL_BAR[] = "##############################";
static const char ERASE_LINE[] = "\r\033[K";

static bool on_screen;
static double drawn_at;

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void progress_show(const char *unit, unsigned done, unsigned total, const char *stage)
{
    const double now = clock_seconds();
    if (now - drawn_at < REDRAW_SECONDS) return;
    drawn_at = now;
    if (!isatty(STDERR_FILENO)) return;

    const int width = (int)sizeof FULL_BAR - 1;
    const double share = (double)done / total;
    fprintf(stderr, "%s[%-*.*s] %3.0f%%  %s %u/%u  %s", ERASE_LINE, width, (int)(share * width),
            FULL_BAR, 100 * share, unit, done, total, stage);
    on_screen = true;
}

void progress_clear(void)
{
    if (on_screen) fputs(ERASE_LINE, stderr);
    on_screen = false;
}
