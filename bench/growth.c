/* Whether ten times the input takes ten times as long, and what a command costs in memory. */
#include "fixture.h"

#include <math.h>
#include <stdlib.h>

enum { FEW_COMMANDS = 20000, FEW_BODIES = 100000, TICKS = 32 };
static const double MAX_GROWTH = 13, MAX_BYTES_A_BODY = 175;

/* Seconds for `items` of something. */
typedef double workload(const trial *trial, uint32_t items);

static bpt_universe *newborn(const bpt_config *config, const bpt_host *host)
{
    bpt_universe *universe;
    check(bpt_universe_create(config, host, &universe));
    check(bpt_universe_run(universe, BPT_MILESTONE_PHYSICAL_NOVA));
    return universe;
}

/* Every kind, at places and ticks in no order. */
static bpt_command command_at(const bpt_universe *universe, uint32_t index)
{
    return (bpt_command){.tick =
                             bpt_universe_tick(universe) + (uint32_t)(TICKS * spread(index, M_E)),
                         .kind = index % BPT_COMMAND_KIND_COUNT,
                         .ring = spread(index, M_SQRT2),
                         .tube = spread(index, M_PI),
                         .mass = 0.01,
                         .radius = 1,
                         .speed = 0.01,
                         .count = 1};
}

static double submit_singly(const trial *trial, uint32_t commands)
{
    bpt_universe *universe = newborn(trial->config, &trial->host);
    const double began = seconds_now();
    for (uint32_t index = 0; index < commands; index++) {
        const bpt_command command = command_at(universe, index);
        check(bpt_universe_submit(universe, &command, 1));
    }
    check(bpt_universe_step(universe, TICKS));
    const double seconds = seconds_now() - began;
    bpt_universe_destroy(universe);
    return seconds;
}

static double step_unmerged(const trial *trial, uint32_t bodies)
{
    bpt_config *config;
    check(bpt_config_create(NULL, &config));
    bpt_config_assign(config, trial->config);
    check(bpt_config_set_number(config, "bodies", bodies));
    check(bpt_config_set_number(config, "merger_mass_limit", 0));
    bpt_universe *universe = newborn(config, &trial->host);
    const double began = seconds_now();
    check(bpt_universe_run(universe, BPT_MILESTONE_FINAL_WELL));
    const double seconds = seconds_now() - began;
    bpt_universe_destroy(universe);
    bpt_config_destroy(config);
    return seconds;
}

static void time_tenfold(const trial *trial, const char *part, workload *work, uint32_t items)
{
    double few[MAX_RUNS], many[MAX_RUNS];
    for (uint32_t run = 0; run < trial->runs; run++) {
        few[run] = work(trial, items);
        many[run] = work(trial, 10 * items);
    }
    compare(add_row(trial, part, many, trial->runs, 10 * items), "times a tenth as many",
            median_of(few, trial->runs), MAX_GROWTH);
}

static void measure_memory(const trial *trial)
{
    memory_count memory = {0};
    const bpt_host host = counting_host(trial->host, &memory);
    bpt_config *config;
    double bodies;
    check(bpt_config_create(NULL, &config));
    check(bpt_config_set(config, "span", "4"));
    check(bpt_config_get_number(config, "bodies", &bodies));
    bpt_universe *universe = newborn(config, &host);
    const bpt_command gas = {
        .tick = bpt_universe_tick(universe), .kind = BPT_COMMAND_ADD_GAS, .mass = 10};
    check(bpt_universe_submit(universe, &gas, 1));
    double seconds = -seconds_now();
    check(bpt_universe_run(universe, BPT_MILESTONE_FINAL_WELL));
    seconds += seconds_now();
    row *added = add_row(trial, "life-after-add-gas", &seconds, 1, bodies);
    added->versus = "bytes a body";
    added->ratio = (double)memory.peak / bodies;
    added->must = MAX_BYTES_A_BODY;
    bpt_universe_destroy(universe);
    bpt_config_destroy(config);
}

void time_growth(const trial *trial)
{
    if (trial->host.threads > 1) return;
    time_tenfold(trial, "commands", submit_singly, FEW_COMMANDS);
    time_tenfold(trial, "unmerged-bodies", step_unmerged, FEW_BODIES);
    measure_memory(trial);
}
