/* Making the universes of the digest table. */
#include "cases.h"

#include <stdio.h>
#include <stdlib.h>

const digest_case CASES[] = {
    {"steered", "seed=18446744073709551615 model_level=4 level=133 hole=0.5", true},
    {"flat", "seed=2 model_level=3 span=2 skin=flat level=28 bodies=9001", false},
    {"starless", "seed=3 model_level=3 level=22", false},
    {"static", "seed=4 model_level=3 expansion=false", false},
    {"default", "", false},
    {NULL, NULL, false},
};

void must(bpt_status status)
{
    if (status == BPT_OK) return;
    fprintf(stderr, "%s\n", bpt_error_message());
    exit(EXIT_FAILURE);
}

static void paint(bpt_universe *universe)
{
    enum { WIDTH = 37, HEIGHT = 150 };
    uint8_t rgba[4 * WIDTH * HEIGHT];
    for (uint32_t i = 0; i < sizeof rgba; i++) rgba[i] = (uint8_t)(i * i / 97);
    must(bpt_universe_paint(universe, rgba, WIDTH, HEIGHT));
}

/* Some act before the snapshot is taken, and the rest travel in it. */
static void submit_commands(bpt_universe *universe)
{
    bpt_command command = {.ring = 0.3,
                           .tube = 0.45,
                           .v_ring = 0.1,
                           .v_tube = -0.2,
                           .mass = 7,
                           .radius = 5,
                           .speed = 0.3,
                           .metals = 0.01F,
                           .red = 1,
                           .count = 3};
    command.tick = bpt_universe_milestone_tick(universe, BPT_MILESTONE_PHYSICAL_NOVA);
    for (uint32_t i = 0; i < 2 * BPT_COMMAND_KIND_COUNT; i++) {
        command.kind = i % BPT_COMMAND_KIND_COUNT;
        command.tick += 12;
        must(bpt_universe_submit(universe, &command, 1));
    }
}

bpt_universe *case_create(const digest_case *which, const bpt_host *host)
{
    bpt_config *config = NULL;
    must(bpt_config_create(host, &config));
    char name[32];
    char value[32];
    int length = 0;
    for (const char *rest = which->settings;
         sscanf(rest, " %31[^=]=%31s%n", name, value, &length) == 2; rest += length)
        must(bpt_config_set(config, name, value));

    bpt_universe *universe = NULL;
    must(bpt_universe_create(config, host, &universe));
    bpt_config_destroy(config);
    if (which->steered) {
        paint(universe);
        submit_commands(universe);
    }
    return universe;
}
