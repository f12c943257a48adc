/* XXH3, compiled for each vector width. Every width gives the same hash. */
#include "snapshot/parts.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t KERNEL(hash_bytes)(const void *bytes, size_t count, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes, count, seed);
}
