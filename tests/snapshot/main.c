/* Writes the kept snapshots of a format into a folder, each with what this library reads from it:
 * at every epoch, on both skins, with a painting, amounts, and commands applied and pending.
 * It builds on any release from 0.1.0 on. */
#include "snapshot/readings.h"

#include <stdlib.h>

enum { PATH_SIZE = 4096, SIDE = 32, BIRTH = 160, LIFE_TICKS = 64, COMMANDS = 10 };

/* One tick in each epoch. That of the life is within a flip, and that of the decay has bodies. */
static const uint32_t TICKS[BPT_EPOCH_COUNT] = {50,
                                                120,
                                                BIRTH + 38,
                                                BIRTH + LIFE_TICKS + 9,
                                                BIRTH + LIFE_TICKS + 32,
                                                BIRTH + LIFE_TICKS + 70,
                                                BIRTH + LIFE_TICKS + 32 + 192};

static void check(bpt_status status)
{
    if (status == BPT_OK) return;
    (void)fprintf(stderr, "%s\n", bpt_error_message());
    exit(1);
}

static bpt_universe *create(const char *skin)
{
    const char *const settings[][2] = {{"model_level", "3"}, {"star_budget", "5000"},
                                       {"bodies", "70"},     {"depletion_time", "120"},
                                       {"seed", "4242"},     {"skin", skin}};
    bpt_config *config;
    bpt_universe *universe;
    check(bpt_config_create(NULL, &config));
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        check(bpt_config_set(config, settings[i][0], settings[i][1]));
    check(bpt_universe_create(config, NULL, &universe));
    bpt_config_destroy(config);
    return universe;
}

static void paint_and_steer(bpt_universe *universe)
{
    static const uint8_t PAINTING[] = {255, 40, 0, 255, 0, 90,  255, 200,
                                       9,   9,  9, 0,   0, 255, 30,  255};
    check(bpt_universe_paint(universe, PAINTING, 2, 2));
    for (uint32_t i = 0; i < COMMANDS; i++) {
        const bpt_command command = {.tick = BIRTH + 3 + 6 * i,
                                     .kind = i % 5,
                                     .ring = 0.37 * i,
                                     .tube = 0.23 * i,
                                     .v_ring = 0.02,
                                     .v_tube = -0.01,
                                     .mass = 3 + i,
                                     .radius = 4,
                                     .speed = 0.05,
                                     .metals = 0.01F,
                                     .red = 0.9F,
                                     .green = 0.5F,
                                     .blue = 0.1F,
                                     .count = 2,
                                     .tag = 100 + i};
        check(bpt_universe_submit(universe, &command, 1));
    }
}

static void give_amounts(bpt_universe *universe)
{
    float amounts[SIDE * SIDE];
    for (int cell = 0; cell < SIDE * SIDE; cell++) amounts[cell] = (float)(1 + cell % 7);
    check(bpt_universe_set_field(universe, NULL, amounts, (size_t)SIDE * SIDE));
}

static void keep(const bpt_universe *universe, const char *folder, const char *skin)
{
    const char *epoch = bpt_epoch_name(bpt_universe_epoch(universe));
    char path[PATH_SIZE];
    bpt_universe *loaded;
    (void)snprintf(path, sizeof path, "%s/%s-%s.bpt", folder, skin, epoch);
    check(bpt_universe_save(universe, path));
    check(bpt_universe_load(path, NULL, &loaded));

    (void)snprintf(path, sizeof path, "%s/%s-%s.txt", folder, skin, epoch);
    FILE *out = fopen(path, "w");
    if (!out) exit(1);
    readings_write(out, loaded);
    if (fclose(out) != 0) exit(1);
    bpt_universe_destroy(loaded);
}

int main(int count, char **arguments)
{
    static const char *const SKINS[] = {"torus", "flat"};
    if (count != 2) return 2;
    for (int skin = 0; skin < 2; skin++) {
        bpt_universe *universe = create(SKINS[skin]);
        paint_and_steer(universe);
        for (int epoch = 0; epoch < BPT_EPOCH_COUNT; epoch++) {
            check(bpt_universe_step(universe, TICKS[epoch] - bpt_universe_tick(universe)));
            if (skin == 1 && epoch == BPT_EPOCH_ROAMING) give_amounts(universe);
            keep(universe, arguments[1], SKINS[skin]);
        }
        bpt_universe_destroy(universe);
    }
    return 0;
}
