/* Universes on several threads at once. ThreadSanitizer runs these too. */
#include "hazards/trial.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/resource.h>

enum { LIVES = 4 };

typedef struct life {
    const bpt_config *config; /* Shared by all, and only read. */
    uint32_t number;
    bpt_status status;
    uint64_t digest, looks;
    bool own_message;
} life;

/* cmocka asserts on one thread only, so this one keeps its findings. */
static void *live(void *context)
{
    life *life = context;
    const bpt_host host = host_of_threads(1 + life->number % 3);
    char name[32];
    (void)snprintf(name, sizeof name, "unknown_%u", life->number);
    const bpt_parameter *parameter;
    (void)bpt_parameter_find(name, &parameter);

    bpt_universe *first = NULL, *second = NULL;
    bpt_scene *scene = NULL;
    bpt_status status = bpt_universe_create(life->config, &host, &first);
    if (status == BPT_OK) status = steer(first, life->number, 10);
    if (status == BPT_OK) status = bpt_universe_run(first, BPT_MILESTONE_SPACETIME);
    if (status == BPT_OK) status = bpt_universe_clone(first, NULL, &second);
    if (status == BPT_OK) status = bpt_universe_run(second, BPT_MILESTONE_DISSIPATED);
    if (status == BPT_OK) status = bpt_scene_create(&host, &scene);
    life->own_message = strstr(bpt_error_message(), name) != NULL;
    if (status == BPT_OK) {
        life->digest = bpt_universe_digest(second);
        life->looks = look_at(first, scene).hash;
    }

    life->status = status;
    bpt_scene_destroy(scene);
    bpt_universe_destroy(first);
    bpt_universe_destroy(second);
    return NULL;
}

static void universes_made_and_stepped_at_once_match_serial_runs(void **state)
{
    (void)state;
    bpt_universe *model = universe_with("model_level=4 life=12");
    life serial[LIVES], parallel[LIVES];
    pthread_t threads[LIVES];
    for (uint32_t i = 0; i < LIVES; i++) {
        serial[i] = parallel[i] = (life){.config = bpt_universe_config(model), .number = i};
        assert_int_equal(pthread_create(&threads[i], NULL, live, &parallel[i]), 0);
    }
    for (uint32_t i = 0; i < LIVES; i++) pthread_join(threads[i], NULL);

    for (uint32_t i = 0; i < LIVES; i++) {
        live(&serial[i]);
        assert_ok(parallel[i].status);
        assert_true(parallel[i].own_message);
        assert_int_equal(parallel[i].digest, serial[i].digest);
        assert_int_equal(parallel[i].looks, serial[i].looks);
    }
    assert_int_not_equal(serial[0].digest, serial[1].digest);
    bpt_universe_destroy(model);
}

/* Phases of one tick that share out their work, each on five threads that all run. */
static void five_jobs_at_once_share_a_busy_universe_without_a_race(void **state)
{
    (void)state;
    static const char CONFIG[] = "model_level=4 span=4 life=3 star_budget=50000";
    const bpt_host host = host_of_eager_jobs(5);
    bpt_universe *shared = steered_universe(CONFIG, &host), *plain = steered_universe(CONFIG, NULL);
    bpt_scene *scene;
    assert_ok(bpt_scene_create(&host, &scene));

    assert_ok(bpt_universe_run(shared, BPT_MILESTONE_RETURNED));
    assert_ok(bpt_universe_run(plain, BPT_MILESTONE_RETURNED));
    assert_int_equal(looks_of(shared, scene), looks_of(plain, scene));
    step_to(shared, bpt_universe_tick(shared) + 20);
    step_to(plain, bpt_universe_tick(plain) + 20);
    assert_int_equal(bpt_universe_digest(shared), bpt_universe_digest(plain));
    bpt_scene_destroy(scene);
    bpt_universe_destroy(shared);
    bpt_universe_destroy(plain);
}

static double processor_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

static double cost_of_a_life(uint32_t threads, uint64_t *digest)
{
    const bpt_host host = host_of_threads(threads);
    bpt_universe *universe = universe_on(&host, "model_level=5 life=16");
    const double start = processor_seconds();
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_FINAL_WELL));
    const double seconds = processor_seconds() - start;
    *digest = bpt_universe_digest(universe);
    bpt_universe_destroy(universe);
    return seconds;
}

/* The fault to catch is threads that spin for their turn, which costs a time slice at every
 * dispatch: a hundredfold. Processor time, and a thread for each core as the measure, keep the
 * load and the size of the machine out of it. */
static void more_threads_than_cores_is_not_slow(void **state)
{
    (void)state;
    uint64_t fitting_digest, crowded_digest;
    const double fitting = cost_of_a_life(0, &fitting_digest);
    const double crowded = cost_of_a_life(BPT_MAX_THREADS, &crowded_digest);
    assert_int_equal(crowded_digest, fitting_digest);
    if (crowded > 5 * fitting) fail_msg("%g s against %g s", crowded, fitting);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(universes_made_and_stepped_at_once_match_serial_runs),
        cmocka_unit_test(five_jobs_at_once_share_a_busy_universe_without_a_race),
        cmocka_unit_test(more_threads_than_cores_is_not_slow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
