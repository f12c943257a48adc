/* Starting, waking and stopping the library's own threads. */
#include "core/system/thread_pool.h"

#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "core/memory.h"
#include "core/status.h"
#include "core/system/processor.h"
#include "core/system/stopwatch.h"

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>

/* Longer than the serial stretches of a tick, and far shorter than a frame. */
static const double SPIN_SECONDS = 200e-6;
enum { SPINS_A_ROUND = 128 };

typedef struct member {
    thread_pool *thread_pool;
    uint32_t number;
    pthread_t thread;
} member;

struct thread_pool {
    alignas(CACHE_LINE_BYTES) atomic_uint calls; /* What spinning members watch. */

    alignas(CACHE_LINE_BYTES) atomic_uint awake; /* Members running, or told to. */
    atomic_bool caller_sleeps;
    bpt_job *help;
    void *context;
    uint32_t size, started;
    uint32_t most_awake; /* Waking more threads than cores would only slow the caller. */
    uint32_t forks;      /* The count of forks when the threads started. */

    alignas(CACHE_LINE_BYTES) pthread_mutex_t lock;
    pthread_cond_t called, finished;
    uint32_t wakeups;
    bool stopping;
    member members[];
};

/* How many forks lie between the first process and this one. Only the forking thread lives on in
 * a child, so a pool from before has no threads there, and its lock may be held for ever. */
static uint32_t forks;

/* Unused on Windows, which has no fork. */
__attribute__((unused)) static void count_fork(void)
{
    forks++;
}

static void watch_forks(void)
{
    (void)pthread_atfork(NULL, NULL, count_fork);
}

/* Spins for a few microseconds at most; true if `word` then equals `value`, or differs from it,
 * as asked. */
static bool spin_a_round(const atomic_uint *word, uint32_t value, bool until_equal)
{
    for (int spin = 0; spin < SPINS_A_ROUND; spin++) {
        if ((atomic_load_explicit(word, memory_order_acquire) == value) == until_equal) return true;
        processor_relax();
    }
    return false;
}

/* Yields between rounds, in case a thread with work to do wants this core. */
static bool spin_for_call(thread_pool *thread_pool, uint32_t answered)
{
    if (spin_a_round(&thread_pool->calls, answered, false)) return true;
    for (const double end = wall_seconds() + SPIN_SECONDS; wall_seconds() < end; sched_yield())
        if (spin_a_round(&thread_pool->calls, answered, false)) return true;
    return false;
}

/* False when it is time to stop. */
static bool sleep_until_woken(thread_pool *thread_pool)
{
    pthread_mutex_lock(&thread_pool->lock);
    while (!thread_pool->wakeups && !thread_pool->stopping)
        pthread_cond_wait(&thread_pool->called, &thread_pool->lock);
    const bool woken = !thread_pool->stopping;
    if (woken) thread_pool->wakeups--;
    pthread_mutex_unlock(&thread_pool->lock);
    return woken;
}

static void *serve(void *argument)
{
    EXACT_FLOATS;
    const member *self = argument;
    thread_pool *thread_pool = self->thread_pool;
    while (sleep_until_woken(thread_pool)) {
        uint32_t answered = 0;
        do {
            answered = atomic_load_explicit(&thread_pool->calls, memory_order_acquire);
            thread_pool->help(thread_pool->context, self->number);
        } while (spin_for_call(thread_pool, answered));
        atomic_fetch_sub(&thread_pool->awake, 1);
    }
    return NULL;
}

static void start(thread_pool *thread_pool)
{
    pthread_mutex_init(&thread_pool->lock, NULL);
    pthread_cond_init(&thread_pool->called, NULL);
    pthread_cond_init(&thread_pool->finished, NULL);
    atomic_store(&thread_pool->awake, 0);
    atomic_store(&thread_pool->caller_sleeps, false);
    thread_pool->wakeups = 0;
    thread_pool->forks = forks;
    for (thread_pool->started = 0; thread_pool->started < thread_pool->size;
         thread_pool->started++) {
        member *next = &thread_pool->members[thread_pool->started];
        *next = (member){.thread_pool = thread_pool, .number = thread_pool->started + 1};
        if (pthread_create(&next->thread, NULL, serve, next) != 0) break;
    }
    thread_pool->most_awake = min_u32(thread_pool->started, processor_cores() - 1);
}

static void stop(thread_pool *thread_pool)
{
    pthread_mutex_lock(&thread_pool->lock);
    thread_pool->stopping = true;
    pthread_cond_broadcast(&thread_pool->called);
    pthread_mutex_unlock(&thread_pool->lock);
    for (uint32_t i = 0; i < thread_pool->started; i++)
        pthread_join(thread_pool->members[i].thread, NULL);
    pthread_cond_destroy(&thread_pool->finished);
    pthread_cond_destroy(&thread_pool->called);
    pthread_mutex_destroy(&thread_pool->lock);
}

bpt_status thread_pool_create(const bpt_host *host, bpt_job *help, void *context,
                              thread_pool **made)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);

    const uint32_t size = host->threads - 1;
    void *block = NULL;
    TRY(memory_allocate(host, sizeof(thread_pool) + size * sizeof(member), "the threads", &block));
    thread_pool *thread_pool = block;
    thread_pool->help = help;
    thread_pool->context = context;
    thread_pool->size = size;
    start(thread_pool);
    *made = thread_pool;
    return BPT_OK;
}

void thread_pool_destroy(const bpt_host *host, thread_pool *thread_pool)
{
    if (thread_pool && thread_pool->forks == forks) stop(thread_pool);
    memory_release(host, thread_pool);
}

static void wake(thread_pool *thread_pool, uint32_t count)
{
    atomic_fetch_add(&thread_pool->awake, count);
    pthread_mutex_lock(&thread_pool->lock);
    thread_pool->wakeups += count;
    pthread_mutex_unlock(&thread_pool->lock);
    for (uint32_t i = 0; i < count; i++) pthread_cond_signal(&thread_pool->called);
}

/* A member that is just falling asleep misses this call, and the next one wakes it. */
void thread_pool_call(thread_pool *thread_pool, uint32_t wanted)
{
    if (thread_pool->forks != forks) start(thread_pool);
    atomic_fetch_add_explicit(&thread_pool->calls, 1, memory_order_release);
    const uint32_t useful = min_u32(wanted, thread_pool->most_awake);
    const uint32_t awake = atomic_load_explicit(&thread_pool->awake, memory_order_relaxed);
    if (awake < useful) wake(thread_pool, useful - awake);
}

/* Unlike a member, the caller never yields: it would lose its core for a whole time slice. */
void thread_pool_await(thread_pool *thread_pool, const atomic_uint *unfinished)
{
    if (spin_a_round(unfinished, 0, true)) return;
    for (const double end = wall_seconds() + SPIN_SECONDS; wall_seconds() < end;)
        if (spin_a_round(unfinished, 0, true)) return;

    pthread_mutex_lock(&thread_pool->lock);
    atomic_store(&thread_pool->caller_sleeps, true);
    while (atomic_load(unfinished) != 0)
        pthread_cond_wait(&thread_pool->finished, &thread_pool->lock);
    atomic_store(&thread_pool->caller_sleeps, false);
    pthread_mutex_unlock(&thread_pool->lock);
}

void thread_pool_report(thread_pool *thread_pool)
{
    if (!atomic_load(&thread_pool->caller_sleeps)) return;
    pthread_mutex_lock(&thread_pool->lock);
    pthread_cond_signal(&thread_pool->finished);
    pthread_mutex_unlock(&thread_pool->lock);
}
