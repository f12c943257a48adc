/* What a scene keeps of the galaxies of one tick. Nothing in it depends on a view. */
#ifndef BPT_SCENE_GALAXIES_MODEL_CATALOG_H
#define BPT_SCENE_GALAXIES_MODEL_CATALOG_H

#include "core/memory.h"
#include "galaxies/nucleus.h"
#include "scene/moment.h"

/* Drawn Suns born before each bin of a history, and last in all. */
typedef struct births {
    float before[GALAXY_AGE_BINS + 1];
} births;

typedef struct galaxy_entry {
    galaxy record; /* Its `founded_tick` is 0 if there is nothing to draw, now or later. */
    motion motion; /* Its well's, while it lasts. */
    survey_clock surveys;
    nucleus nucleus;
} galaxy_entry;

typedef struct galaxy_catalog {
    uint32_t first_id;
    uint32_t count;
    galaxy_entry *entries; /* By the wells' members. */
    double well_share;     /* Of a star, that a stellar well keeps. */
} galaxy_catalog;

/* There must be an entry for each well that there has been. */
void catalog_take(galaxy_catalog *catalog, const bpt_universe *universe, const workers *workers);

/* The member with an id, or NO_GALAXY if it has never been a galaxy. */
uint32_t catalog_find(const galaxy_catalog *catalog, uint32_t id);

static inline const galaxy *catalog_record(const galaxy_catalog *catalog, uint32_t member)
{
    ASSERT(member < catalog->count);
    return &catalog->entries[member].record;
}

/* The drawn Suns born before a time, which is given in bins and may lie outside the history. */
static inline double births_before(const births *births, double bins)
{
    if (!(bins > 0)) return 0;
    if (bins >= GALAXY_AGE_BINS) return births->before[GALAXY_AGE_BINS];
    const float *bin = &births->before[(int)bins];
    return bin[0] + ((double)bin[1] - bin[0]) * (bins - (int)bins);
}

/* The inverse: the time, in bins, at which the history passed a mass that it has passed. */
double births_time_of(const births *births, double suns);

#endif
