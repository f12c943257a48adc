/* Threads that help whoever calls them: they spin briefly between calls, and then sleep.
 *
 * Help is never promised. A thread may come late, or not at all, so the caller does whatever is
 * left and waits only for work that another has begun. */
#ifndef BPT_CORE_SYSTEM_THREAD_POOL_H
#define BPT_CORE_SYSTEM_THREAD_POOL_H

#include "core/symbols.h"

#include <bpt/base.h>
#include <stdatomic.h>

typedef struct thread_pool thread_pool;

/* Starts as many of host->threads - 1 threads as the system allows. After a call, each that is
 * awake runs help(context, its number from 1), in our float mode. */
bpt_status thread_pool_create(const bpt_host *host, bpt_job *help, void *context,
                              thread_pool **made);
/* Accepts NULL. */
void thread_pool_destroy(const bpt_host *host, thread_pool *pool);

/* Asks for up to `wanted` threads. In a forked child it first starts them anew. */
void thread_pool_call(thread_pool *pool, uint32_t wanted);

/* Returns when `unfinished` is zero. A thread that makes it zero then calls thread_pool_report. */
void thread_pool_await(thread_pool *pool, const atomic_uint *unfinished);
void thread_pool_report(thread_pool *pool);

#endif
