/* Putting a particle set in the order of its places. */
#ifndef BPT_MATTER_STORE_SORT_H
#define BPT_MATTER_STORE_SORT_H

#include "matter/store/particles.h"

/* Sorts each band into 2^bits buckets by ring angle, and closes up the vacant slots. */
void particles_sort(particles *particles, const cloud_grid *grid, uint32_t bits,
                    const workers *workers);
/* The bits that give about one member a bucket. */
uint32_t particles_fine_bits(const particles *particles, const cloud_grid *grid);

/* Lists in `leavers` the members of a band that have left it, and counts its traffic. */
DECLARE_KERNEL(void, find_leavers,
               (const particles *particles, const cloud_grid *grid, uint32_t band,
                uint32_t *leavers));

#endif
