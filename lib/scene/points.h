/* A frame's points: the stars and gas of bodies, the wells, and the clouds of the novas. */
#ifndef BPT_SCENE_POINTS_H
#define BPT_SCENE_POINTS_H

#include "core/kernel.h"
#include "scene/looks.h"
#include "scene/moment.h"

/* `count` goes on past `capacity`, where nothing is written. */
typedef struct point_sink {
    bpt_point *points;
    bpt_point_source *sources;
    uint32_t count, capacity;
} point_sink;

/* ---- Stars and gas ---- */

/* A body has a point for each whole share of the matter, and perhaps one more for what is left.
 * That spare point has a rank from its body's id, and is drawn if the rank is below the cut. The
 * cut is 1 unless the budget needs it lower. */
typedef struct allotment {
    uint32_t key;
    float points_per_mass;
    float most_points;
    bool outnumbered; /* Whether there have been more bodies than the budget has points. */
    float cut;
} allotment;

enum { RANK_BINS = 4096, BLOCK_SLOTS = 2048 };

/* A worker's sums. */
typedef struct rank_tally {
    uint32_t whole_points;
    uint32_t spares[RANK_BINS + MAX_LANES]; /* By rank; the last few count bodies without one. */
} rank_tally;

/* What the angle of an orbit needs: see orbit_angles(). */
typedef struct orbit_clock {
    float gravity;
    float steady_flips;    /* Spent at a = 1. */
    float flips_per_phase; /* 0 without expansion, and then the rest is not read. */
    float first_phase;
    float first_sinh, present_sinh, final_sinh;
    float present_log_tanh; /* Of half the phase. */
} orbit_clock;

/* All that the kernels need to draw matter at one moment. */
typedef struct matter_plan {
    const moment *moment;
    allotment allotment;
    orbit_clock orbits;
    uint32_t scatter_key, pulsar_key;
    float star_size, star_light, haze_size, haze_light;
} matter_plan;

/* Memory that drawing matter works in. */
typedef struct matter_scratch {
    rank_tally *tallies;    /* By worker. */
    uint32_t *block_starts; /* By block of slots, and one more. */
} matter_scratch;

DECLARE_KERNEL(void, tally_block, (const matter_plan *plan, uint32_t block, rank_tally *tally));
DECLARE_KERNEL(uint32_t, count_block, (const matter_plan *plan, uint32_t block));
DECLARE_KERNEL(void, draw_block, (const matter_plan *plan, uint32_t block, point_sink *sink));

uint32_t matter_point_room(const moment *moment);
void draw_matter(const moment *moment, matter_scratch scratch, const workers *workers,
                 point_sink *sink);

/* ---- Wells ---- */

void draw_wells(const moment *moment, point_sink *sink);

/* ---- Data ---- */

enum {
    ERUPTION_POINTS = 14000,
    CORE_SKIN_POINTS = 16000,
    CORE_POINTS = CORE_SKIN_POINTS + 4000, /* With the data within. */
    MOST_DATA_POINTS = ERUPTION_POINTS + CORE_POINTS
};

/* The Pulsecore, the eruption and the bang's cloud, whichever of them show. */
DECLARE_KERNEL(void, draw_data, (const moment *moment, point_sink *sink));

#endif
