/* Parallel-for, on the host's job system or on our own pool. */
#ifndef BPT_CORE_SYSTEM_WORKERS_H
#define BPT_CORE_SYSTEM_WORKERS_H

#include "core/symbols.h"

#include <bpt/base.h>
#include <stdbool.h>

typedef struct workers {
    bpt_host host;  /* Resolved: `threads` is at least 1. */
    uint32_t lanes; /* The width of the kernels that run. */
    struct pool *pool;
} workers;

/* `worker` is below host.threads, and no two tasks hold the same one at once: it picks scratch
 * space. A result must never depend on it. */
typedef void worker_task(void *context, uint32_t task, uint32_t worker);

/* Allocates all the memory that running will need. `host` may be NULL. */
bpt_status workers_create(workers *workers, const bpt_host *host);
void workers_destroy(workers *workers);

/* Runs tasks 0 to count - 1 in our float mode, and cannot fail. Each worker starts on the same
 * even share every time, to find its data in its own cache, and then helps the others.
 * One run at a time: neither a task nor another thread may start a second on the same workers. */
void workers_run(const workers *workers, uint32_t count, worker_task *task, void *context);

#endif
