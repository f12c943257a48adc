/* What one galaxy finds round its well. It only reads, and is thread-safe. */
#ifndef BPT_GALAXIES_SURVEY_H
#define BPT_GALAXIES_SURVEY_H

#include "galaxies/galaxies.h"

/* The furthest that a body is from a well to help to steer it, in cells. */
#define STEERING_REACH_CELLS 3.0F

typedef struct member_survey {
    galaxy_census census;
    uint32_t inner_stars; /* Those that shine within the radius that was given. */
    uint32_t richest;     /* The member with the most gas, or VACANT. */

    /* Means over every body within STEERING_REACH_CELLS, by a mass that fades with distance. */
    float weight;
    float offset_ring, offset_tube; /* Cells from the well. */
    float p_ring, p_tube;
    float spin; /* Their angular momentum about their own centre. */
} member_survey;

/* Told of each member that has borne stars since the last survey, in the order of their slots. */
typedef struct star_visitor {
    void (*visit_newborn)(void *context, uint32_t member);
    void *context;
} star_visitor;

/* A well with too many others round it to tell them apart finds nothing. */
DECLARE_KERNEL(member_survey, survey_members,
               (const matter *matter, const stars *stars, uint32_t well_slot, float radius,
                star_visitor newborn));

#endif
