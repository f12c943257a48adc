/* Timing a run tick by tick. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

/* The threads that the serial share is measured for. */
enum { MANY_CORES = 16 };

typedef struct timed_runs {
    uint32_t milestone[BPT_MILESTONE_COUNT];
    uint32_t ticks;
    double *tick_seconds[MAX_RUNS];
    double create_seconds[MAX_RUNS], yardstick[MAX_RUNS];
    double phase_seconds[BPT_PHASE_COUNT]; /* For each tick of the life, over all runs. */
    double bodies;
    memory_count memory;
    uint64_t digest;
} timed_runs;

static void step_timed(bpt_universe *universe, uint32_t until, double *tick_seconds)
{
    for (uint32_t tick = bpt_universe_tick(universe); tick < until; tick++) {
        const double began = seconds_now();
        check(bpt_universe_step(universe, 1));
        tick_seconds[tick] = seconds_now() - began;
    }
}

static void run_once(const trial *trial, bpt_milestone last, uint32_t run, timed_runs *runs)
{
    const bpt_host host = counting_host(trial->host, &runs->memory);
    bpt_universe *universe;
    const double began = seconds_now();
    check(bpt_universe_create(trial->config, &host, &universe));
    runs->create_seconds[run] = seconds_now() - began;
    for (int i = 0; i < BPT_MILESTONE_COUNT; i++)
        runs->milestone[i] = bpt_universe_milestone_tick(universe, i);
    runs->ticks = runs->milestone[last];
    double *seconds = runs->tick_seconds[run] = allocate(runs->ticks, sizeof *seconds);

    bpt_scale scale = {.size = sizeof scale};
    bpt_timings before = {.size = sizeof before}, after = before;
    check(bpt_universe_scale(universe, &scale));
    /* The quicker of two yardsticks, so that a busy moment cannot flatter the ratio. */
    const double yardstick = trial->what->yardstick ? yardstick_seconds(scale.side) : 0;
    step_timed(universe, runs->milestone[BPT_MILESTONE_PHYSICAL_NOVA], seconds);
    check(bpt_universe_timings(universe, &before));
    step_timed(universe, runs->milestone[BPT_MILESTONE_FINAL_WELL], seconds);
    check(bpt_universe_timings(universe, &after));
    runs->digest = bpt_universe_digest(universe);
    step_timed(universe, runs->ticks, seconds);
    runs->yardstick[run] = yardstick > 0 ? fmin(yardstick, yardstick_seconds(scale.side)) : 0;

    for (int i = 0; i < BPT_PHASE_COUNT; i++)
        runs->phase_seconds[i] +=
            (after.phase_seconds[i] - before.phase_seconds[i]) / scale.life_ticks / trial->runs;
    bpt_universe_destroy(universe);
}

static double mean_tick(const double *tick_seconds, uint32_t from, uint32_t until)
{
    double sum = 0;
    for (uint32_t tick = from; tick < until; tick++) sum += tick_seconds[tick];
    return sum / (until - from);
}

/* The mean tick of a stretch of the run. */
static row *add_stretch(const trial *trial, const timed_runs *runs, const char *part, uint32_t from,
                        uint32_t until)
{
    double seconds[MAX_RUNS], ratios[MAX_RUNS];
    for (uint32_t run = 0; run < trial->runs; run++) {
        seconds[run] = mean_tick(runs->tick_seconds[run], from, until);
        ratios[run] = seconds[run] / runs->yardstick[run];
    }
    row *added = add_row(trial, part, seconds, trial->runs, runs->bodies);
    if (runs->yardstick[0] > 0) {
        added->versus = "Y";
        added->ratio = median_of(ratios, trial->runs);
    }
    added->digest = runs->digest;
    return added;
}

