/* What the program prints: a run's summary and the parameter table, as text or as JSON. */
#include "report.h"

#include "fail.h"
#include "progress.h"

#include <bpt/json.h>
#include <bpt/snapshot.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void print_parameter(const bpt_config *config, const char *name, const char *after)
{
    char value[BPT_VALUE_TEXT_SIZE];
    require(bpt_config_get(config, name, value), NULL);
    printf("%s %s%s", name, value, after);
}

static void print_stars(const bpt_stats *stats)
{
    printf("Stars     %" PRIu64 " born", stats->stars_born);
    if (stats->stars_born)
        printf(", standing for %.2g; %" PRIu64 " still shine", stats->true_stars_born,
               stats->stars_shining);
    const char *before = "\n          ";
    for (int kind = 0; kind < BPT_KIND_COUNT; kind++) {
        if (kind == BPT_KIND_GIANT) before = "\n          ";
        if (!stats->kinds[kind]) continue;
        printf("%s%s %" PRIu64, before, bpt_kind_name(kind), stats->kinds[kind]);
        before = ", ";
    }
    printf("\nDeaths    %" PRIu64 " supernovae, %" PRIu64 " planetary nebulae\n", stats->supernovae,
           stats->planetary_nebulae);
}

static void print_ledger(const bpt_universe *universe)
{
    bpt_ledger mass = {.size = sizeof mass};
    require(bpt_universe_ledger(universe, &mass), NULL);
    const double percent = (mass.initial + mass.added) / 100;
    if (percent <= 0) return;
    printf("Mass      %.1f%% gas, %.1f%% stars, %.1f%% remnants, %.1f%% wells, %.1f%% radiated or "
           "in the vacuum\n",
           mass.gas / percent, mass.stars / percent, mass.remnants / percent, mass.wells / percent,
           (mass.radiated + mass.vacuum) / percent);
}

static void print_speed(const bpt_universe *universe, const bpt_host *host)
{
    bpt_timings timings = {.size = sizeof timings};
    require(bpt_universe_timings(universe, &timings), NULL);
    double seconds = 0;
    for (int epoch = 0; epoch < BPT_EPOCH_COUNT; epoch++) seconds += timings.epoch_seconds[epoch];
    printf("Speed     %u ticks in %.3f s, on %u %s with %s\n", timings.ticks, seconds,
           host->threads, host->threads == 1 ? "thread" : "threads", bpt_instruction_set(host));
}

static void print_summary(const bpt_universe *universe, const bpt_host *host)
{
    bpt_stats stats = {.size = sizeof stats};
    bpt_scale scale = {.size = sizeof scale};
    require(bpt_universe_stats(universe, &stats), NULL);
    require(bpt_universe_scale(universe, &scale), NULL);

    const bpt_config *config = bpt_universe_config(universe);
    printf("Universe  ");
    print_parameter(config, "seed", ", ");
    print_parameter(config, "level", ", ");
    print_parameter(config, "skin", ", ");
    printf("%u by %u cells\n", scale.side, scale.side);
    printf("Epoch     %s, at tick %u and %.1f Gyr\n", bpt_epoch_name(stats.epoch), stats.tick,
           stats.age_gyr);
    printf("Bodies    %u, after %" PRIu64 " mergers\n", stats.bodies, stats.mergers);
    print_stars(&stats);
    printf("Wells     %u awake, %u of them feeding; %u asleep\n", stats.wells, stats.wells_feeding,
           stats.well_sites);
    print_ledger(universe);
    print_speed(universe, host);
    printf("Digest    %016" PRIx64 "\n", bpt_universe_digest(universe));
}

void report_run(const bpt_universe *universe, const options *options)
{
    progress_clear();
    if (options->json) {
        const size_t size = bpt_universe_report_json(universe, NULL, 0) + 1;
        char *text = allocate(size, 1);
        bpt_universe_report_json(universe, text, size);
        puts(text);
        free(text);
    } else {
        print_summary(universe, &options->host);
    }
    fflush(stdout);
}

static void print_default_config(void)
{
    bpt_config *config = NULL;
    require(bpt_config_create(NULL, &config), NULL);
    const size_t size = bpt_config_to_json(config, NULL, 0) + 1;
    char *text = allocate(size, 1);
    bpt_config_to_json(config, text, size);
    puts(text);
    free(text);
    bpt_config_destroy(config);
}

static void print_range(const bpt_parameter *parameter)
{
    switch (parameter->type) {
    case BPT_PARAMETER_SEED: printf("0 to %" PRIu64, UINT64_MAX); break;
    case BPT_PARAMETER_SWITCH: printf("true|false"); break;
    case BPT_PARAMETER_CHOICE: printf("%s", parameter->choices); break;
    default: printf("%.10g to %.10g", parameter->minimum, parameter->maximum);
    }
}

void report_parameters(const options *options)
{
    if (options->json) {
        print_default_config();
        return;
    }
    for (uint32_t i = 0; i < bpt_parameter_count(); i++) {
        const bpt_parameter *parameter = bpt_parameter_at(i);
        printf("%s = %s  (", parameter->name, parameter->default_text);
        print_range(parameter);
        printf("%s%s)\n    %s\n", *parameter->unit ? " " : "", parameter->unit, parameter->help);
    }
}
