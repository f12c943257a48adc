/* What the fuzzers share: libFuzzer's interface, a frugal host, and the test of a universe. */
#ifndef BPT_TESTS_FUZZ_FUZZING_H
#define BPT_TESTS_FUZZ_FUZZING_H

#include "hazards/looks.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* A valid input may ask for gigabytes. This host refuses, which keeps each run short. */
static inline void *allocate_little(void *user, size_t bytes)
{
    (void)user;
    return bytes <= (size_t)4 << 20 ? malloc(bytes) : NULL;
}

static inline void release_little(void *user, void *block)
{
    (void)user;
    free(block);
}

static inline bpt_host frugal_host(void)
{
    bpt_host host = bpt_host_default();
    host.threads = 1;
    host.allocate = allocate_little;
    host.release = release_little;
    return host;
}

static inline void require(int holds, const char *what)
{
    if (holds) return;
    fprintf(stderr, "broken promise: %s (last message: %s)\n", what, bpt_error_message());
    abort();
}

static inline void require_sound(const bpt_universe *universe, bpt_scene *scene)
{
    const char *fault = look_at(universe, scene).fault;
    require(!fault, fault);
}

#endif
