/* Counting cores and choosing the instruction set. */
#include "core/processor.h"

#include "core/exact.h"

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
    return cores < 1 ? 1 : fewer((uint32_t)cores, BPT_MAX_THREADS);
}

bool processor_runs_wide(const bpt_host *host)
{
    if (host && host->narrow_vectors) return false;
#ifdef __x86_64__
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

const char *bpt_instruction_set(const bpt_host *host)
{
    if (processor_runs_wide(host)) return "avx2";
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
