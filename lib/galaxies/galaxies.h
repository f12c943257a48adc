/* Galaxies: each woken well with the bodies round it, followed through their mergers.
 *
 * A body belongs to the nearest woken well within GALAXY_REACH_CELLS. That follows from the places
 * alone, so it is not stored. Every few ticks each galaxy surveys its members: it counts them,
 * enters their new stars in its history, steers its well toward their centre, and feeds it. */
#ifndef BPT_GALAXIES_GALAXIES_H
#define BPT_GALAXIES_GALAXIES_H

#include "galaxies/galaxy.h"
#include "stars/stars.h"

/* Clumps have this size at every model level. */
#define GALAXY_REACH_CELLS ((float)BPT_GALAXY_REACH)

typedef struct galaxies_settings {
    uint32_t wells;      /* At the Physical Nova. */
    uint32_t first_tick; /* The Physical Nova's. */
    uint32_t life_ticks;
    uint32_t survey_ticks;
    double settling; /* How fast a well closes on its bodies' centre: a share of the way a flip. */
    double friction; /* The share of its motion through them that it loses at a survey. */
    double well_share; /* Gas for the well, over gas turned into stars. */
} galaxies_settings;

typedef struct galaxies_totals {
    uint32_t records; /* One for each member of the wells. */
    uint32_t mergers;
} galaxies_totals;

typedef struct galaxies {
    galaxies_settings settings;
    galaxies_totals totals;
    galaxy *records;

    uint32_t lasting; /* Derived: how many there are now. */
    bool untracked;   /* A view of a snapshot from before galaxies, which has yet to find them. */
    uint32_t capacity;
} galaxies;

uint64_t galaxies_bytes(const galaxies_settings *settings);
/* galaxies_destroy is safe after a failure, and on a zeroed struct. */
bpt_status galaxies_create(galaxies *galaxies, const galaxies_settings *settings,
                           const workers *workers);
void galaxies_destroy(galaxies *galaxies, const workers *workers);
/* Call it beside each matter_reserve that makes room for wells. It changes no state. */
bpt_status galaxies_reserve(galaxies *galaxies, uint32_t well_members, const workers *workers);

/* See core/state.h. The matter view must have passed its own check. */
void galaxies_walk(galaxies *galaxies, state_walk *walk);
bpt_status galaxies_check(const galaxies *view, const matter *matter_view, const workers *workers);
bpt_status galaxies_fit(galaxies *galaxies, const struct galaxies *view, const workers *workers);
void galaxies_restored(galaxies *galaxies);

/* The galaxy that one has become, through any mergers. NO_GALAXY if there is none. */
static inline uint32_t galaxies_heir(const galaxies *galaxies, uint32_t member)
{
    ASSERT(member < galaxies->totals.records);
    while (galaxy_has_merged(&galaxies->records[member]))
        member = galaxies->records[member].end.into;
    return galaxy_lasts(&galaxies->records[member]) ? member : NO_GALAXY;
}

#endif
