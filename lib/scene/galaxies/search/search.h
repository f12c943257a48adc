/* Finding the stars of a run that are in view and bright enough. */
#ifndef BPT_SCENE_GALAXIES_SEARCH_SEARCH_H
#define BPT_SCENE_GALAXIES_SEARCH_SEARCH_H

#include "scene/galaxies/profile/structure.h"
#include "scene/galaxies/search/boxes.h"
#include "scene/galaxies/shown.h"

/* Stars this far beyond the picture's edge still shine into it, as a share of its height. */
#define STAR_MARGIN 0.04F

/* A batch has up to SAMPLE_BATCH stars, and room for what a vector brings past that. */
enum { STAR_ROOM = SAMPLE_BATCH + MAX_LANES };
typedef struct star_batch {
    _Alignas(CACHE_LINE_BYTES) uint32_t rank[STAR_ROOM];
    float x[STAR_ROOM], y[STAR_ROOM], z[STAR_ROOM]; /* From the eye. */
    float way[STAR_ROOM];   /* From the stage's first end to its last, 0 to 1. */
    float light[STAR_ROOM]; /* With every fade, and before the dust. */
    float above[STAR_ROOM]; /* How many levels it is above the limit. */
    uint32_t count;
} star_batch;

typedef struct star_search star_search;
typedef void star_visitor(const star_search *search, const star_batch *batch);

enum { DEEPEST_BOX = 30 };

typedef struct search_scratch {
    uint32_t boxes[DEEPEST_BOX + 1][BOX_BLOCK];
    uint32_t ranks[2 * STAR_ROOM];
    star_batch near, found; /* The first has no light yet. */
    /* The last galaxy's map of its arms. It saves time, and changes no result. */
    galaxy_shape mapped;
    uint16_t arm_map[(ARM_MAP_SIDE + 1) * ARM_MAP_SIDE];
} search_scratch;

struct star_search {
    const shown_galaxy *galaxy;
    const sight *sight; /* The galaxy's, or a part of it. */
    const star_run *run;
    float log_gain;     /* On the stage's light, in this galaxy. */
    float to_own_units; /* Turns the stage's radii into the galaxy's units. */
    star_visitor *visit;
    void *context;
    search_scratch *scratch;
};

/* Neither the order of the stars nor their division into batches depends on the vector width. */
DECLARE_KERNEL(void, search_run, (const star_search *search));

typedef struct star_place {
    bool exists;
    vec3 at; /* In the galaxy's frame. */
    double variety;
} star_place;

/* Every width gives the same place, so the narrowest serves for one star. */
DECLARE_KERNEL(star_place, place_star,
               (const star_placing *placing, const galaxy_shape *shape, uint32_t rank));

#endif
