/* Putting particle sets in the order of their places.
 *
 * Few members change band between sorts, so they alone are routed one by one. Then each band is a
 * counting sort of its own, whose ties keep the order of slots, stayers first. The columns move
 * four at a time, into the group of four that is scratch, and their old group becomes scratch. */
#ifndef BPT_MATTER_STORE_SORT_H
#define BPT_MATTER_STORE_SORT_H

#include "matter/store/particles.h"

/* A set, whose bands are each to be cut into 2^bits buckets by ring angle. */
typedef struct sort_order {
    particles *particles;
    uint32_t bits;
} sort_order;

/* Sorts some sets together, and closes up their vacant slots. */
void particles_sort(const sort_order *sets, uint32_t count, const cloud_grid *grid,
                    const workers *workers);
/* The bits that give one or two buckets a member. */
uint32_t particles_fine_bits(const particles *particles, const cloud_grid *grid);

/* The three passes over a band. The first lists those who have left it in the scratch `slots`, and
 * counts its traffic. */
DECLARE_KERNEL(void, find_leavers,
               (const particles *particles, const cloud_grid *grid, uint32_t band));
DECLARE_KERNEL(void, sort_motions,
               (sort_order set, const cloud_grid *grid, uint32_t band, uint32_t worker));
DECLARE_KERNEL(void, sort_contents,
               (const particles *particles, const cloud_grid *grid, uint32_t band));

#endif
