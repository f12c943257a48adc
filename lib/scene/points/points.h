/* A frame's points: the stars and gas of bodies, the wells, and the clouds of the novas. */
#ifndef BPT_SCENE_POINTS_POINTS_H
#define BPT_SCENE_POINTS_POINTS_H

#include "scene/moment.h"
#include "scene/points/budget.h"
#include "scene/points/looks.h"
#include "scene/points/sink.h"

/* ---- Stars and gas ---- */

/* What the angle of an orbit needs: see integrate_orbits(). */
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
    orbit_clock orbits;
    uint32_t scatter_key, pulsar_key;
    float star_size, star_light, haze_size, haze_light;
} matter_plan;

typedef struct matter_pen {
    const matter_plan *plan;
    point_sink sink;
} matter_pen;

/* Memory that drawing matter works in. */
typedef struct matter_scratch {
    uint32_t *claims;       /* By slot. */
    rank_tally *tallies;    /* By worker. */
    uint32_t *block_starts; /* By block of slots, and one more. */
} matter_scratch;

/* A batch_visitor. */
DECLARE_KERNEL(void, draw_batch, (void *matter_pen, const batch *batch));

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
