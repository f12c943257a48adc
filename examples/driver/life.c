/* The run that every command makes: from a config or a snapshot to the tick where it stops. */
#include "life.h"

#include "fail.h"
#include "painting.h"
#include "progress.h"

#include <bpt/json.h>
#include <bpt/snapshot.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double GIGABYTE = 1e9;

static void read_config(bpt_config *config, const char *path)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file && strchr(path, '='))
        refuse("there is no config %s; did you mean --set %s?", path, path);
    if (!file) refuse("cannot read %s: %s", path, strerror(errno));

    /* One byte past the limit is enough for the library to refuse a file of any size. */
    char *text = allocate(BPT_MAX_JSON_BYTES + 1, 1);
    const size_t length = fread(text, 1, BPT_MAX_JSON_BYTES + 1, file);
    if (ferror(file)) refuse("cannot read %s: %s", path, strerror(errno));
    fclose(file);
    require(bpt_config_from_json(config, text, length), path);
    free(text);
}

static void apply_setting(bpt_config *config, char *setting)
{
    char *equals = strchr(setting, '=');
    if (!equals) refuse("--set needs KEY=VALUE, not '%s'", setting);
    *equals = '\0';
    require(bpt_config_set(config, setting, equals + 1), "--set");
}

/* The kernel would grant the memory, then kill the program without a word for using it. */
static void check_memory(const bpt_config *config, const bpt_host *host)
{
    uint64_t needed = 0;
    require(bpt_config_estimate_memory(config, host, &needed), NULL);
    const double present = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    if ((double)needed > present)
        refuse("this config needs %.1f GB of memory and the machine has %.1f; lower span or bodies",
               (double)needed / GIGABYTE, present / GIGABYTE);
}

static bpt_universe *create(const options *options)
{
    bpt_config *config = NULL;
    require(bpt_config_create(&options->host, &config), NULL);
    if (options->config_path) read_config(config, options->config_path);
    for (uint32_t i = 0; i < options->setting_count; i++)
        apply_setting(config, options->settings[i]);
    check_memory(config, &options->host);

    bpt_universe *universe = NULL;
    require(bpt_universe_create(config, &options->host, &universe), NULL);
    bpt_config_destroy(config);
    return universe;
}

static bpt_universe *load(const options *options)
{
    bpt_universe *universe = NULL;
    require(bpt_universe_load(options->load_path, &options->host, &universe), "--load");
    if (bpt_universe_oldest_physics(universe) < bpt_physics_version())
        remark("%s was begun under physics %u and continues under physics %u", options->load_path,
               bpt_universe_oldest_physics(universe), bpt_physics_version());
    return universe;
}

bpt_universe *life_begin(const options *options)
{
    const picture painting =
        options->paint_path ? painting_read(options->paint_path) : (picture){0};
    bpt_universe *universe = options->load_path ? load(options) : create(options);
    if (painting.pixels)
        require(bpt_universe_paint(universe, painting.pixels, painting.width, painting.height),
                "--paint");
    free(painting.pixels);
    return universe;
}

static uint32_t tick_of(const bpt_universe *universe, moment moment, const char *option)
{
    const uint32_t now = bpt_universe_tick(universe);
    const uint32_t end = bpt_universe_milestone_tick(universe, BPT_MILESTONE_DISSIPATED);
    const uint32_t tick =
        moment.kind == AT_TICK ? moment.value : bpt_universe_milestone_tick(universe, moment.value);
    if (tick < now)
        refuse("%s asks for tick %u, but the snapshot is already at tick %u", option, tick, now);
    return tick < end ? tick : end;
}

uint32_t life_first_tick(const bpt_universe *universe, const options *options)
{
    if (options->from.kind == UNSAID) return bpt_universe_tick(universe);
    return tick_of(universe, options->from, "--from");
}

uint32_t life_last_tick(const bpt_universe *universe, const options *options)
{
    if (options->until.kind != UNSAID) return tick_of(universe, options->until, "--until");
    const uint32_t now = bpt_universe_tick(universe);
    const uint32_t returned = bpt_universe_milestone_tick(universe, BPT_MILESTONE_RETURNED);
    return now > returned ? now : returned;
}

void life_advance(bpt_universe *universe, uint32_t tick, uint32_t goal)
{
    for (uint32_t now = bpt_universe_tick(universe); now < tick; now++) {
        progress_show("tick", now, goal, bpt_epoch_name(bpt_universe_epoch(universe)));
        require(bpt_universe_step(universe, 1), NULL);
    }
}
