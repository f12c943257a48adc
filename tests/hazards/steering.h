/* Seeded random numbers and commands. The fuzzer's seeds share them. */
#ifndef BPT_TESTS_HAZARDS_STEERING_H
#define BPT_TESTS_HAZARDS_STEERING_H

#include <bpt/bpt.h>

/* Each draw advances `*dice`, which may start at any number. */
uint32_t roll_below(uint64_t *dice, uint32_t end);
double roll_between(uint64_t *dice, double low, double high);

/* A valid command for any tick of this universe's life, with masses up to 10^`heaviest`. */
bpt_command roll_command(uint64_t *dice, const bpt_universe *universe, double heaviest);

/* Submits `count` moderate commands, before the Physical Nova. */
bpt_status steer(bpt_universe *universe, uint64_t seed, uint32_t count);

#endif
