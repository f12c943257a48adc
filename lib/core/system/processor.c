/* Counting cores and choosing the instruction set. */
#include "core/system/processor.h"

#include "core/math/exact.h"
#include "core/system/cgroup.h"
#include "core/system/threads.h"

#include <stdatomic.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <sched.h>
#include <unistd.h>
#endif

static long processors_allowed(void)
{
#if defined(_WIN32)
    /* A process that spans groups of processors has no mask. */
    DWORD_PTR allowed, all;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed)
        return __builtin_popcountll(allowed);
    return (long)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
#elif !defined(POSIX_THREADS)
    return 1;
#else
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
#endif
}

uint32_t processor_count(void)
{
    const long count = processors_allowed();
    return count < 1 ? 1 : min_u32((uint32_t)count, BPT_MAX_THREADS);
}

uint32_t processor_cores(void)
{
#ifdef __linux__
    /* Read once: it takes several files, and every object that is made asks. */
    static atomic_uint quota;
    if (atomic_load(&quota) == 0) atomic_store(&quota, cgroup_cores(""));
    return min_u32(processor_count(), atomic_load(&quota));
#else
    return processor_count();
#endif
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
