/* The background task, and the signals that the library's threads take. */
#include "core/system/threads.h"
#include "support/testing.h"

#include <bpt/task.h>
#include <fenv.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct errand {
    atomic_bool held;
    int runs, rounding;
    pthread_t thread;
    sigset_t blocked;
} errand;

static void run_errand(void *context, uint32_t index)
{
    errand *self = context;
    while (self->held) thread_yield();
    self->runs += 1 + (int)index;
    self->rounding = fegetround();
    self->thread = pthread_self();
    pthread_sigmask(SIG_BLOCK, NULL, &self->blocked);
}

static void jobs_run_in_turn_on_another_thread_and_round_to_nearest(void **state)
{
    (void)state;
    bpt_task *task;
    errand errand = {.held = true};
    fesetround(FE_UPWARD);
    assert_ok(bpt_task_create(NULL, &task));
    fesetround(FE_TONEAREST);
    assert_true(bpt_task_is_threaded(task) && bpt_task_done(task));

    bpt_task_start(task, run_errand, &errand);
    assert_false(bpt_task_done(task));
    errand.held = false;
    for (int i = 0; i < 99; i++) bpt_task_start(task, run_errand, &errand);
    bpt_task_wait(task);
    assert_true(bpt_task_done(task) && errand.runs == 100 && errand.rounding == FE_TONEAREST);
    assert_false(pthread_equal(errand.thread, pthread_self()));

    bpt_task_start(task, run_errand, &errand);
    bpt_task_destroy(task);
    assert_int_equal(errand.runs, 101);
}

/* The pool's threads start in the same way. */
static void our_threads_take_no_signal_but_their_own_faults(void **state)
{
    (void)state;
    bpt_task *task;
    errand errand = {0};
    sigset_t own;
    assert_ok(bpt_task_create(NULL, &task));
    bpt_task_start(task, run_errand, &errand);
    bpt_task_destroy(task);

    const int HOSTS[] = {SIGINT, SIGTERM, SIGALRM, SIGCHLD, SIGUSR1, SIGPROF, SIGRTMIN + 1};
    pthread_sigmask(SIG_BLOCK, NULL, &own);
    for (size_t i = 0; i < sizeof HOSTS / sizeof *HOSTS; i++)
        assert_true(sigismember(&errand.blocked, HOSTS[i]) && !sigismember(&own, HOSTS[i]));
    assert_false(sigismember(&errand.blocked, SIGSEGV));
}

static void a_forked_child_never_waits_for_its_parents_job(void **state)
{
    (void)state;
#ifdef __SANITIZE_THREAD__
    skip(); /* It cannot follow threads that start after a fork. */
#endif
    bpt_task *task;
    errand parents = {.held = true}, own = {0};
    assert_ok(bpt_task_create(NULL, &task));
    bpt_task_start(task, run_errand, &parents);
    const pid_t child = fork();
    if (child == 0) {
        alarm(30);
        bpt_task_start(task, run_errand, &own);
        bpt_task_destroy(task);
        _exit(own.runs == 1 ? 0 : 1);
    }
    int outcome = -1;
    parents.held = false;
    assert_int_equal(waitpid(child, &outcome, 0), child);
    assert_int_equal(outcome, 0);
    bpt_task_destroy(task);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_run_in_turn_on_another_thread_and_round_to_nearest),
        cmocka_unit_test(our_threads_take_no_signal_but_their_own_faults),
        cmocka_unit_test(a_forked_child_never_waits_for_its_parents_job),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
