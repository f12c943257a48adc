/* Timing what a host does with a universe other than step it. */
#include "fixture.h"

#define XXH_INLINE_ALL
#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

row *time_feature(fixture *fixture, const char *part, feature *work)
{
    double seconds[MAX_RUNS];
    fixture->written_bytes = 0;
    const size_t items = work(fixture);
    const uint64_t digest = XXH3_64bits(fixture->output, fixture->written_bytes);
    for (uint32_t run = 0; run < fixture->trial->runs; run++) {
        if (fixture->prepare) fixture->prepare(fixture);
        const double began = seconds_now();
        work(fixture);
        seconds[run] = seconds_now() - began;
    }
    row *added = add_row(fixture->trial, part, seconds, fixture->trial->runs, (double)items);
    added->digest = digest;
    return added;
}

void compare(row *row, const char *versus, double seconds, double must)
{
    if (seconds == 0) return;
    row->versus = versus;
    row->ratio = row->median_seconds / seconds;
    row->must = must;
}

double spread(size_t call, double irrational)
{
    return fmod((double)call * irrational, 1);
}

void time_features(const trial *trial)
{
    const size_t most_bytes_a_body = 256;
    fixture fixture = {.trial = trial, .view = bpt_view_default()};
    bpt_scale scale = {.size = sizeof scale};
    check(bpt_universe_create(trial->config, &trial->host, &fixture.universe));
    check(bpt_scene_create(&trial->host, &fixture.scene));
    check(bpt_universe_scale(fixture.universe, &scale));
    fixture.side = scale.side;
    fixture.bodies = fixture.cells = (size_t)scale.side * scale.side;
    fixture.output_bytes =
        fixture.bodies * most_bytes_a_body + 2 * sizeof(bpt_point) * MILLION_POINTS;
    fixture.output = allocate(fixture.output_bytes, 1);

    time_nova(&fixture, "eruption-frame", BPT_MILESTONE_DATA_NOVA);
    time_nova(&fixture, "bang-frame", BPT_MILESTONE_PHYSICAL_NOVA);
    const double began = seconds_now();
    check(bpt_universe_step(fixture.universe, scale.life_ticks - 1));
    fixture.tick_seconds = (seconds_now() - began) / (scale.life_ticks - 1);

    time_reads(&fixture);
    time_snapshots(&fixture);
    time_scene(&fixture);
    time_exploring(&fixture);
    char *driver = getenv("BPT_DRIVER");
    /* These take seconds each. */
    struct trial briefly = *trial;
    briefly.runs = 1;
    fixture.trial = &briefly;
    if (driver) time_driver(&fixture, driver);

    free(fixture.output);
    bpt_scene_destroy(fixture.scene);
    bpt_universe_destroy(fixture.universe);
}
