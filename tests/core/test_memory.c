/* The host's struct, aligned blocks from any allocator, and arenas. */
#include "core/memory.h"
#include "core/system/processor.h"
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

/* Gives dirty memory, `skew` bytes off malloc's alignment. */
typedef struct skewed_heap {
    size_t skew;
    int calls, live;
    bool refuses;
} skewed_heap;

static void *allocate_skewed(void *user, size_t bytes)
{
    skewed_heap *heap = user;
    heap->calls++;
    if (heap->refuses) return NULL;
    char *block = malloc(bytes + heap->skew);
    assert_non_null(block);
    heap->live++;
    return memset(block + heap->skew, 0xa5, bytes);
}

static void release_skewed(void *user, void *block)
{
    skewed_heap *heap = user;
    heap->live--;
    free((char *)block - heap->skew);
}

static bpt_host host_on(skewed_heap *heap)
{
    bpt_host host = bpt_host_default();
    host.user = heap;
    host.allocate = allocate_skewed;
    host.release = release_skewed;
    return host;
}

static void blocks_are_aligned_and_zeroed_whatever_the_allocator_gives(void **state)
{
    (void)state;
    static const char ZEROS[300] = {0};
    for (size_t skew = 0; skew <= CACHE_LINE_BYTES; skew++) {
        skewed_heap heap = {.skew = skew};
        const bpt_host host = host_on(&heap);
        void *block = NULL;
        assert_ok(memory_allocate(&host, 4 * skew, "a test", &block));
        assert_int_equal((uintptr_t)block % CACHE_LINE_BYTES, 0);
        assert_memory_equal(block, ZEROS, 4 * skew);
        memory_release(&host, block);
        memory_release(&host, NULL);
        assert_int_equal(heap.live, 0);
    }
}

static void a_refusal_names_what_was_wanted(void **state)
{
    (void)state;
    const bpt_host host = host_on(&(skewed_heap){.refuses = true});
    void *block = NULL;
    assert_int_equal(memory_allocate(&host, 1234, "the mesh", &block), BPT_ERROR_MEMORY);
    assert_null(block);
    assert_non_null(strstr(bpt_error_message(), "the mesh (1234 bytes)"));
}

static void sizes_past_the_address_space_never_reach_the_allocator(void **state)
{
    (void)state;
    skewed_heap heap = {0};
    const bpt_host host = host_on(&heap);
    const uint64_t sizes[] = {UINT64_MAX, SIZE_MAX - 8, PTRDIFF_MAX};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        void *block = NULL;
        assert_int_equal(memory_allocate(&host, sizes[i], "a test", &block), BPT_ERROR_MEMORY);
    }
    assert_int_equal(heap.calls, 0);
}

typedef struct arrays {
    uint64_t count;
    uint8_t *bytes;
    double *doubles;
    float *floats;
} arrays;

static void lay_out(void *owner, arena *arena)
{
    arrays *arrays = owner;
    CARVE(arena, arrays->bytes, arrays->count);
    CARVE(arena, arrays->doubles, arrays->count);
    CARVE(arena, arrays->floats, arrays->count);
}

static void arrays_are_aligned_apart_and_within_the_measure(void **state)
{
    (void)state;
    const bpt_host host = host_on(&(skewed_heap){.skew = 3});
    for (uint64_t count = 0; count < 200; count++) {
        arrays arrays = {.count = count};
        const uint64_t measure = arena_measure(lay_out, &arrays);
        assert_null(arrays.doubles);

        void *block = NULL;
        assert_ok(arena_build(&host, lay_out, &arrays, "a test", &block));
        assert_int_equal((uintptr_t)arrays.doubles % CACHE_LINE_BYTES, 0);
        assert_int_equal((uintptr_t)arrays.floats % CACHE_LINE_BYTES, 0);
        assert_true((char *)(arrays.bytes + count) <= (char *)arrays.doubles);
        assert_true((char *)(arrays.doubles + count) <= (char *)arrays.floats);
        assert_true((char *)(arrays.floats + count) <= (char *)block + measure);
        memory_release(&host, block);
    }
}

static void an_arena_too_large_to_count_is_refused(void **state)
{
    (void)state;
    const bpt_host host = host_on(&(skewed_heap){0});
    /* 13 bytes for each wrap round to a handful. */
    arrays arrays = {.count = UINT64_MAX / 13 + 1};
    void *block = NULL;
    assert_int_equal(arena_build(&host, lay_out, &arrays, "a test", &block), BPT_ERROR_MEMORY);
}

static void assert_host_refused(bpt_host given, bpt_status status, const char *cause)
{
    bpt_host host;
    assert_int_equal(host_resolve(&given, &host), status);
    assert_non_null(strstr(bpt_error_message(), cause));
}

static void a_bad_host_is_refused_by_its_field(void **state)
{
    (void)state;
    const uint32_t size = sizeof(bpt_host);
    assert_host_refused((bpt_host){0}, BPT_ERROR_ARGUMENT, "host.size");
    assert_host_refused((bpt_host){.size = size, .threads = BPT_MAX_THREADS + 1}, BPT_ERROR_LIMIT,
                        "threads");
    assert_host_refused((bpt_host){.size = size, .allocate = allocate_skewed}, BPT_ERROR_ARGUMENT,
                        "host.release");
    assert_host_refused((bpt_host){.size = size, .release = release_skewed}, BPT_ERROR_ARGUMENT,
                        "host.allocate");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_aligned_and_zeroed_whatever_the_allocator_gives),
        cmocka_unit_test(a_refusal_names_what_was_wanted),
        cmocka_unit_test(sizes_past_the_address_space_never_reach_the_allocator),
        cmocka_unit_test(arrays_are_aligned_apart_and_within_the_measure),
        cmocka_unit_test(an_arena_too_large_to_count_is_refused),
        cmocka_unit_test(a_bad_host_is_refused_by_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
