/* What the processor offers this process. */
#ifndef BPT_CORE_SYSTEM_PROCESSOR_H
#define BPT_CORE_SYSTEM_PROCESSOR_H

#include "core/symbols.h"

#include <bpt/base.h>
#include <stdbool.h>

enum { CACHE_LINE_BYTES = 64 };

/* The processors that the calling thread may run on, from 1 to BPT_MAX_THREADS. */
uint32_t processor_count(void);
/* As many of those as a container's quota can keep busy. */
uint32_t processor_cores(void);

/* The width of the kernels that run for `host`, which may be NULL. */
uint32_t processor_lanes(const bpt_host *host);

/* Tells the core that this is a busy wait. */
static inline void processor_relax(void)
{
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

#endif
