/* What the hazard tests share: small steered universes, hosts that misbehave, and snapshots. */
#include "hazards/trial.h"

#include <pthread.h>

enum { COMMANDS = 25, ODD_HEADER = sizeof(size_t) + 1, RUBBISH = 0xa5 };

bpt_host host_of_threads(uint32_t threads)
{
    bpt_host host = bpt_host_default();
    host.threads = threads;
    return host;
}

typedef struct eager_job {
    bpt_job *job;
    void *context;
    uint32_t index;
    pthread_t thread;
} eager_job;

static void *run_eager_job(void *context)
{
    const eager_job *eager = context;
    eager->job(eager->context, eager->index);
    return NULL;
}

static void run_eagerly(void *user, uint32_t count, bpt_job *job, void *context)
{
    (void)user;
    eager_job jobs[BPT_MAX_THREADS];
    for (uint32_t i = count; i-- > 0;) {
        jobs[i] = (eager_job){.job = job, .context = context, .index = i};
        if (pthread_create(&jobs[i].thread, NULL, run_eager_job, &jobs[i]) != 0) abort();
    }
    for (uint32_t i = 0; i < count; i++) pthread_join(jobs[i].thread, NULL);
}

bpt_host host_of_eager_jobs(uint32_t threads)
{
    bpt_host host = host_of_threads(threads);
    host.parallel_for = run_eagerly;
    return host;
}

static void *spend(void *user, size_t bytes)
{
    purse *purse = user;
    if (atomic_fetch_add(&purse->calls, 1) + 1 == purse->refused_call) return NULL;
    char *block = malloc(ODD_HEADER + bytes);
    memcpy(block, &bytes, sizeof bytes);
    purse->blocks++;
    purse->bytes += bytes;
    if (purse->bytes > purse->peak) purse->peak = purse->bytes;
    return memset(block + ODD_HEADER, RUBBISH, bytes);
}

static void refund(void *user, void *memory)
{
    purse *purse = user;
    char *block = (char *)memory - ODD_HEADER;
    size_t bytes;
    memcpy(&bytes, block, sizeof bytes);
    purse->blocks--;
    purse->bytes -= bytes;
    free(block);
}

bpt_host host_of_purse(purse *purse, uint32_t threads)
{
    bpt_host host = host_of_threads(threads);
    host.user = purse;
    host.allocate = spend;
    host.release = refund;
    return host;
}

bpt_universe *steered_universe(const char *settings, const bpt_host *host)
{
    const bpt_host serial = host_of_threads(1);
    bpt_universe *universe = universe_on(host ? host : &serial, settings);
    assert_ok(steer(universe, 0, COMMANDS));
    return universe;
}

void step_to(bpt_universe *universe, uint32_t tick)
{
    assert_true(tick >= bpt_universe_tick(universe));
    if (tick > bpt_universe_tick(universe))
        assert_ok(bpt_universe_step(universe, tick - bpt_universe_tick(universe)));
}

uint32_t last_tick(const bpt_universe *universe)
{
    return bpt_universe_milestone_tick(universe, BPT_MILESTONE_DISSIPATED);
}

uint64_t finish(bpt_universe *universe)
{
    step_to(universe, last_tick(universe));
    const uint64_t digest = bpt_universe_digest(universe);
    bpt_universe_destroy(universe);
    return digest;
}

forgery snapshot_of(const bpt_universe *universe)
{
    const size_t size = bpt_universe_snapshot_size(universe);
    const forgery snapshot = {malloc(size + FORGING_ROOM), size};
    assert_ok(bpt_universe_snapshot(universe, snapshot.bytes, size));
    return snapshot;
}

uint64_t looks_of(const bpt_universe *universe, bpt_scene *scene)
{
    const looks looks = look_at(universe, scene);
    if (looks.fault) fail_msg("at tick %u: %s", bpt_universe_tick(universe), looks.fault);
    return looks.hash;
}
