/* Runs a small universe from its Null Nova until it has returned.
 *
 *     cc first_life.c $(pkg-config --cflags --libs bpt) -o first_life */
#include <bpt/bpt.h>

#include <inttypes.h>
#include <stdio.h>

int main(void)
{
    bpt_config *config = NULL;
    bpt_universe *universe = NULL;
    bpt_stats stats = {.size = sizeof stats};

    /* BPT_OK is zero, so the first failure ends the chain. */
    const int failed =
        bpt_config_create(NULL, &config) || bpt_config_set(config, "model_level", "4") ||
        bpt_universe_create(config, NULL, &universe) ||
        bpt_universe_run(universe, BPT_MILESTONE_RETURNED) || bpt_universe_stats(universe, &stats);

    if (failed)
        fprintf(stderr, "%s\n", bpt_error_message());
    else
        printf("%" PRIu64 " stars born, digest %016" PRIx64 "\n", stats.stars_born,
               bpt_universe_digest(universe));

    bpt_universe_destroy(universe);
    bpt_config_destroy(config);
    return failed;
}
