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
    crew *crew;
    uint32_t number;
    pthread_t thread;
} member;

struct crew {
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
 * a child, so a crew from before has no threads there, and its lock may be held for ever. */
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
static bool spin_for_call(crew *crew, uint32_t answered)
{
    if (spin_a_round(&crew->calls, answered, false)) return true;
    for (const double end = wall_seconds() + SPIN_SECONDS; wall_seconds() < end; sched_yield())
        if (spin_a_round(&crew->calls, answered, false)) return true;
    return false;
}

/* False when it is time to stop. */
static bool sleep_until_woken(crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    while (!crew->wakeups && !crew->stopping) pthread_cond_wait(&crew->called, &crew->lock);
    const bool woken = !crew->stopping;
    if (woken) crew->wakeups--;
    pthread_mutex_unlock(&crew->lock);
    return woken;
}

static void *serve(void *argument)
{
    EXACT_FLOATS;
    const member *self = argument;
    crew *crew = self->crew;
    while (sleep_until_woken(crew)) {
        uint32_t answered = 0;
        do {
            answered = atomic_load_explicit(&crew->calls, memory_order_acquire);
            crew->help(crew->context, self->number);
        } while (spin_for_call(crew, answered));
        atomic_fetch_sub(&crew->awake, 1);
    }
    return NULL;
}

static void start(crew *crew)
{
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->called, NULL);
    pthread_cond_init(&crew->finished, NULL);
    atomic_store(&crew->awake, 0);
    atomic_store(&crew->caller_sleeps, false);
    crew->wakeups = 0;
    crew->forks = forks;
    for (crew->started = 0; crew->started < crew->size; crew->started++) {
        member *next = &crew->members[crew->started];
        *next = (member){.crew = crew, .number = crew->started + 1};
        if (pthread_create(&next->thread, NULL, serve, next) != 0) break;
    }
    crew->most_awake = fewer(crew->started, processor_cores() - 1);
}

static void stop(crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    crew->stopping = true;
    pthread_cond_broadcast(&crew->called);
    pthread_mutex_unlock(&crew->lock);
    for (uint32_t i = 0; i < crew->started; i++) pthread_join(crew->members[i].thread, NULL);
    pthread_cond_destroy(&crew->finished);
    pthread_cond_destroy(&crew->called);
    pthread_mutex_destroy(&crew->lock);
}

bpt_status crew_create(const bpt_host *host, bpt_job *help, void *context, crew **made)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);

    const uint32_t size = host->threads - 1;
    void *block = NULL;
    TRY(memory_take(host, sizeof(crew) + size * sizeof(member), "the threads", &block));
    crew *crew = block;
    crew->help = help;
    crew->context = context;
    crew->size = size;
    start(crew);
    *made = crew;
    return BPT_OK;
}

void crew_destroy(const bpt_host *host, crew *crew)
{
    if (crew && crew->forks == forks) stop(crew);
    memory_give(host, crew);
}

static void wake(crew *crew, uint32_t count)
{
    atomic_fetch_add(&crew->awake, count);
    pthread_mutex_lock(&crew->lock);
    crew->wakeups += count;
    pthread_mutex_unlock(&crew->lock);
    for (uint32_t i = 0; i < count; i++) pthread_cond_signal(&crew->called);
}

/* A member that is just falling asleep misses this call, and the next one wakes it. */
void crew_call(crew *crew, uint32_t wanted)
{
    if (crew->forks != forks) start(crew);
    atomic_fetch_add_explicit(&crew->calls, 1, memory_order_release);
    const uint32_t useful = fewer(wanted, crew->most_awake);
    const uint32_t awake = atomic_load_explicit(&crew->awake, memory_order_relaxed);
    if (awake < useful) wake(crew, useful - awake);
}

/* Unlike a member, the caller never yields: it would lose its core for a whole time slice. */
void crew_await(crew *crew, const atomic_uint *unfinished)
{
    if (spin_a_round(unfinished, 0, true)) return;
    for (const double end = wall_seconds() + SPIN_SECONDS; wall_seconds() < end;)
        if (spin_a_round(unfinished, 0, true)) return;

    pthread_mutex_lock(&crew->lock);
    atomic_store(&crew->caller_sleeps, true);
    while (atomic_load(unfinished) != 0) pthread_cond_wait(&crew->finished, &crew->lock);
    atomic_store(&crew->caller_sleeps, false);
    pthread_mutex_unlock(&crew->lock);
}

void crew_report(crew *crew)
{
    if (!atomic_load(&crew->caller_sleeps)) return;
    pthread_mutex_lock(&crew->lock);
    pthread_cond_signal(&crew->finished);
    pthread_mutex_unlock(&crew->lock);
}
