/* One job at a time, on a thread that sleeps between them. */
#ifndef BPT_CORE_SYSTEM_TASK_H
#define BPT_CORE_SYSTEM_TASK_H

#include "core/system/threads.h"

#include <bpt/base.h>
#include <stdatomic.h>

/* Zeroed, it is idle and has no thread yet. It must not be moved once it has one. */
typedef struct background_task {
    atomic_uint started, finished; /* Counts of jobs. */
    bpt_job *job;
    void *context;
    bool threaded, stopping;
    uint32_t generation; /* Of its thread. */
    thread thread;
    mutex lock;
    condition changed;
} background_task;

/* Starts job(context, 0) on an idle task, in our float mode. Where no thread can be started, the
 * job is done when this returns. */
void task_start(background_task *task, bpt_job *job, void *context);
/* These two are safe from any thread. */
bool task_is_running(const background_task *task);
void task_wait(const background_task *task);
/* Waits, and ends the thread. */
void task_destroy(background_task *task);

#endif
