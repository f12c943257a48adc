/* Parallel-for: every task once, on our pool or the host's, whatever becomes of the threads. */
#include "core/system/processor.h"
#include "core/system/workers.h"
#include "support/testing.h"

#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_TASKS = 300, PATIENCE_SECONDS = 60 };

static workers workers_on(uint32_t threads)
{
    bpt_host host = bpt_host_default();
    host.threads = threads;
    workers made;
    assert_ok(workers_create(&made, &host));
    return made;
}

static void nap(long milliseconds)
{
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL);
}

/* Plain fields, so that ThreadSanitizer sees any two tasks that hold one worker. */
typedef struct tally {
    uint32_t by_task[MOST_TASKS];
    uint32_t by_worker[BPT_MAX_THREADS];
} tally;

static void count_task(void *context, uint32_t task, uint32_t worker)
{
    tally *tally = context;
    tally->by_task[task] += fegetround() == FE_TONEAREST;
    tally->by_worker[worker]++;
}

static bool runs_each_task_once(const workers *workers)
{
    for (uint32_t run = 0; run < 3 * MOST_TASKS; run++) {
        const uint32_t count = run % 3 ? run % 7 : run / 3;
        tally tally = {0};
        workers_run(workers, count, count_task, &tally);
        uint32_t total = 0;
        for (uint32_t i = 0; i < workers->host.threads; i++) total += tally.by_worker[i];
        if (total != count) return false;
        for (uint32_t i = 0; i < count; i++)
            if (tally.by_task[i] != 1) return false;
    }
    return true;
}

static void every_task_runs_once_on_any_number_of_threads(void **state)
{
    (void)state;
    static const uint32_t THREADS[] = {0, 1, 2, 5, BPT_MAX_THREADS};
    for (size_t i = 0; i < sizeof THREADS / sizeof *THREADS; i++) {
        workers workers = workers_on(THREADS[i]);
        assert_true(runs_each_task_once(&workers));
        workers_destroy(&workers);
    }
}

/* Each task holds on until the other has begun, and the helper's outlasts the caller's spin. */
static void meet(void *context, uint32_t task, uint32_t worker)
{
    (void)task;
    atomic_int *progress = context;
    ++*progress;
    while (*progress < 2) sched_yield();
    if (worker != 0) nap(5);
    *progress += fegetround() == FE_TONEAREST;
}

static bool works_side_by_side(const workers *workers)
{
    atomic_int progress = 0;
    nap(50);
    workers_run(workers, 2, meet, &progress);
    return progress == 4;
}

static void sleeping_threads_wake_and_are_awaited_in_our_float_mode(void **state)
{
    (void)state;
    if (processor_cores() < 2) skip();
    fesetround(FE_UPWARD);
    workers workers = workers_on(2);
    assert_true(works_side_by_side(&workers));
    assert_true(works_side_by_side(&workers));
    assert_int_equal(fegetround(), FE_UPWARD);
    fesetround(FE_TONEAREST);
    workers_destroy(&workers);
}

static void idle_threads_use_no_processor(void **state)
{
    (void)state;
    workers workers = workers_on(4);
    assert_true(runs_each_task_once(&workers));
    nap(50);
    const clock_t before = clock();
    nap(100);
    assert_true(clock() - before < CLOCKS_PER_SEC / 200);
    workers_destroy(&workers);
}

static void backwards_in_another_float_mode(void *user, uint32_t count, bpt_job *job, void *context)
{
    assert_in_range(count, 1, *(const uint32_t *)user);
    fesetround(FE_DOWNWARD);
    while (count--) job(context, count);
    assert_int_equal(fegetround(), FE_DOWNWARD);
    fesetround(FE_TONEAREST);
}

static void a_host_may_run_the_jobs_in_any_order(void **state)
{
    (void)state;
    bpt_host host = bpt_host_default();
    host.threads = 5;
    host.user = &host.threads;
    host.parallel_for = backwards_in_another_float_mode;
    workers workers;
    assert_ok(workers_create(&workers, &host));
    assert_true(runs_each_task_once(&workers));
    workers_destroy(&workers);
}

/* Runs `check` in a forked child, which may change the process for good. */
static void assert_in_child(bool (*check)(workers *), workers *inherited)
{
    const pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        _exit(!check(inherited));
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static bool destroys(workers *inherited)
{
    workers_destroy(inherited);
    return !inherited->pool;
}

static bool works_then_destroys(workers *inherited)
{
    return (processor_cores() < 2 || works_side_by_side(inherited)) &&
           runs_each_task_once(inherited) && destroys(inherited);
}

static void a_forked_child_may_use_or_destroy_the_pool(void **state)
{
    (void)state;
#ifdef __SANITIZE_THREAD__
    skip(); /* It cannot follow threads that start after a fork. */
#endif
    workers workers = workers_on(3);
    assert_true(runs_each_task_once(&workers));
    assert_in_child(destroys, &workers);
    assert_in_child(works_then_destroys, &workers);
    assert_true(runs_each_task_once(&workers));
    workers_destroy(&workers);
}

static void *do_nothing(void *argument)
{
    return argument;
}

static bool works_when_no_thread_can_start(workers *fresh)
{
    pthread_attr_t huge_stack;
    pthread_attr_init(&huge_stack);
    pthread_attr_setstacksize(&huge_stack, (size_t)1 << 60);
    pthread_setattr_default_np(&huge_stack);
    pthread_t thread;
    if (pthread_create(&thread, NULL, do_nothing, NULL) == 0) return false;
    *fresh = workers_on(4);
    return runs_each_task_once(fresh) && destroys(fresh);
}

static void the_caller_does_all_when_no_thread_can_start(void **state)
{
    (void)state;
    assert_in_child(works_when_no_thread_can_start, &(workers){0});
}

static bool counts_one_core_when_pinned(workers *fresh)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    *fresh = workers_on(0);
    return fresh->host.threads == 1;
}

static void the_default_is_the_cores_that_the_process_may_use(void **state)
{
    (void)state;
    assert_in_child(counts_one_core_when_pinned, &(workers){0});
}

static void a_host_can_limit_the_lanes(void **state)
{
    (void)state;
    bpt_host host = bpt_host_default();
    const uint32_t widest = processor_lanes(NULL);
    for (host.max_lanes = 4; host.max_lanes <= 16; host.max_lanes *= 2) {
        workers workers;
        assert_ok(workers_create(&workers, &host));
        assert_int_equal(workers.lanes, host.max_lanes < widest ? host.max_lanes : widest);
        assert_int_equal(strcmp(bpt_instruction_set(&host), "avx2") == 0, workers.lanes == 8);
        workers_destroy(&workers);
    }
}

int main(void)
{
    alarm(PATIENCE_SECONDS);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_task_runs_once_on_any_number_of_threads),
        cmocka_unit_test(sleeping_threads_wake_and_are_awaited_in_our_float_mode),
        cmocka_unit_test(idle_threads_use_no_processor),
        cmocka_unit_test(a_host_may_run_the_jobs_in_any_order),
        cmocka_unit_test(a_forked_child_may_use_or_destroy_the_pool),
        cmocka_unit_test(the_caller_does_all_when_no_thread_can_start),
        cmocka_unit_test(the_default_is_the_cores_that_the_process_may_use),
        cmocka_unit_test(a_host_can_limit_the_lanes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
