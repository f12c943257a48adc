/* Counting cores and choosing the instruction set. */
#include "core/system/processor.h"

#include "core/math/exact.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

uint32_t processor_cores(void)
{
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    const int cores = 1;
#elif defined(__linux__)
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
#elif defined(_WIN32)
    const int cores = pthread_num_processors_np();
#else
    const int cores = (int)sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return cores < 1 ? 1 : min_u32((uint32_t)cores, BPT_MAX_THREADS);
}

uint32_t processor_lanes(const bpt_host *host)
{
    uint32_t lanes = 4;
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2")) lanes = 8;
    /* The first processors with AVX-512 lack VBMI2, and slow their clock for its sake. */
    if (__builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        lanes = 16;
#endif
    while (host && host->max_lanes > 0 && lanes > max_u32(host->max_lanes, 4)) lanes /= 2;
    return lanes;
}

const char *bpt_instruction_set(const bpt_host *host)
{
    if (processor_lanes(host) > 4) return processor_lanes(host) == 8 ? "avx2" : "avx512";
#if defined(__wasm_simd128__)
    return "simd128";
#elif defined(__SSE2__)
    return "sse2";
#elif defined(__ARM_NEON)
    return "neon";
#else
    return "scalar";
#endif
}