/* Each tick counts at its best of the runs, which leaves out what the machine did meanwhile. */
static void add_slowest_tick(const trial *trial, const timed_runs *runs)
{
    double *best = allocate(runs->ticks, sizeof *best), slowest = 0;
    for (uint32_t tick = 0; tick < runs->ticks; tick++) {
        best[tick] = INFINITY;
        for (uint32_t run = 0; run < trial->runs; run++)
            best[tick] = fmin(best[tick], runs->tick_seconds[run][tick]);
        slowest = fmax(slowest, best[tick]);
    }
    row *added = add_row(trial, "slowest-tick", &slowest, 1, runs->bodies);
    added->versus = "mean ticks";
    added->ratio = slowest / mean_tick(best, runs->milestone[BPT_MILESTONE_PHYSICAL_NOVA],
                                       runs->milestone[BPT_MILESTONE_FINAL_WELL]);
    added->must = trial->runs >= 5 ? 4 : 0;
    free(best);
}

static void time_until(const trial *trial, bpt_milestone last)
{
    timed_runs runs = {0};
    check(bpt_config_get_number(trial->config, "bodies", &runs.bodies));
    for (uint32_t run = 0; run < trial->runs; run++) run_once(trial, last, run, &runs);
    const uint32_t *at = runs.milestone;
    const uint32_t birth = at[BPT_MILESTONE_PHYSICAL_NOVA], end = at[BPT_MILESTONE_FINAL_WELL];

    row *life = add_stretch(trial, &runs, "tick", birth, end);
    life->peak_bytes = (double)runs.memory.peak;
    for (int i = 0; i < BPT_PHASE_COUNT; i++) life->phase_seconds[i] = runs.phase_seconds[i];
    if (last == BPT_MILESTONE_FINAL_WELL) {
        add_stretch(trial, &runs, "even", birth, birth + (end - birth) / 8);
        add_stretch(trial, &runs, "clustered", end - (end - birth) / 8, end);
    } else {
        add_row(trial, "create", runs.create_seconds, trial->runs, runs.bodies);
        add_stretch(trial, &runs, "filling", 0, at[BPT_MILESTONE_DATA_NOVA]);
        add_stretch(trial, &runs, "roaming", at[BPT_MILESTONE_DATA_NOVA], birth);
        add_stretch(trial, &runs, "decaying", at[BPT_MILESTONE_RETURNED], runs.ticks);
        add_slowest_tick(trial, &runs);
    }
    for (uint32_t run = 0; run < trial->runs; run++) free(runs.tick_seconds[run]);
}

/* A job system that runs its jobs in turn, and adds up the time that they take. */
static void run_in_turn(void *seconds, uint32_t count, bpt_job *job, void *context)
{
    const double began = seconds_now();
    for (uint32_t index = 0; index < count; index++) job(context, index);
    *(double *)seconds += seconds_now() - began;
}

void time_serial_share(const trial *trial)
{
    if (trial->host.threads > 1) return;
    double shares[MAX_RUNS], serial_seconds[MAX_RUNS], bodies;
    check(bpt_config_get_number(trial->config, "bodies", &bodies));
    for (uint32_t run = 0; run < trial->runs; run++) {
        double parallel = 0;
        bpt_host host = trial->host;
        host.threads = MANY_CORES;
        host.user = &parallel;
        host.parallel_for = run_in_turn;

        bpt_universe *universe;
        check(bpt_universe_create(trial->config, &host, &universe));
        check(bpt_universe_run(universe, BPT_MILESTONE_PHYSICAL_NOVA));
        parallel = 0;
        const double began = seconds_now();
        check(bpt_universe_run(universe, BPT_MILESTONE_FINAL_WELL));
        const double life = seconds_now() - began;
        serial_seconds[run] = life - parallel;
        shares[run] = 100 * serial_seconds[run] / life;
        bpt_universe_destroy(universe);
    }
    row *added = add_row(trial, "life", serial_seconds, trial->runs, bodies);
    added->versus = "% serial";
    added->ratio = median_of(shares, trial->runs);
    added->must = trial->what->must;
}

void time_life(const trial *trial)
{
    time_until(trial, BPT_MILESTONE_FINAL_WELL);
}

void time_whole_run(const trial *trial)
{
    time_until(trial, BPT_MILESTONE_DISSIPATED);
}
