/* Bringing two stretches of memory into the second-level cache, a step at a time, while a loop that
 * waits on arithmetic goes on. */
#ifndef BPT_MATTER_GRAVITY_PREFETCHER_H
#define BPT_MATTER_GRAVITY_PREFETCHER_H

#include "core/math/vector.h"
#include "core/system/processor.h"

/* Addresses are integers, since a stretch may run past its array. */
typedef struct prefetcher {
    uintptr_t one, other;
    size_t done, step;
} prefetcher;

/* With too few steps, it fetches only the stretches' beginnings. */
INLINE prefetcher prefetcher_for(const void *one, const void *other, size_t bytes, size_t steps)
{
    const size_t step = bytes / (steps + 1) + 1;
    return (prefetcher){(uintptr_t)one, (uintptr_t)other, 0,
                        step < CACHE_LINE_BYTES ? step : CACHE_LINE_BYTES};
}

INLINE void prefetcher_advance(prefetcher *ahead)
{
    __builtin_prefetch((const void *)(ahead->one + ahead->done), 0, 2);
    __builtin_prefetch((const void *)(ahead->other + ahead->done), 0, 2);
    ahead->done += ahead->step;
}

#endif
