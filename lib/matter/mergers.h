/* Mergers of bodies, straight after a fine sort.
 *
 * Each member looks ahead in the order of the sort, and names the first that it could merge with.
 * The pairs then merge in that order, each member once at most. */
#ifndef BPT_MATTER_MERGERS_H
#define BPT_MATTER_MERGERS_H

#include "core/events.h"
#include "matter/types.h"

/* A member looks at this many slots of a band at most, so that a million bodies in one spot do not
 * cost a million squared. */
enum { MOST_CANDIDATES = 4096 };

/* Two members merge if they are within `radius`, together weigh under `mass_limit`, and their
 * momenta for each unit of mass differ by a square of under slack + binding * their mass. */
typedef struct merger_rule {
    float radius, mass_limit, binding, slack;
    uint32_t bucket_bits; /* Of the sort. */
} merger_rule;

/* Leaves the particle set's scratch `values` holding each slot's distance from the axis. */
DECLARE_KERNEL(void, measure_band,
               (const particles *particles, const cloud_grid *grid, uint32_t band));
/* Lists a band's pairs of slots in the scratch `slots` and `targets`, from the band's first slot
 * on, and returns how many there are. */
DECLARE_KERNEL(uint32_t, find_pairs,
               (const particles *particles, const cloud_grid *grid, uint32_t band,
                merger_rule rule));

void merge_bodies(matter *matter, const workers *workers, events *events);

#endif
