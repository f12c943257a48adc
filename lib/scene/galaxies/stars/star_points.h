/* Drawing the stars and nebulae that a search has found. */
#ifndef BPT_SCENE_GALAXIES_STARS_STAR_POINTS_H
#define BPT_SCENE_GALAXIES_STARS_STAR_POINTS_H

#include "scene/galaxies/search/search.h"
#include "scene/points/sink.h"

/* As a star's radius grows, in pixels, its sphere appears and then its point's glare fades. */
#define SPHERE_FROM_PIXELS 1.5F
#define SPHERE_WHOLE_PIXELS 5.0F
#define GLARE_GONE_PIXELS 40.0F

/* The star that looks largest. */
typedef struct near_star {
    float pixels; /* Its sphere's radius; 0 if there is none of SPHERE_FROM_PIXELS. */
    vec3 at;      /* In the frame's buffers. */
    double radius;
    linear_rgb colour; /* With a mean of 1. */
    double fade;
    bpt_point_source source;
} near_star;

/* Points counted by how far their stars are above the limit. The last bin has all the rest. */
enum { TALLY_BINS = 128, TALLY_BINS_A_LEVEL = 8 };
typedef struct star_tally {
    uint64_t points[TALLY_BINS];
} star_tally;

/* A search's context. With a sink of no capacity it only counts. */
typedef struct star_pen {
    const stage_table *table;
    point_sink sink;
    near_star nearest;
    star_tally *tally; /* May be NULL. */
} star_pen;

/* A star_visitor. */
DECLARE_KERNEL(void, draw_resolved, (const star_search *search, const star_batch *batch));

#endif
