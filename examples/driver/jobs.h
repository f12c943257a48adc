/* Sharing a list of jobs among threads. */
#ifndef DRIVER_JOBS_H
#define DRIVER_JOBS_H

#include <bpt/base.h>

/* Calls job(context, i) for each i below `count` on up to `threads` threads, the caller's
 * included, and returns when all are done. */
void jobs_run(uint32_t threads, uint32_t count, bpt_job *job, void *context);

#endif
