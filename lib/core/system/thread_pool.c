/* Starting, waking and stopping the library's own threads. */
#include "core/system/thread_pool.h"

#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "core/memory.h"
#include "core/status.h"
#include "core/system/processor.h"
#include "core/system/threads.h"

#include <stdalign.h>

/* Longer than the serial stretches of a tick, and far shorter than a frame. */
static const double SPIN_SECONDS = 200e-6;
enum { SPINS_A_ROUND = 128 };

typedef struct helper {
    thread_pool *pool;
    uint32_t number;
    thread thread;
} helper;

struct thread_pool {
    alignas(CACHE_LINE_BYTES) atomic_uint calls; /* What spinning helpers watch. */

    alignas(CACHE_LINE_BYTES) atomic_uint awake; /* Helpers running, or told to. */
    atomic_bool caller_sleeps;
    bpt_job *help;
    void *context;
    uint32_t size, started;
    uint32_t most_awake; /* Waking more threads than cores would only slow the caller. */
    uint32_t generation; /* Of its threads. */

    alignas(CACHE_LINE_BYTES) mutex lock;
    condition called, finished;
    uint32_t wakeups;
    bool stopping;
    helper helpers[];
};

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
static bool spin_for_call(thread_pool *pool, uint32_t answered)
{
    if (spin_a_round(&pool->calls, answered, false)) return true;
    for (const double end = wall_seconds() + SPIN_SECONDS; wall_seconds() < end; thread_yield())
        if (spin_a_round(&pool->calls, answered, false)) return true;
    return false;
}

/* False when it is time to stop. */
static bool sleep_until_woken(thread_pool *pool)
{
    mutex_lock(&pool->lock);
    while (!pool->wakeups && !pool->stopping) condition_wait(&pool->called, &pool->lock);
    const bool woken = !pool->stopping;
    if (woken) pool->wakeups--;
    mutex_unlock(&pool->lock);
    return woken;
}

static void serve(void *argument)
{
    EXACT_FLOATS;
    const helper *self = argument;
    thread_pool *pool = self->pool;
    while (sleep_until_woken(pool)) {
        uint32_t answered = 0;
        do {
            answered = atomic_load_explicit(&pool->calls, memory_order_acquire);
            pool->help(pool->context, self->number);
        } while (spin_for_call(pool, answered));
        atomic_fetch_sub(&pool->awake, 1);
    }
}

static void start(thread_pool *pool)
{
    mutex_init(&pool->lock);
    condition_init(&pool->called);
    condition_init(&pool->finished);
    atomic_store(&pool->awake, 0);
    atomic_store(&pool->caller_sleeps, false);
    pool->wakeups = 0;
    pool->generation = thread_generation();
    for (pool->started = 0; pool->started < pool->size; pool->started++) {
        helper *next = &pool->helpers[pool->started];
        *next = (helper){.pool = pool, .number = pool->started + 1};
        if (!thread_start(&next->thread, serve, next)) break;
    }
    pool->most_awake = min_u32(pool->started, processor_count() - 1);
}

static void stop(thread_pool *pool)
{
    mutex_lock(&pool->lock);
    pool->stopping = true;
    condition_broadcast(&pool->called);
    mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->started; i++) thread_join(&pool->helpers[i].thread);
    condition_destroy(&pool->finished);
    condition_destroy(&pool->called);
    mutex_destroy(&pool->lock);
}

bpt_status thread_pool_create(const bpt_host *host, bpt_job *help, void *context,
                              thread_pool **made)
{
    const uint32_t size = host->threads - 1;
    void *block = NULL;
    TRY(memory_allocate(host, sizeof(thread_pool) + size * sizeof(helper), "the threads", &block));
    thread_pool *pool = block;
    pool->help = help;
    pool->context = context;
    pool->size = size;
    start(pool);
    *made = pool;
    return BPT_OK;
}

void thread_pool_destroy(const bpt_host *host, thread_pool *pool)
{
    if (pool && pool->generation == thread_generation()) stop(pool);
    memory_release(host, pool);
}

static void wake(thread_pool *pool, uint32_t count)
{
    atomic_fetch_add(&pool->awake, count);
    mutex_lock(&pool->lock);
    pool->wakeups += count;
    mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < count; i++) condition_signal(&pool->called);
}

/* A helper that is just falling asleep misses this call, and the next one wakes it. */
void thread_pool_call(thread_pool *pool, uint32_t wanted)
{
    if (pool->generation != thread_generation()) start(pool);
    atomic_fetch_add_explicit(&pool->calls, 1, memory_order_release);
    const uint32_t useful = min_u32(wanted, pool->most_awake);
    const uint32_t awake = atomic_load_explicit(&pool->awake, memory_order_relaxed);
    if (awake < useful) wake(pool, useful - awake);
}

/* Unlike a helper, the caller never yields: it would lose its core for a whole time slice. */
void thread_pool_await(thread_pool *pool, const atomic_uint *unfinished)
{
    if (spin_a_round(unfinished, 0, true)) return;
    for (const double end = wall_seconds() + SPIN_SECONDS; wall_seconds() < end;)
        if (spin_a_round(unfinished, 0, true)) return;

    mutex_lock(&pool->lock);
    atomic_store(&pool->caller_sleeps, true);
    while (atomic_load(unfinished) != 0) condition_wait(&pool->finished, &pool->lock);
    atomic_store(&pool->caller_sleeps, false);
    mutex_unlock(&pool->lock);
}

void thread_pool_report(thread_pool *pool)
{
    if (!atomic_load(&pool->caller_sleeps)) return;
    mutex_lock(&pool->lock);
    condition_signal(&pool->finished);
    mutex_unlock(&pool->lock);
}
