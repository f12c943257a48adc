/* Sharing a list of jobs among threads. */
#include "jobs.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct job_list {
    bpt_job *job;
    void *context;
    uint32_t count;
    atomic_uint next;
} job_list;

static void *work(void *argument)
{
    job_list *list = argument;
    for (uint32_t i; (i = atomic_fetch_add(&list->next, 1)) < list->count;)
        list->job(list->context, i);
    return NULL;
}

/* A pass over a picture takes milliseconds, so starting threads for each costs next to nothing.
 * The jobs of a thread that will not start go to the others. */
void jobs_run(uint32_t threads, uint32_t count, bpt_job *job, void *context)
{
    job_list list = {.job = job, .context = context, .count = count};
    pthread_t others[BPT_MAX_THREADS];
    uint32_t started = 0;
    while (started + 1 < threads && started + 1 < count &&
           pthread_create(&others[started], NULL, work, &list) == 0)
        started++;
    work(&list);
    while (started) pthread_join(others[--started], NULL);
}
