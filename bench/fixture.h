/* A universe late in its life, on which single calls are timed. */
#ifndef BPT_BENCH_FIXTURE_H
#define BPT_BENCH_FIXTURE_H

#include "bench.h"

enum { CALLS = 1000, MILLION_POINTS = 1 << 20 };

typedef struct fixture fixture;

/* Does its work once, leaves `written_bytes` of results in the output, and counts its items. */
typedef size_t feature(fixture *fixture);

struct fixture {
    const trial *trial;
    bpt_universe *universe;
    bpt_scene *scene;
    bpt_view view;
    double tick_seconds; /* The mean over the life. */
    size_t bodies, cells, snapshot_bytes;
    uint32_t side;
    void *snapshot;
    void *output;
    size_t output_bytes, written_bytes;
    void *context;    /* The feature's own. */
    feature *prepare; /* Runs, untimed, before each timed run; or NULL. */
};

row *time_feature(fixture *fixture, const char *part, feature *work);
/* Gives a row its ratio to `seconds`, and the most that this may be. */
void compare(row *row, const char *versus, double seconds, double must);
/* Places spread evenly over an angle. */
double spread(size_t call, double irrational);

size_t capture(fixture *fixture);
size_t emit(fixture *fixture);

void time_reads(fixture *fixture);
void time_snapshots(fixture *fixture);
/* A frame a little after a nova. */
void time_nova(fixture *fixture, const char *part, bpt_milestone nova);
void time_scene(fixture *fixture);
void time_exploring(fixture *fixture);
/* Whole runs of the program at `driver`. */
void time_driver(fixture *fixture, char *driver);

#endif
