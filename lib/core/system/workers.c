/* Sharing out a parallel-for's tasks. */
#include "core/system/workers.h"

#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "core/memory.h"
#include "core/status.h"
#include "core/system/processor.h"
#include "core/system/thread_pool.h"

#include <stdalign.h>

/* The tasks left of one worker's share: the first in the low word, the end in the high one. */
typedef struct share {
    alignas(CACHE_LINE_BYTES) _Atomic uint64_t range;
} share;

/* A thread may arrive during any later run, or between two, so it reads `task` and `context` only
 * once it holds a task: that run cannot end without it. */
typedef struct pool {
    thread_pool *thread_pool; /* NULL when the host runs the jobs. */
    uint32_t share_count;
    alignas(CACHE_LINE_BYTES) worker_task *task;
    void *context;
    atomic_uint unfinished;
    share shares[];
} pool;

static const uint64_t ONE_AT_THE_END = UINT64_C(1) << 32;

enum { OWNERS_LAST_TASKS = 3 };

/* In the low word: the share's own worker has come, and so will finish it. */
static const uint64_t OWNER_AT_WORK = UINT64_C(1) << 31;

/* The owner takes from the front and others from the back, so each keeps to a run of neighbours.
 * They leave a working owner its last few: moving their data to another core would cost more. */
static bool claim(share *share, bool own, uint32_t *task)
{
    uint64_t range = atomic_load_explicit(&share->range, memory_order_relaxed);
    for (;;) {
        const uint32_t first = (uint32_t)(range & (OWNER_AT_WORK - 1));
        const uint32_t end = (uint32_t)(range >> 32);
        if (first == end || (!own && end - first <= OWNERS_LAST_TASKS && range & OWNER_AT_WORK))
            return false;
        *task = own ? first : end - 1;
        if (atomic_compare_exchange_weak_explicit(
                &share->range, &range, own ? (range + 1) | OWNER_AT_WORK : range - ONE_AT_THE_END,
                memory_order_acquire, memory_order_relaxed))
            return true;
    }
}

/* Runs tasks until none is left to claim, and counts them. */
static uint32_t drain(pool *pool, uint32_t worker)
{
    uint32_t done = 0;
    for (uint32_t i = 0; i < pool->share_count; i++) {
        share *share = &pool->shares[(worker + i) % pool->share_count];
        for (uint32_t task = 0; claim(share, i == 0, &task); done++)
            pool->task(pool->context, task, worker);
    }
    return done;
}

/* True for the worker that ends the run. */
static bool finish(pool *pool, uint32_t done)
{
    return done > 0 && atomic_fetch_sub(&pool->unfinished, done) == done;
}

static void help_as_pool_thread(void *context, uint32_t worker)
{
    pool *pool = context;
    if (finish(pool, drain(pool, worker))) thread_pool_report(pool->thread_pool);
}

static void help_as_host_job(void *context, uint32_t worker)
{
    EXACT_FLOATS;
    drain(context, worker);
}

static void deal(pool *pool, uint32_t count, uint32_t worker_count)
{
    atomic_store_explicit(&pool->unfinished, count, memory_order_relaxed);
    for (uint64_t worker = 0; worker < worker_count; worker++) {
        const uint64_t first = count * worker / worker_count;
        const uint64_t end = count * (worker + 1) / worker_count;
        atomic_store_explicit(&pool->shares[worker].range, end << 32 | first, memory_order_release);
    }
}

bpt_status workers_create(workers *workers, const bpt_host *host)
{
    workers->pool = NULL;
    TRY(host_resolve(host, &workers->host));
    host = &workers->host;
    workers->lanes = processor_lanes(host);
    if (host->threads == 1) return BPT_OK;

    void *block = NULL;
    TRY(memory_allocate(host, sizeof(pool) + host->threads * sizeof(share), "the threads", &block));
    pool *pool = workers->pool = block;
    pool->share_count = host->threads;
    if (host->parallel_for) return BPT_OK;

    const bpt_status status =
        thread_pool_create(host, help_as_pool_thread, pool, &pool->thread_pool);
    if (status != BPT_OK) workers_destroy(workers);
    return status;
}

void workers_destroy(workers *workers)
{
    if (!workers->pool) return;
    thread_pool_destroy(&workers->host, workers->pool->thread_pool);
    memory_release(&workers->host, workers->pool);
    workers->pool = NULL;
}

void workers_run(const workers *workers, uint32_t count, worker_task *task, void *context)
{
    EXACT_FLOATS;
    pool *pool = workers->pool;
    if (!pool || count < 2) {
        for (uint32_t i = 0; i < count; i++) task(context, i, 0);
        return;
    }

    const uint32_t worker_count = min_u32(count, pool->share_count);
    pool->task = task;
    pool->context = context;
    deal(pool, count, worker_count);
    if (pool->thread_pool) {
        thread_pool_call(pool->thread_pool, worker_count - 1);
        if (!finish(pool, drain(pool, 0))) thread_pool_await(pool->thread_pool, &pool->unfinished);
    } else {
        workers->host.parallel_for(workers->host.user, worker_count, help_as_host_job, pool);
    }
}
