/* Fuzzes the config reader. A refusal must change nothing, and what is accepted must be written
 * back to the bit and, if it is small, live its first ticks with finite numbers. */
#include "config/config.h"
#include "fuzz/fuzzing.h"
#include "support/universes.h"

#include <math.h>
#include <string.h>

enum { TEXT_SIZE = 8192, SMALL_BYTES = 1 << 20, TICKS_LIVED = 9 };

static int same(const bpt_config *a, const bpt_config *b)
{
    return memcmp((const void *)&a->values, (const void *)&b->values, sizeof a->values) == 0;
}

static void require_round_trip(const bpt_config *config)
{
    char text[TEXT_SIZE];
    bpt_config again;
    config_defaults(&again);
    const size_t length = bpt_config_to_json(config, text, sizeof text);
    require(length < sizeof text && bpt_config_from_json(&again, text, length) == BPT_OK,
            "a written config is read");
    require(same(config, &again), "a written config is read to the bit");
}

static void live_a_little(const bpt_config *config)
{
    const bpt_host host = frugal_host();
    uint64_t bytes;
    bpt_universe *universe;
    if (bpt_config_estimate_memory(config, &host, &bytes) != BPT_OK || bytes > SMALL_BYTES) return;
    require(bpt_universe_create(config, &host, &universe) == BPT_OK, "a checked config is made");

    const uint32_t birth = bpt_universe_milestone_tick(universe, BPT_MILESTONE_PHYSICAL_NOVA);
    if (bpt_universe_step(universe, birth + TICKS_LIVED) == BPT_OK) {
        require_sound(universe, NULL);
        require(fabs(ledger_gap(universe)) <= 1e-6, "the ledger closes");
    }
    bpt_universe_destroy(universe);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bpt_config config, defaults;
    config_defaults(&config);
    config_defaults(&defaults);

    const bpt_status status = bpt_config_from_json(&config, (const char *)data, size);
    if (status != BPT_OK) {
        require(status == BPT_ERROR_ARGUMENT || status == BPT_ERROR_LIMIT, "a refusal has a cause");
        require(same(&config, &defaults), "a refusal changes nothing");
        return 0;
    }
    require_round_trip(&config);
    live_a_little(&config);
    return 0;
}
