/* Small scenes set up by hand, for the tests of stars, wells and feedback. */
#ifndef BPT_TESTS_SUPPORT_STAGED_H
#define BPT_TESTS_SUPPORT_STAGED_H

#include "step/universe.h"
#include "support/testing.h"
#include "support/universes.h"

/* A universe at its Physical Nova that holds these bodies alone, with their index as `member`.
 * Its skin is flat, 256 cells a side, and does not expand. Gravity is too weak to move anything,
 * nothing cools, merges or pushes, and no cloud passes the gate. One that is let through takes 2
 * Gyr to form its stars, whatever its metals. `settings` come on top. */
bpt_universe *staged(const char *settings, const bpt_body *bodies, size_t count);

/* Settings under which every cloud with gas passes the gate. */
#define OPEN_GATE "sound_speed=1e-9 "

/* A body of gas, so many cells from the middle of a cloud on that skin. */
bpt_body staged_body(double ring_cells, double tube_cells, double mass);
bpt_well staged_well(double ring_cells, double tube_cells, double mass);

bpt_body body_of_member(const bpt_universe *universe, uint32_t member);
uint32_t cloud_of_member(const bpt_universe *universe, uint32_t member);

/* Turns gas of a body into `count` stars, born now. */
void plant_stars(bpt_universe *universe, uint32_t member, float suns, uint32_t count,
                 bool metal_free);

#endif
