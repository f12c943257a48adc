/* What the kernels that draw the web are told, and the kernels themselves. */
#ifndef BPT_SCENE_POINTS_WEB_PLAN_H
#define BPT_SCENE_POINTS_WEB_PLAN_H

#include "scene/moment.h"
#include "scene/points/sink.h"

/* Points are listed, and then drawn, in batches of about this many. */
enum { BATCH_POINTS = 128, BATCH_ROOM = BATCH_POINTS + 2 * MAX_LANES };

/* What the clouds in view would take. Those near the view count in part, so that it changes
 * smoothly as the camera moves. */
typedef struct demand {
    float clouds, bodies;
    float weight, covered_weight; /* Of their lots. */
} demand;

/* The gas is drawn at one level, or at two while one fades into the other. */
enum { BODY_LEVEL = -1, GAS_LAYERS = 2 };
typedef struct gas_layer {
    int level;   /* Of the gas grid, or BODY_LEVEL. */
    float light; /* For each unit of gas spread over a cell; 0 if the layer is not drawn. */
} gas_layer;

typedef struct web_plan {
    const moment *moment;
    const float *in_view; /* By cloud: 1 if any of it may be seen, and 0 far from the view. */
    gas_layer gas[GAS_LAYERS];

    float detail;     /* Points for each unit of a lot's weight. */
    float max_copies; /* Points for each drawn star. */
    float star_size, star_light;
    float orbit_flips; /* Signed by the universe's sense of spin. */
    uint32_t rank_key, scatter_key, pulsar_key;

    /* For each cloud: how many there are, and how many of those have the full light. */
    float field_stars, full_field_stars;
    float field_light;
    uint32_t field_key;
} web_plan;

/* Moves on to the next run of a band's clouds that are in view. Start with `end` at its first. */
static inline bool next_clouds_in_view(const web_plan *plan, uint32_t band, slot_range *clouds)
{
    const uint32_t last = (band + 1) * plan->moment->capture->count.cloud_side;
    uint32_t cloud = clouds->end;
    while (cloud < last && plan->in_view[cloud] < 1) cloud++;
    clouds->begin = cloud;
    while (cloud < last && plan->in_view[cloud] == 1) cloud++;
    clouds->end = cloud;
    return clouds->begin < cloud;
}

/* Fills in a band's part of `in_view`. */
DECLARE_KERNEL(demand, survey_band, (const moment *moment, uint32_t band, float *in_view));
DECLARE_KERNEL(void, draw_gas,
               (const web_plan *plan, gas_layer layer, uint32_t band, point_sink *sink));
DECLARE_KERNEL(void, draw_stars, (const web_plan *plan, uint32_t band, point_sink *sink));
DECLARE_KERNEL(void, draw_field_stars, (const web_plan *plan, uint32_t band, point_sink *sink));

#endif
