/* A universe's state as a flat list of named parts, and the hashing and copying of those parts. */
#ifndef BPT_SNAPSHOT_DIGEST_H
#define BPT_SNAPSHOT_DIGEST_H

#include "core/math/kernel.h"
#include "core/system/workers.h"
#include "snapshot/stored_config.h"
#include "step/command.h"

#include <bpt/snapshot.h>

enum { MAX_PARTS = 64 };

typedef struct state_part {
    bpt_module module;
    const char *name;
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
    stored_config config;
    command_log commands;
} part_list;

/* Walks every module but the config, in order, and keeps `*module` at the present one. `commands`
 * stands in for the universe's own log. */
void parts_walk(bpt_universe *universe, command_log *commands, state_walk *walk,
                bpt_module *module);

/* Lists all that a snapshot holds. Part 0 is the config. */
void parts_list(part_list *list, const bpt_universe *universe);

/* Both copy each part that has somewhere to go. The second also sets every hash. */
void parts_copy(state_part *parts, uint32_t count, const workers *workers);
void parts_hash(state_part *parts, uint32_t count, const workers *workers);

/* The digest of a universe or of a view. */
uint64_t digest_of(const bpt_universe *universe, const workers *workers);

/* XXH3, 64 bits. */
DECLARE_KERNEL(uint64_t, digest_hash, (const void *bytes, size_t count, uint64_t seed));

#endif
