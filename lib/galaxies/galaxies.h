/* Galaxies: each woken well with the bodies round it, followed through their mergers.
 *
 * A body belongs to the nearest woken well within GALAXY_REACH_CELLS. That follows from the places
 * alone, so it is not stored. Once a flip each galaxy surveys its members: it counts them, enters
 * their new stars in its history, steers its well toward their centre, and feeds it. */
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
    double settling;   /* The share of the way to its bodies' centre that a well goes in a flip. */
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

    struct galaxy_notes *notes; /* Scratch, by member. */
    uint32_t capacity;
    void *block;
} galaxies;

/* The galaxy that one has become, through any mergers. NO_GALAXY for a well that is asleep. */
static inline uint32_t galaxies_heir(const galaxies *galaxies, uint32_t member)
{
    ASSERT(member < galaxies->totals.records);
    if (galaxies->records[member].founded_tick == 0) return NO_GALAXY;
    while (!galaxy_lasts(&galaxies->records[member])) member = galaxies->records[member].end.into;
    return member;
}

#endif
