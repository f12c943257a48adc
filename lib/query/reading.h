/* What the calls that read bodies, wells and galaxies share. */
#ifndef BPT_QUERY_READING_H
#define BPT_QUERY_READING_H

#include "step/universe.h"

/* Slots are read in blocks of at most this many, whose scratch fits the stack. */
enum { READ_BLOCK = 256 };

static inline slot_range first_block(slot_range slots)
{
    return (slot_range){slots.begin, min_u32(slots.end, slots.begin + READ_BLOCK)};
}

/* Runs the next statement for each block of a range. */
#define FOR_EACH_BLOCK(block, slots)                                                               \
    for (slot_range block = first_block(slots); (block).begin < (slots).end;                       \
         (block) = first_block((slot_range){(block).end, (slots).end}))

/* Wraps a host's angles, and refuses any that is not finite. */
bpt_status place_from_host(double ring, double tube, place *at);

/* The bin of each slot of a block, on a grid of equal-area rows. */
DECLARE_KERNEL(void, find_bins,
               (const particle_view *particles, const skin *skin, slot_range block,
                uint32_t columns, uint32_t rows, uint32_t bins[READ_BLOCK]));

#endif
