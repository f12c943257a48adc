/* Threads, locks and the clock: POSIX's, Windows's own, or none in a WebAssembly build without. */
#ifndef BPT_CORE_SYSTEM_THREADS_H
#define BPT_CORE_SYSTEM_THREADS_H

#include "core/symbols.h"

#include <stdbool.h>
#include <stdint.h>

#if defined(_WIN32) || (defined(__wasm__) && !defined(__EMSCRIPTEN_PTHREADS__))
/* Windows's are one pointer each, and <windows.h> would take names that the library uses. */
typedef void *native_mutex, *native_condition, *native_thread;
#define MUTEX_INITIALIZER                                                                          \
    {                                                                                              \
        0                                                                                          \
    }
#else
#define POSIX_THREADS
#include <pthread.h>
typedef pthread_mutex_t native_mutex;
typedef pthread_cond_t native_condition;
typedef pthread_t native_thread;
#define MUTEX_INITIALIZER                                                                          \
    {                                                                                              \
        PTHREAD_MUTEX_INITIALIZER                                                                  \
    }
#endif

/* None of these three may be moved while it is in use. */
typedef struct mutex {
    native_mutex native;
} mutex;

typedef struct condition {
    native_condition native;
} condition;

typedef struct thread {
    native_thread native;
    void (*run)(void *context);
    void *context;
} thread;

void mutex_init(mutex *mutex);
void mutex_destroy(mutex *mutex);
void mutex_lock(mutex *mutex);
void mutex_unlock(mutex *mutex);

void condition_init(condition *condition);
void condition_destroy(condition *condition);
void condition_wait(condition *condition, mutex *held);
void condition_signal(condition *condition);
void condition_broadcast(condition *condition);

/* False if the system has none to give. It takes none of the host's signals, but for those that a
 * fault of its own raises. */
bool thread_start(thread *thread, void (*run)(void *context), void *context);
void thread_join(thread *thread);
void thread_yield(void);

/* How many forks lie between this process and the first to start a thread. Only the forking thread
 * lives on in a child, so threads from an earlier count are gone, and may have left locks held. */
uint32_t thread_generation(void);

/* Seconds on a monotonic clock. */
double wall_seconds(void);

static inline mutex *mutex_locked(const mutex *lock)
{
    mutex_lock((mutex *)lock);
    return (mutex *)lock;
}

static inline void mutex_unlock_held(mutex *const *held)
{
    mutex_unlock(*held);
}

/* Holds a lock to the end of the enclosing block. A reader may lock what is const to it. */
#define HOLD(lock)                                                                                 \
    __attribute__((cleanup(mutex_unlock_held), unused)) mutex *const held_ = mutex_locked(lock)

#endif
