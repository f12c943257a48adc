/* A universe's state as a flat list of named parts, and the hashing and copying of those parts. */
#ifndef BPT_SNAPSHOT_PARTS_H
#define BPT_SNAPSHOT_PARTS_H

#include "core/math/kernel.h"
#include "step/state.h"

enum { MAX_PARTS = 96 };

typedef struct state_part {
    bpt_module module;
    const char *name;
    state_layout layout;
    const void *from;
    void *to; /* Where a copy goes; NULL for none. */
    uint64_t bytes;
    uint64_t hash;
} state_part;

/* Parts point into the universe and into the list itself, so it must not be moved. */
typedef struct part_list {
    state_walk walk;
    bpt_module module; /* The one being walked. */
    uint32_t count;
    state_part parts[MAX_PARTS];
    command_log commands;
} part_list;

/* Walks every module but the config, in order, and keeps `*module` at the present one. `commands`
 * stands in for the universe's own log. */
void parts_walk(bpt_universe *universe, command_log *commands, state_walk *walk,
                bpt_module *module);

/* Lists every module but the config, with the first `commands` of the log. */
void parts_list(part_list *list, const bpt_universe *universe, uint32_t commands);

/* Both copy each part that has somewhere to go. The second also sets every hash. */
void parts_copy(state_part *parts, uint32_t count, const workers *workers);
void parts_hash(state_part *parts, uint32_t count, const workers *workers);

/* XXH3, 64 bits. */
DECLARE_KERNEL(uint64_t, hash_bytes, (const void *bytes, size_t count, uint64_t seed));

#endif
