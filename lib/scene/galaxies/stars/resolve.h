/* A frame's resolved stars: choosing how faint to go, and drawing all that are brighter. */
#ifndef BPT_SCENE_GALAXIES_STARS_RESOLVE_H
#define BPT_SCENE_GALAXIES_STARS_RESOLVE_H

#include "scene/galaxies/stars/star_points.h"

/* Runs are drawn this many at a time. Several workers keep up to so many of the batches that they
 * find, which is enough for a budget of 300,000 points; any more are found again. */
enum { RUN_QUEUE = 1024, KEPT_BATCHES = 1536 };

typedef struct kept_batch {
    star_batch stars;
    struct kept_batch *next; /* Of the same run. */
} kept_batch;

typedef struct queued_run {
    const shown_galaxy *galaxy;
    star_run run;
    uint32_t start, count; /* Of its points. */
    near_star nearest;
    kept_batch *kept; /* NULL unless all were. */
} queued_run;

typedef struct resolve_scratch {
    queued_run *queue;        /* RUN_QUEUE of them. */
    kept_batch *kept;         /* KEPT_BATCHES of them, with more than one worker. */
    search_scratch *searches; /* By worker. */
    star_tally *tallies;      /* Likewise. */
} resolve_scratch;

/* Tabulates the stars that may show, and finds where they are. It needs the luminosity's sums. */
void resolve_prepare(const stage_table *table, const workers *workers, shown_galaxy *galaxy);

/* Its mean light over the picture, before dust, by the census. It is 0 if no star may show. */
double resolve_mean_light(const shown_galaxy *galaxy);

/* Visits the runs of a galaxy that may have a star above its limit, the brightest first. */
void resolve_runs(const stage_table *table, const shown_galaxy *galaxy, run_visitor *visit,
                  void *context);
/* A search of the whole picture, with no visitor yet. */
star_search resolve_search(const stage_table *table, const moment *moment,
                           const shown_galaxy *galaxy, const star_run *run,
                           search_scratch *scratch);

/* Sets each galaxy's limit so that its stars are within `budget` points, draws them, and returns
 * the star that looks largest. */
near_star resolve_draw(const stage_table *table, const moment *moment, shown_galaxy *galaxies,
                       uint32_t count, resolve_scratch scratch, const workers *workers,
                       uint32_t budget, point_sink *sink);

#endif
