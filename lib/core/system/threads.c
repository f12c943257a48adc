/* Threads, locks and the clock, on each platform. */
#include "core/system/threads.h"

#ifdef _WIN32

#include <process.h>
#include <windows.h>

_Static_assert(sizeof(SRWLOCK) == sizeof(mutex) && sizeof(CONDITION_VARIABLE) == sizeof(condition),
               "each is one pointer");

void mutex_init(mutex *mutex)
{
    InitializeSRWLock((SRWLOCK *)mutex);
}
void mutex_destroy(mutex *mutex)
{
    (void)mutex;
}
void mutex_lock(mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}
void mutex_unlock(mutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void condition_init(condition *condition)
{
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}
void condition_destroy(condition *condition)
{
    (void)condition;
}
void condition_wait(condition *condition, mutex *held)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)held, INFINITE, 0);
}
void condition_signal(condition *condition)
{
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}
void condition_broadcast(condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

static unsigned __stdcall enter(void *argument)
{
    const thread *self = argument;
    self->run(self->context);
    return 0;
}

bool thread_start(thread *thread, void (*run)(void *context), void *context)
{
    *thread = (struct thread){.run = run, .context = context};
    thread->native = (void *)_beginthreadex(NULL, 0, enter, thread, 0, NULL);
    return thread->native != NULL;
}

void thread_join(thread *thread)
{
    WaitForSingleObject(thread->native, INFINITE);
    CloseHandle(thread->native);
}

void thread_yield(void)
{
    SwitchToThread();
}
uint32_t thread_generation(void)
{
    return 0;
}

double wall_seconds(void)
{
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

#else

#include <time.h>

double wall_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#ifdef POSIX_THREADS

#include <sched.h>
#include <signal.h>

void mutex_init(mutex *mutex)
{
    pthread_mutex_init(&mutex->native, NULL);
}
void mutex_destroy(mutex *mutex)
{
    pthread_mutex_destroy(&mutex->native);
}
void mutex_lock(mutex *mutex)
{
    pthread_mutex_lock(&mutex->native);
}
void mutex_unlock(mutex *mutex)
{
    pthread_mutex_unlock(&mutex->native);
}

void condition_init(condition *condition)
{
    pthread_cond_init(&condition->native, NULL);
}
void condition_destroy(condition *condition)
{
    pthread_cond_destroy(&condition->native);
}
void condition_wait(condition *condition, mutex *held)
{
    pthread_cond_wait(&condition->native, &held->native);
}
void condition_signal(condition *condition)
{
    pthread_cond_signal(&condition->native);
}
void condition_broadcast(condition *condition)
{
    pthread_cond_broadcast(&condition->native);
}

static uint32_t forks;

static void count_fork(void)
{
    forks++;
}
static void watch_forks(void)
{
    (void)pthread_atfork(NULL, NULL, count_fork);
}

uint32_t thread_generation(void)
{
    return forks;
}

static void *enter(void *argument)
{
    const thread *self = argument;
    self->run(self->context);
    return NULL;
}

/* A thread starts with its creator's mask, so there is no moment at which it could take one.
 * Blocking a fault's signal would bypass the host's crash handler. */
bool thread_start(thread *thread, void (*run)(void *context), void *context)
{
    static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);

    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof FAULTS / sizeof *FAULTS; i++) sigdelset(&blocked, FAULTS[i]);
    *thread = (struct thread){.run = run, .context = context};
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const bool started = pthread_create(&thread->native, NULL, enter, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

void thread_join(thread *thread)
{
    pthread_join(thread->native, NULL);
}
void thread_yield(void)
{
    sched_yield();
}

#else

/* No thread starts, so no lock is contended and nothing waits. */
void mutex_init(mutex *mutex)
{
    (void)mutex;
}
void mutex_destroy(mutex *mutex)
{
    (void)mutex;
}
void mutex_lock(mutex *mutex)
{
    (void)mutex;
}
void mutex_unlock(mutex *mutex)
{
    (void)mutex;
}

void condition_init(condition *condition)
{
    (void)condition;
}
void condition_destroy(condition *condition)
{
    (void)condition;
}
void condition_wait(condition *condition, mutex *held)
{
    (void)condition, (void)held;
}
void condition_signal(condition *condition)
{
    (void)condition;
}
void condition_broadcast(condition *condition)
{
    (void)condition;
}

bool thread_start(thread *thread, void (*run)(void *context), void *context)
{
    (void)thread, (void)run, (void)context;
    return false;
}

void thread_join(thread *thread)
{
    (void)thread;
}
void thread_yield(void)
{
}
uint32_t thread_generation(void)
{
    return 0;
}

#endif
#endif
