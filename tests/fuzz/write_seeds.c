/* Writes the fuzzers' first inputs into FOLDER/snapshot and FOLDER/config. */
#include "fuzz/fuzzing.h"
#include "hazards/steering.h"

#include <string.h>

enum { PATH_SIZE = 4096, TEXT_SIZE = 8192, COMMANDS = 12 };

static const char *const CONFIGS[] = {
    "{\"model_level\": 3, \"bodies\": 150, \"star_budget\": 5000, \"depletion_time\": 20}",
    "\357\273\277{\r\n \"Model_Level\": \"3\", \"bodies\": 1e2, \"skin\": \"flat\",\r\n"
    " \"expansion\": false, \"seed\": \"18446744073709551615\", \"star_budget\": 5000\r\n}",
};

/* Just before each change of epoch, and within each, as ticks from a milestone. */
static const struct {
    bpt_milestone milestone;
    int ticks;
} MOMENTS[] = {
    {BPT_MILESTONE_DATA_NOVA, -2},    {BPT_MILESTONE_PHYSICAL_NOVA, -2},
    {BPT_MILESTONE_PHYSICAL_NOVA, 0}, {BPT_MILESTONE_SPACETIME, 1},
    {BPT_MILESTONE_FINAL_WELL, -18},  {BPT_MILESTONE_FINAL_WELL, -2},
    {BPT_MILESTONE_RETURNED, -2},     {BPT_MILESTONE_RETURNED, 40},
    {BPT_MILESTONE_RETURNED, 62},     {BPT_MILESTONE_DISSIPATED, -66},
};

static const char *seed_path(const char *folder, const char *fuzzer)
{
    static char path[PATH_SIZE];
    static int written;
    (void)snprintf(path, sizeof path, "%s/%s/seed-%d", folder, fuzzer, written++);
    return path;
}

static void write_text(const char *folder, const char *text)
{
    FILE *file = fopen(seed_path(folder, "config"), "wb");
    require(file && fputs(text, file) >= 0 && fclose(file) == 0, "a config is written");
}

/* Gives the Physical Nova an uneven field to condense from. */
static void give_field(bpt_universe *universe)
{
    enum { CELLS = 32 * 32 };
    float amount[CELLS];
    for (int cell = 0; cell < CELLS; cell++) amount[cell] = (float)(cell % 7);
    require(bpt_universe_set_field(universe, NULL, amount, CELLS) == BPT_OK, "a field is set");
}

static void write_moments(const char *folder, bpt_universe *universe)
{
    for (size_t i = 0; i < sizeof MOMENTS / sizeof *MOMENTS; i++) {
        const uint32_t tick =
            bpt_universe_milestone_tick(universe, MOMENTS[i].milestone) + MOMENTS[i].ticks;
        require(bpt_universe_step(universe, tick - bpt_universe_tick(universe)) == BPT_OK &&
                    bpt_universe_save(universe, seed_path(folder, "snapshot")) == BPT_OK,
                "a snapshot is written");
    }
}

int main(int count, char **arguments)
{
    require(count == 2, "the one argument is the folder");
    for (size_t i = 0; i < sizeof CONFIGS / sizeof *CONFIGS; i++) {
        bpt_config *config = NULL;
        bpt_universe *universe = NULL;
        require(bpt_config_create(NULL, &config) == BPT_OK &&
                    bpt_config_from_json(config, CONFIGS[i], strlen(CONFIGS[i])) == BPT_OK &&
                    bpt_universe_create(config, NULL, &universe) == BPT_OK &&
                    steer(universe, i, COMMANDS) == BPT_OK,
                "a universe is made");
        if (i == 1) give_field(universe);

        char text[TEXT_SIZE];
        write_text(arguments[1], CONFIGS[i]);
        bpt_config_to_json(config, text, sizeof text);
        write_text(arguments[1], text);
        bpt_universe_report_json(universe, text, sizeof text);
        write_text(arguments[1], text);

        write_moments(arguments[1], universe);
        bpt_universe_destroy(universe);
        bpt_config_destroy(config);
    }
    return 0;
}
