/* A galaxy's stars by rank: their addresses, and the runs of them that share a stage. */
#ifndef BPT_SCENE_GALAXIES_STARS_RUNS_H
#define BPT_SCENE_GALAXIES_STARS_RUNS_H

#include "scene/galaxies/model/model.h"
#include "scene/galaxies/stars/stages.h"

/* Each class is ranked three times over. */
typedef enum star_family {
    FAMILY_DISK = 1, /* The galaxy's own, until a major merger scatters them. */
    FAMILY_CORE,     /* The rest of its own. */
    FAMILY_ACCRETED,
    FAMILY_END
} star_family;

/* The stars of one class and family. Star `rank` was born when the history passed
 * (rank + offset) / per_sun drawn Suns. */
typedef struct star_series {
    const star_class *class;
    const births *births;
    star_family family;
    uint32_t high_address; /* All but the rank. */
    uint32_t key;
    double per_sun, offset;
    /* Whether most of its ranks are vacant, so that the others trace the arms. */
    bool on_arms;
    double filling; /* The share that are not, on average. */
} star_series;

/* What places the stars of a series, or of a run of them. */
typedef struct star_placing {
    uint32_t key;
    bool on_arms;
    bool on_ridges; /* It keeps to their brightest parts. */
    float clustering;
    float scattered; /* 0 in the disk, 1 in the spheroid. */
    float spheroid[3];
    float disorder; /* As in the shape. */
} star_placing;

typedef struct star_run {
    const star_stage *stage;
    star_series series;
    uint32_t first, count; /* Ranks. */
    star_placing placing;
    /* A star's depth in the stage is `lead` + (first + count - 1 - rank), out of `length`. */
    float lead, length;
    float fade_in, fade_out; /* In ranks. */
} star_run;

/* A stretch of births in one stage, in bins, all placed alike. */
typedef struct birth_span {
    double from, to;
    float scattered, disorder;
} birth_span;

enum { CLASS_BITS = 6 };
/* The side of the map that decides which ranks on the arms hold a star. */
enum { ARM_MAP_BITS = 7, ARM_MAP_SIDE = 1 << ARM_MAP_BITS };

static inline uint64_t star_address(const star_series *series, uint32_t rank)
{
    return (uint64_t)series->high_address << 32 | rank;
}

/* The stars for each drawn Sun over the table's: below 1 only where it would have too many. */
double galaxy_thinning(const stage_table *table, const galaxy_model *model);

/* False if the class has no stars in that family. */
bool series_of(const stage_table *table, const galaxy_model *model, uint32_t class,
               star_family family, star_series *series);
star_placing series_placing(const star_series *series, const galaxy_model *model, birth_span span);

/* When a rank is born, in bins. It is past all if the history has yet to reach it. */
double series_birth(const star_series *series, uint32_t rank);

/* The earliest span that begins at `from` and ends by `to`. */
birth_span series_span(const star_series *series, const galaxy_model *model, double from,
                       double to);

typedef void run_visitor(void *context, const star_run *run);
/* Visits the runs of a stage that hold any rank. */
void stage_runs(const stage_table *table, const star_stage *stage, const galaxy_model *model,
                run_visitor *visit, void *context);

#endif
