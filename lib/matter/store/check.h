/* The long checks of a snapshot's matter. Those over a range are range_checks. */
#ifndef BPT_MATTER_STORE_CHECK_H
#define BPT_MATTER_STORE_CHECK_H

#include "matter/matter.h"

/* Far above anything that a run reaches, and low enough that no later sum or product overflows. */
#define MOST_MASS 1e24F
#define MOST_POTENTIAL 1e30F
#define MOST_MOMENTUM 1e12F

DECLARE_KERNEL(bool, potential_is_sound, (const void *potential, size_t begin, size_t end));
/* Of a particle set: momenta are in range, and each slot names a record or is empty. */
DECLARE_KERNEL(bool, slots_are_sound, (const void *context, size_t begin, size_t end));
/* Of a matter's body members: each living one's record is in range, and agrees with its slot. */
DECLARE_KERNEL(bool, bodies_are_sound, (const void *context, size_t begin, size_t end));
/* How many name a slot or a member. */
DECLARE_KERNEL(uint32_t, count_occupied, (const uint32_t *links, uint32_t count));

#endif
