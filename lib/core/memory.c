/* The host's allocator, aligned blocks from it, and arenas. */
#include "core/memory.h"

#include "core/sized.h"
#include "core/status.h"
#include "core/system/processor.h"

#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

/* AddressSanitizer sees one block, so we show it where each array in the block ends. */
#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes) ((void)0)
#endif

/* Sits just before a block. */
typedef struct block_header {
    void *allocation;
    size_t bytes;
} block_header;

enum { OVERHEAD_BYTES = sizeof(block_header) + CACHE_LINE_BYTES - 1 };
static const uint64_t MOST_BYTES = PTRDIFF_MAX - OVERHEAD_BYTES;

static void *allocate_with_malloc(void *user, size_t bytes)
{
    (void)user;
    return malloc(bytes);
}

static void release_with_free(void *user, void *block)
{
    (void)user;
    free(block);
}

static const bpt_host DEFAULT_HOST = {.size = sizeof(bpt_host)};

void bpt_host_default_sized(bpt_host *host, size_t host_size)
{
    struct_write_default(host, host_size, &DEFAULT_HOST, sizeof DEFAULT_HOST);
}

static bpt_status host_check(const bpt_host *host)
{
    if (host->threads > BPT_MAX_THREADS)
        return FAIL(BPT_ERROR_LIMIT, "threads is %u, and the most is %d", host->threads,
                    BPT_MAX_THREADS);
    if (!host->allocate != !host->release)
        return FAIL(BPT_ERROR_ARGUMENT, "set both host.allocate and host.release, or neither");
    return BPT_OK;
}

bpt_status host_resolve(const bpt_host *given, bpt_host *host)
{
    bpt_host own = DEFAULT_HOST;
    if (given) TRY(struct_read(&own, sizeof own, given, "host"));
    TRY(host_check(&own));
    *host = own;
    if (host->threads == 0) host->threads = processor_cores();
    if (!host->allocate) {
        host->allocate = allocate_with_malloc;
        host->release = release_with_free;
    }
    return BPT_OK;
}

/* Sweeping several large arrays at once outruns the processor's table of small pages. */
static void ask_for_huge_pages(char *block, size_t bytes)
{
#ifdef __linux__
    const size_t huge_page = (size_t)2 << 20, before = (0 - (uintptr_t)block) % huge_page;
    if (bytes >= before + huge_page)
        madvise(block + before, (bytes - before) / huge_page * huge_page, MADV_HUGEPAGE);
#else
    (void)block, (void)bytes;
#endif
}

bpt_status memory_allocate(const bpt_host *host, uint64_t bytes, const char *what, void **block)
{
    char *allocation =
        bytes <= MOST_BYTES ? host->allocate(host->user, (size_t)bytes + OVERHEAD_BYTES) : NULL;
    if (!allocation)
        return FAIL(BPT_ERROR_MEMORY, "out of memory: no room for %s (%llu bytes)", what,
                    (unsigned long long)bytes);

    char *start = allocation + OVERHEAD_BYTES;
    start -= (uintptr_t)start % CACHE_LINE_BYTES;
    const block_header header = {allocation, (size_t)bytes};
    memcpy(start - sizeof header, &header, sizeof header);
    ask_for_huge_pages(start, header.bytes);
    *block = memset(start, 0, header.bytes);
    return BPT_OK;
}

void memory_release(const bpt_host *host, void *block)
{
    if (!block) return;
    const block_header *header = (const block_header *)block - 1;
    ASAN_UNPOISON_MEMORY_REGION(block, header->bytes);
    host->release(host->user, header->allocation);
}

/* An array takes an odd number of cache lines, with room to spare: otherwise arrays whose size is
 * a power of two would fall on the same cache sets as they are swept together. */
void *arena_carve(arena *arena, uint64_t bytes)
{
    char *array = arena->base ? arena->base + arena->used : NULL;
    if (array) ASAN_UNPOISON_MEMORY_REGION(array, (size_t)bytes);

    const uint64_t lines = (bytes / CACHE_LINE_BYTES + 1) | 1;
    const uint64_t lines_left = (UINT64_MAX - arena->used) / CACHE_LINE_BYTES;
    arena->used = lines <= lines_left ? arena->used + lines * CACHE_LINE_BYTES : UINT64_MAX;
    return array;
}

uint64_t arena_measure(arena_layout *layout, void *owner)
{
    arena empty = {0};
    layout(owner, &empty);
    return empty.used;
}

bpt_status arena_build(const bpt_host *host, arena_layout *layout, void *owner, const char *what,
                       void **block)
{
    const uint64_t bytes = arena_measure(layout, owner);
    void *base = NULL;
    TRY(memory_allocate(host, bytes, what, &base));
    ASAN_POISON_MEMORY_REGION(base, (size_t)bytes);
    layout(owner, &(arena){.base = base});
    *block = base;
    return BPT_OK;
}
