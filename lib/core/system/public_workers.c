/* The public calls of workers.h. */
#include "core/arguments.h"
#include "core/memory.h"
#include "core/system/workers.h"

#include <bpt/workers.h>

struct bpt_workers {
    workers own;
};

bpt_status bpt_workers_create(const bpt_host *host, bpt_workers **workers)
{
    REQUIRE(workers);
    bpt_workers made;
    TRY(workers_create(&made.own, host));
    void *block = NULL;
    const bpt_status status = memory_allocate(&made.own.host, sizeof made, "the workers", &block);
    if (status != BPT_OK) {
        workers_destroy(&made.own);
        return status;
    }
    *workers = block;
    **workers = made;
    return BPT_OK;
}

void bpt_workers_destroy(bpt_workers *workers)
{
    if (!workers) return;
    const bpt_host host = workers->own.host;
    workers_destroy(&workers->own);
    memory_release(&host, workers);
}

uint32_t bpt_workers_threads(const bpt_workers *workers)
{
    return workers ? workers->own.host.threads : 0;
}

uint32_t bpt_workers_lanes(const bpt_workers *workers)
{
    return workers ? workers->own.lanes : 0;
}

void bpt_workers_run(const bpt_workers *workers, uint32_t count, bpt_worker_job *task,
                     void *context)
{
    if (workers && task) workers_run(&workers->own, count, task, context);
}

bpt_status bpt_workers_allocate(const bpt_workers *workers, uint64_t bytes, const char *what,
                                void **block)
{
    REQUIRE(workers);
    REQUIRE(what);
    REQUIRE(block);
    return memory_allocate(&workers->own.host, bytes, what, block);
}

void bpt_workers_release(const bpt_workers *workers, void *block)
{
    if (workers) memory_release(&workers->own.host, block);
}

bpt_status bpt_fail(bpt_status status, const char *message)
{
    return FAIL(status, "%s", message ? message : "");
}
