/* Memory from the host's allocator, and arrays carved from one block of it. */
#ifndef BPT_CORE_MEMORY_H
#define BPT_CORE_MEMORY_H

#include "core/system/processor.h"

#include <bpt/base.h>

/* Checks a host's struct, which may be NULL, and fills in every default. */
bpt_status host_resolve(const bpt_host *given, bpt_host *host);

/* Allocates zeroed memory on a cache line's boundary. Its pages are touched now, so that no tick
 * pays for them. A failure names `what`. */
bpt_status memory_allocate(const bpt_host *host, uint64_t bytes, const char *what, void **block);
/* Accepts NULL. */
void memory_release(const bpt_host *host, void *block);

/* Starts fetching array[index] into the cache. The index may be out of range. */
#define prefetch_item(array, index)                                                                \
    __builtin_prefetch((const void *)((uintptr_t)(array) + (size_t)(index) * sizeof *(array)))

/* A module lays out its arrays in one function, which runs twice: on an empty arena to measure
 * them, and again to place them. So an estimate of memory cannot drift from the truth. */
typedef struct arena {
    char *base;
    uint64_t used;
} arena;

void *arena_carve(arena *arena, uint64_t bytes);
#define CARVE(arena, pointer, count)                                                               \
    ((pointer) = arena_carve(arena, (uint64_t)(count) * sizeof *(pointer)))

typedef void arena_layout(void *owner, arena *arena);

/* Leaves the owner's pointers NULL. */
uint64_t arena_measure(arena_layout *layout, void *owner);
/* Measures, allocates one block and places the arrays in it. */
bpt_status arena_build(const bpt_host *host, arena_layout *layout, void *owner, const char *what,
                       void **block);

#endif
