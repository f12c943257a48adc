/* A thread for one job at a time, for code that builds on the public headers. The player steps a
 * universe on one. */
#ifndef BPT_TASK_H
#define BPT_TASK_H

#include "base.h"

BPT_BEGIN

/** Its thread sleeps between jobs, takes none of the host's signals, and starts anew in a forked
 *  child. One thread at a time may start jobs; any may ask or wait. */
typedef struct bpt_task bpt_task;

/** Starts the thread, where there can be one. */
BPT_API bpt_status bpt_task_create(const bpt_host *host, bpt_task **task);
/** Waits for the job in hand. Accepts NULL. */
BPT_API void bpt_task_destroy(bpt_task *task);

/** 1 if it has a thread; otherwise each job is done before bpt_task_start() returns. */
BPT_API uint32_t bpt_task_is_threaded(const bpt_task *task);

/** Waits for the last job, then starts job(context, 0). It rounds to nearest, whatever the host's
 *  float mode. */
BPT_API void bpt_task_start(bpt_task *task, bpt_job *job, void *context);
/** 1 once the job has returned, and all that it wrote can be read. Never blocks. */
BPT_API uint32_t bpt_task_done(const bpt_task *task);
/** Blocks until the job has returned. */
BPT_API void bpt_task_wait(const bpt_task *task);

BPT_END

#endif
