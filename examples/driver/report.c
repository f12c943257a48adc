/* What the program prints: a run's summary and the parameter table, as text or as JSON. */
#include "report.h"

#include "fail.h"
#include "progress.h"

#include <bpt/json.h>
#include <bpt/snapshot.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

/* The ticks of an epoch that lie from `first` up to `end`. */
static uint32_t ticks_within(const bpt_universe *universe, int epoch, uint32_t first, uint32_t end)
{
    const uint32_t returned = bpt_universe_milestone_tick(universe, BPT_MILESTONE_RETURNED);
    const uint32_t starts[BPT_EPOCH_COUNT + 1] = {
        [BPT_EPOCH_ROAMING] = bpt_universe_milestone_tick(universe, BPT_MILESTONE_DATA_NOVA),
        [BPT_EPOCH_EXPANDING] = bpt_universe_milestone_tick(universe, BPT_MILESTONE_PHYSICAL_NOVA),
        [BPT_EPOCH_RETURNING] = bpt_universe_milestone_tick(universe, BPT_MILESTONE_FINAL_WELL),
        [BPT_EPOCH_RETURNED] = returned,
        [BPT_EPOCH_DECAYING] = returned + 1,
        [BPT_EPOCH_DISSIPATED] = bpt_universe_milestone_tick(universe, BPT_MILESTONE_DISSIPATED),
    };
    if (starts[epoch] > first) first = starts[epoch];
    if (starts[epoch + 1] < end) end = starts[epoch + 1];
    return end > first ? end - first : 0;
}

/* Joins the universe's own timings to those of the frames, and averages each epoch. */
static void measure_speeds(const bpt_universe *universe, const bpt_speed *drawing,
                           bpt_speed speeds[BPT_EPOCH_COUNT])
{
    const double TICKS_PER_PULSE = 2 * BPT_TICKS_PER_FLIP;
    bpt_timings timings = {.size = sizeof timings};
    require(bpt_universe_timings(universe, &timings), NULL);
    const uint32_t now = bpt_universe_tick(universe);
    for (int epoch = 0; epoch < BPT_EPOCH_COUNT; epoch++) {
        bpt_speed *speed = &speeds[epoch];
        *speed = drawing ? drawing[epoch] : (bpt_speed){0};
        bpt_speed_average(speed);
        speed->ticks = ticks_within(universe, epoch, now - timings.ticks, now);
        speed->physics_seconds = timings.epoch_seconds[epoch];
        speed->physics_ms_per_pulse =
            speed->ticks ? 1000 * speed->physics_seconds * TICKS_PER_PULSE / speed->ticks : 0;
    }
}

static void print_speeds(const bpt_speed speeds[BPT_EPOCH_COUNT], const bpt_host *host)
{
    double seconds = 0;
    uint32_t ticks = 0;
    for (int epoch = 0; epoch < BPT_EPOCH_COUNT; epoch++) {
        seconds += speeds[epoch].physics_seconds;
        ticks += speeds[epoch].ticks;
    }
    printf("Speed     %u ticks in %.3f s, on %u %s with %s\n", ticks, seconds, host->threads,
           host->threads == 1 ? "thread" : "threads", bpt_instruction_set(host));
    for (int epoch = 0; epoch < BPT_EPOCH_COUNT; epoch++) {
        const bpt_speed *speed = &speeds[epoch];
        if (!speed->ticks && !speed->frames) continue;
        printf("          %s: physics %.3g ms/Pulse", bpt_epoch_name(epoch),
               speed->physics_ms_per_pulse);
        if (speed->frames)
            printf(", drawing %.3g ms, %.3g fps, busy %.0f%%", speed->drawing_ms,
                   speed->frames_per_second, 100 * speed->busy);
        printf("\n");
    }
}

/* Continues the report's object. */
static void print_speeds_as_json(const bpt_speed speeds[BPT_EPOCH_COUNT])
{
    printf(",\n  \"speed\": {");
    for (int epoch = 0; epoch < BPT_EPOCH_COUNT; epoch++) {
        const bpt_speed *speed = &speeds[epoch];
        printf("%s\n    \"%s\": {\"ticks\": %u, \"physics_ms_per_pulse\": %.6g, \"frames\": %u, "
               "\"drawing_ms\": %.6g, \"frames_per_second\": %.6g, \"busy\": %.6g}",
               epoch ? "," : "", bpt_epoch_name(epoch), speed->ticks, speed->physics_ms_per_pulse,
               speed->frames, speed->drawing_ms, speed->frames_per_second, speed->busy);
    }
    printf("\n  }\n}");
}

static void print_summary(const bpt_universe *universe, const bpt_host *host,
                          const bpt_speed *speeds)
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
    print_speeds(speeds, host);
    printf("Digest    %016" PRIx64 "\n", bpt_universe_digest(universe));
}

void report_run(const bpt_universe *universe, const options *options,
                const bpt_speed drawing[BPT_EPOCH_COUNT])
{
    bpt_speed speeds[BPT_EPOCH_COUNT];
    measure_speeds(universe, drawing, speeds);
    progress_clear();
    if (options->json) {
        const size_t size = bpt_universe_report_json(universe, NULL, 0) + 1;
        char *text = allocate(size, 1);
        bpt_universe_report_json(universe, text, size);
        if (options->timings) *strrchr(text, '\n') = '\0';
        fputs(text, stdout);
        if (options->timings) print_speeds_as_json(speeds);
        putchar('\n');
        free(text);
    } else {
        print_summary(universe, &options->host, speeds);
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
