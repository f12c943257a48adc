/* Which galaxy a body or a place is in. Every call is thread-safe. */
#ifndef BPT_GALAXIES_MEMBERS_H
#define BPT_GALAXIES_MEMBERS_H

#include "galaxies/galaxies.h"

/* The member of the nearest woken well within GALAXY_REACH_CELLS, or NO_GALAXY. */
uint32_t galaxy_at_place(const matter *matter, place at, const workers *workers);

/* The same for each of a run of the bodies' slots; item 0 of `found` is for `slots.begin`. A
 * vacant slot is in no galaxy. */
void galaxies_of_slots(const matter *matter, slot_range slots, uint32_t *found,
                       const workers *workers);

/* The furthest that a body is from a well to help to steer it, in cells. */
#define STEERING_REACH_CELLS 3.0F

/* What one galaxy finds round its well. */
typedef struct member_survey {
    galaxy_census census;
    uint32_t inner_stars; /* Those that shine within the radius that was given. */
    uint32_t richest;     /* The slot of the member with the most gas, or VACANT. */

    /* Means over every body within STEERING_REACH_CELLS, by a mass that fades with distance. */
    float weight;
    float offset_ring, offset_tube; /* Cells from the well. */
    float p_ring, p_tube;
    float spin; /* Their angular momentum about their own centre. */
} member_survey;

/* Told of each member that has borne stars in this flip, in the order of their slots. */
typedef struct star_visitor {
    void (*visit_newborn)(void *context, uint32_t member);
    void *context;
} star_visitor;

/* A well with too many others round it to tell them apart finds nothing. */
DECLARE_KERNEL(member_survey, survey_members,
               (const matter *matter, const stars *stars, uint32_t well_slot, float radius,
                star_visitor newborn));

/* Places in columns, which may be read MAX_LANES past `count`. */
typedef struct place_list {
    const uint32_t *ring, *tube;
    uint32_t count;
} place_list;

enum { MOST_PLACES_FOUND = 128 };

/* For places within `extent` cells of `middle`, both round the ring there and along the tube. It
 * writes `found` in whole vectors. */
DECLARE_KERNEL(void, find_galaxies,
               (const matter *matter, place_list list, place middle, double extent,
                uint32_t *found));

#endif
