/* One job at a time, on a thread that sleeps between them; and the public handle on that. */
#include "core/system/task.h"

#include "core/arguments.h"
#include "core/assert.h"
#include "core/math/float_mode.h"
#include "core/memory.h"

#include <bpt/task.h>

static bool has_thread(const background_task *task)
{
    return task->threaded && task->generation == thread_generation();
}

static bool is_behind(const background_task *task, unsigned jobs)
{
    return (int)(jobs - atomic_load(&task->finished)) > 0;
}

/* False when it is time to stop. */
static bool sleep_until_started(background_task *task)
{
    HOLD(&task->lock);
    while (!is_behind(task, atomic_load(&task->started)) && !task->stopping)
        condition_wait(&task->changed, &task->lock);
    return !task->stopping;
}

static void serve(void *argument)
{
    EXACT_FLOATS;
    background_task *task = argument;
    while (sleep_until_started(task)) {
        task->job(task->context, 0);
        HOLD(&task->lock);
        atomic_fetch_add(&task->finished, 1);
        condition_broadcast(&task->changed);
    }
}

static bool ensure_thread(background_task *task)
{
    if (has_thread(task)) return true;
    atomic_store(&task->finished, atomic_load(&task->started));
    mutex_init(&task->lock);
    condition_init(&task->changed);
    task->threaded = thread_start(&task->thread, serve, task);
    task->generation = thread_generation();
    if (task->threaded) return true;
    condition_destroy(&task->changed);
    mutex_destroy(&task->lock);
    return false;
}

void task_start(background_task *task, bpt_job *job, void *context)
{
    ASSERT(!task_is_running(task));
    if (!ensure_thread(task)) {
        EXACT_FLOATS;
        job(context, 0);
        return;
    }
    HOLD(&task->lock);
    task->job = job;
    task->context = context;
    atomic_fetch_add(&task->started, 1);
    condition_broadcast(&task->changed);
}

/* A job that a fork has cut off will never end, so nothing waits for it. */
bool task_is_running(const background_task *task)
{
    return is_behind(task, atomic_load(&task->started)) && has_thread(task);
}

void task_wait(const background_task *task)
{
    const unsigned jobs = atomic_load(&task->started);
    if (!is_behind(task, jobs) || !has_thread(task)) return;
    background_task *shared = (background_task *)task;
    HOLD(&shared->lock);
    while (is_behind(task, jobs)) condition_wait(&shared->changed, &shared->lock);
}

void task_destroy(background_task *task)
{
    if (!has_thread(task)) return;
    task_wait(task);
    mutex_lock(&task->lock);
    task->stopping = true;
    condition_broadcast(&task->changed);
    mutex_unlock(&task->lock);
    thread_join(&task->thread);
    condition_destroy(&task->changed);
    mutex_destroy(&task->lock);
}

/* ---- The public handle */

struct bpt_task {
    background_task task;
    bpt_host host;
};

bpt_status bpt_task_create(const bpt_host *host, bpt_task **task)
{
    REQUIRE(task);
    bpt_host resolved;
    void *block;
    TRY(host_resolve(host, &resolved));
    TRY(memory_allocate(&resolved, sizeof **task, "a task", &block));
    *task = block;
    (*task)->host = resolved;
    (void)ensure_thread(&(*task)->task);
    return BPT_OK;
}

void bpt_task_destroy(bpt_task *task)
{
    if (!task) return;
    const bpt_host host = task->host;
    task_destroy(&task->task);
    memory_release(&host, task);
}

uint32_t bpt_task_is_threaded(const bpt_task *task)
{
    return task->task.threaded;
}

void bpt_task_start(bpt_task *task, bpt_job *job, void *context)
{
    task_wait(&task->task);
    task_start(&task->task, job, context);
}

uint32_t bpt_task_done(const bpt_task *task)
{
    return !task_is_running(&task->task);
}

void bpt_task_wait(const bpt_task *task)
{
    task_wait(&task->task);
}
