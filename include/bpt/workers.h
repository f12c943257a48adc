/* The library's threads, memory and error message, for code that builds on the public headers.
 * The renderer is written on these, and a host's own add-on may be too. */
#ifndef BPT_WORKERS_H
#define BPT_WORKERS_H

#include "base.h"

BPT_BEGIN

/** A parallel-for and an allocator, as a bpt_host describes them. One thread at a time uses it. */
typedef struct bpt_workers bpt_workers;

/** One task of a run. `worker` is below the thread count, and no two tasks hold the same one at
 *  once, so it can choose scratch memory. */
typedef void bpt_worker_job(void *context, uint32_t index, uint32_t worker);

/** Starts the threads, unless `host` brings its own. */
BPT_API bpt_status bpt_workers_create(const bpt_host *host, bpt_workers **workers);
/** Accepts NULL. */
BPT_API void bpt_workers_destroy(bpt_workers *workers);

/** The threads that a run may use, the caller's included. */
BPT_API uint32_t bpt_workers_threads(const bpt_workers *workers);
/** The widest vectors to use, in floats: 4, 8 or 16. */
BPT_API uint32_t bpt_workers_lanes(const bpt_workers *workers);

/** Runs tasks 0 to `count` - 1 and returns when all are done. Tasks round to nearest, whatever the
 *  host's float mode. A run of one task stays on the calling thread, and only such a task may
 *  start further runs. */
BPT_API void bpt_workers_run(const bpt_workers *workers, uint32_t count, bpt_worker_job *task,
                             void *context);

/** Allocates zeroed memory, aligned to 64 bytes. A failure's message names `what`. */
BPT_API bpt_status bpt_workers_allocate(const bpt_workers *workers, uint64_t bytes,
                                        const char *what, void **block);
/** Accepts a NULL block. */
BPT_API void bpt_workers_release(const bpt_workers *workers, void *block);

/** Sets this thread's bpt_error_message(), and returns `status`. */
BPT_API bpt_status bpt_fail(bpt_status status, const char *message);

BPT_END

#endif
