/* The galaxies of a run, measured from the bodies and the merger tree. */
#ifndef BPT_TESTS_SUPPORT_GALAXY_SURVEY_H
#define BPT_TESTS_SUPPORT_GALAXY_SURVEY_H

#include <bpt/bpt.h>

/* All but the counts of mergers and the last three are over the galaxies that have stars. */
typedef struct galaxy_survey {
    uint32_t with_stars;
    double star_share;         /* Of the mass of all stars and remnants. */
    double well_offset;        /* The median, from a well to its stars' centroid, in cells. */
    double radius;             /* The median. */
    double idle_share;         /* Those whose rate is under a hundredth of their life's mean. */
    double mostly_bulge;       /* Their share. */
    double heavy_mostly_bulge; /* The same among the heaviest quarter. */
    double morphologies[BPT_MORPHOLOGY_COUNT];
    uint32_t mergers, major_mergers;

    double bodies_kept;   /* From flip to flip: the 1st percentile over galaxies and flips. */
    double quasar_tempos; /* The share of the Tempos that end with a quasar. */
    uint32_t most_quasars;
} galaxy_survey;

/* What is carried from flip to flip. Start from zeros. */
typedef struct galaxy_watch {
    uint32_t *galaxy_of_body; /* By id. */
    double *kept;
    size_t kept_count;
    uint32_t tempos, quasar_tempos, most_quasars;
} galaxy_watch;

/* Call it as each flip of a life ends. Bodies and wells must not be added. */
void galaxy_watch_flip(galaxy_watch *watch, const bpt_universe *universe);
/* Frees the watch, which may have seen no flip. */
galaxy_survey galaxy_survey_of(galaxy_watch *watch, const bpt_universe *universe);

/* Sorts the values, and returns the one `share` of the way up; 0 if there are none. */
double quantile_of(double *values, size_t count, double share);

#endif
