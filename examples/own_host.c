/* An engine lends the library its own allocator and job system. The universe lives the same life
 * as on the library's own, and every byte comes back. */
#include <bpt/bpt.h>

#include <inttypes.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { JOB_THREADS = 3 };

typedef struct engine {
    pthread_mutex_t lock; /* Guards all the rest. */
    pthread_cond_t work_posted, work_done;
    pthread_t threads[JOB_THREADS];
    bool closing;

    bpt_job *job;
    void *context;
    uint32_t posted, taken, finished;
    uint64_t jobs_run;

    size_t bytes_held, peak_bytes;
} engine;

static void check(bpt_status status)
{
    if (status == BPT_OK) return;
    fprintf(stderr, "%s\n", bpt_error_message());
    exit(EXIT_FAILURE);
}

/* ---- The allocator. The library aligns its own blocks, so a size can sit in front of each. */

static void *allocate(void *user, size_t bytes)
{
    engine *engine = user;
    size_t *block = malloc(sizeof *block + bytes);
    if (!block) return NULL;
    *block = bytes;

    pthread_mutex_lock(&engine->lock);
    engine->bytes_held += bytes;
    if (engine->bytes_held > engine->peak_bytes) engine->peak_bytes = engine->bytes_held;
    pthread_mutex_unlock(&engine->lock);
    return block + 1;
}

static void release(void *user, void *memory)
{
    engine *engine = user;
    size_t *block = (size_t *)memory - 1;

    pthread_mutex_lock(&engine->lock);
    engine->bytes_held -= *block;
    pthread_mutex_unlock(&engine->lock);
    free(block);
}

/* ---- The job system. It serves one universe, so it holds one batch of jobs at a time. */

/* The lock is held on entry and on return. */
static void run_posted_jobs(engine *engine)
{
    while (engine->taken < engine->posted) {
        const uint32_t index = engine->taken++;
        pthread_mutex_unlock(&engine->lock);
        engine->job(engine->context, index);
        pthread_mutex_lock(&engine->lock);
        engine->jobs_run++;
        if (++engine->finished == engine->posted) pthread_cond_signal(&engine->work_done);
    }
}

static void *serve(void *user)
{
    engine *engine = user;
    pthread_mutex_lock(&engine->lock);
    for (run_posted_jobs(engine); !engine->closing; run_posted_jobs(engine))
        pthread_cond_wait(&engine->work_posted, &engine->lock);
    pthread_mutex_unlock(&engine->lock);
    return NULL;
}

static void parallel_for(void *user, uint32_t count, bpt_job *job, void *context)
{
    engine *engine = user;
    pthread_mutex_lock(&engine->lock);
    engine->job = job;
    engine->context = context;
    engine->posted = count;
    engine->taken = engine->finished = 0;
    pthread_cond_broadcast(&engine->work_posted);

    run_posted_jobs(engine);
    while (engine->finished < count) pthread_cond_wait(&engine->work_done, &engine->lock);
    pthread_mutex_unlock(&engine->lock);
}

static void close_engine(engine *engine)
{
    pthread_mutex_lock(&engine->lock);
    engine->closing = true;
    pthread_cond_broadcast(&engine->work_posted);
    pthread_mutex_unlock(&engine->lock);
    for (int i = 0; i < JOB_THREADS; i++) pthread_join(engine->threads[i], NULL);
}

/* ---- A life on a host. */

static uint64_t live(const bpt_host *host)
{
    bpt_config *config;
    bpt_universe *universe;
    uint64_t estimate;
    check(bpt_config_create(host, &config));
    check(bpt_config_set(config, "model_level", "5"));
    check(bpt_config_estimate_memory(config, host, &estimate));
    check(bpt_universe_create(config, host, &universe));
    check(bpt_universe_run(universe, BPT_MILESTONE_RETURNED));

    const uint64_t digest = bpt_universe_digest(universe);
    printf("%s: digest %016" PRIx64 ", %" PRIu64 " bytes estimated\n",
           host ? "the engine's host" : "the default host", digest, estimate);
    bpt_universe_destroy(universe);
    bpt_config_destroy(config);
    return digest;
}

int main(void)
{
    static engine engine = {.lock = PTHREAD_MUTEX_INITIALIZER,
                            .work_posted = PTHREAD_COND_INITIALIZER,
                            .work_done = PTHREAD_COND_INITIALIZER};
    for (int i = 0; i < JOB_THREADS; i++)
        if (pthread_create(&engine.threads[i], NULL, serve, &engine) != 0) return EXIT_FAILURE;

    bpt_host host = bpt_host_default();
    host.user = &engine;
    host.allocate = allocate;
    host.release = release;
    host.parallel_for = parallel_for;
    host.threads = JOB_THREADS + 1;

    const uint64_t lent = live(&host);
    close_engine(&engine);
    printf("%" PRIu64 " jobs, %zu bytes at the peak, %zu still held\n", engine.jobs_run,
           engine.peak_bytes, engine.bytes_held);
    return lent == live(NULL) && engine.bytes_held == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
