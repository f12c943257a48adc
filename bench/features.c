/* Timing what a host does with a universe other than step it. */
#include "bench.h"

#define XXH_INLINE_ALL
#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

enum { CALLS = 1000, MILLION_POINTS = 1 << 20, BAKE_WIDTH = 2048, BAKE_HEIGHT = 1024 };

typedef struct stage {
    const trial *trial;
    bpt_universe *universe;
    bpt_scene *scene;
    bpt_view view;
    size_t bodies, cells, snapshot_bytes;
    uint32_t side;
    void *snapshot;
    void *output;
    size_t output_bytes, written_bytes;
    char *const *command;
    size_t (*prepare)(struct stage *stage); /* Runs, untimed, before each timed run; or NULL. */
} stage;

/* Does its work once, leaves `written_bytes` of results in the output, and counts its items. */
typedef size_t feature(stage *stage);

static row *time_feature(stage *stage, const char *part, feature *work)
{
    double seconds[MOST_RUNS];
    stage->written_bytes = 0;
    const size_t items = work(stage);
    const uint64_t digest = XXH3_64bits(stage->output, stage->written_bytes);
    for (uint32_t run = 0; run < stage->trial->runs; run++) {
        if (stage->prepare) stage->prepare(stage);
        const double began = seconds_now();
        work(stage);
        seconds[run] = seconds_now() - began;
    }
    row *added = add_row(stage->trial, part, seconds, stage->trial->runs, (double)items);
    added->digest = digest;
    return added;
}

static void compare(row *row, const char *versus, double seconds, double must)
{
    if (seconds == 0) return;
    row->versus = versus;
    row->ratio = row->median_seconds / seconds;
    row->must = must;
}

/* Places spread evenly over both angles. */
static double spread(size_t call, double irrational)
{
    return fmod((double)call * irrational, 1);
}

static size_t read_bodies(stage *stage)
{
    stage->written_bytes =
        bpt_universe_bodies(stage->universe, stage->output, stage->bodies) * sizeof(bpt_body);
    return stage->written_bytes / sizeof(bpt_body);
}

static size_t read_lots(stage *stage)
{
    stage->written_bytes =
        bpt_universe_lots(stage->universe, stage->output, stage->bodies) * sizeof(bpt_lot);
    return stage->written_bytes / sizeof(bpt_lot);
}

static size_t read_galaxies(stage *stage)
{
    stage->written_bytes =
        bpt_universe_galaxies(stage->universe, stage->output, stage->bodies / 2) *
        sizeof(bpt_galaxy);
    return stage->written_bytes / sizeof(bpt_galaxy);
}

static size_t read_density(stage *stage)
{
    must(bpt_universe_density(stage->universe, stage->output, stage->side, stage->side));
    stage->written_bytes = stage->cells * sizeof(float);
    return stage->bodies;
}

static size_t audit_ledger(stage *stage)
{
    bpt_ledger *ledger = stage->output;
    *ledger = (bpt_ledger){.size = sizeof *ledger};
    must(bpt_universe_ledger(stage->universe, ledger));
    stage->written_bytes = sizeof *ledger;
    return stage->bodies;
}

static size_t find_near(stage *stage)
{
    size_t *counts = stage->output;
    for (size_t call = 0; call < CALLS; call++)
        must(bpt_universe_bodies_near(stage->universe, spread(call, M_SQRT2), spread(call, M_PI), 4,
                                      (bpt_body *)(counts + CALLS), stage->bodies / 2,
                                      &counts[call]));
    stage->written_bytes = CALLS * sizeof *counts;
    return CALLS;
}

static size_t copy_bytes(stage *stage)
{
    memcpy(stage->output, stage->snapshot, stage->snapshot_bytes);
    return stage->bodies;
}

static size_t take_snapshot(stage *stage)
{
    must(bpt_universe_snapshot(stage->universe, stage->output, stage->output_bytes));
    stage->written_bytes = stage->snapshot_bytes;
    return stage->bodies;
}

static size_t take_digest(stage *stage)
{
    *(uint64_t *)stage->output = bpt_universe_digest(stage->universe);
    stage->written_bytes = sizeof(uint64_t);
    return stage->bodies;
}

static size_t restore(stage *stage)
{
    must(bpt_universe_restore(stage->universe, stage->snapshot, stage->snapshot_bytes));
    return stage->bodies;
}

static size_t capture(stage *stage)
{
    must(bpt_scene_capture(stage->scene, stage->universe));
    return stage->bodies;
}

static size_t emit(stage *stage)
{
    static bpt_sprite sprites[4 * BPT_MAX_SPRITES_OF_A_ROLE];
    static bpt_line_vertex lines[1 << 16];
    const bpt_buffers buffers = {.size = sizeof buffers,
                                 .capacity = {2 * MILLION_POINTS, sizeof sprites / sizeof *sprites,
                                              sizeof lines / sizeof *lines},
                                 .points = stage->output,
                                 .sprites = sprites,
                                 .line_vertices = lines};
    bpt_frame frame = {.size = sizeof frame};
    stage->view.seconds += 1.0 / 60;
    must(bpt_scene_emit(stage->scene, &stage->view, &buffers, &frame));
    stage->written_bytes = frame.written.points * sizeof(bpt_point);
    return frame.written.points;
}

static size_t capture_and_emit(stage *stage)
{
    capture(stage);
    return emit(stage);
}

static size_t paint(stage *stage)
{
    must(bpt_scene_paint_skin(stage->scene, stage->output, stage->cells));
    stage->written_bytes = stage->cells * 4;
    return stage->cells;
}

static size_t bake(stage *stage)
{
    must(bpt_scene_bake_skin(stage->scene, NULL, BAKE_WIDTH, BAKE_HEIGHT, stage->output));
    stage->written_bytes = (size_t)BAKE_WIDTH * BAKE_HEIGHT * 4;
    return stage->written_bytes / 4;
}

static size_t pick(stage *stage)
{
    bpt_pick *picks = stage->output;
    for (size_t call = 0; call < CALLS; call++) {
        const bpt_ray ray = {{0.5 + spread(call, M_SQRT2), 5, spread(call, M_PI)}, {0, -1, 0}, 3};
        picks[call] = (bpt_pick){.size = sizeof *picks};
        must(bpt_scene_pick(stage->scene, &stage->view, &ray, &picks[call]));
    }
    stage->written_bytes = CALLS * sizeof *picks;
    return CALLS;
}

static size_t run_driver(stage *stage)
{
    pid_t child;
    int status = 1;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    if (posix_spawn(&child, stage->command[0], &actions, NULL, stage->command, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    if (status == 0) return stage->bodies;
    fprintf(stderr, "bpt-bench: %s %s failed\n", stage->command[0], stage->command[1]);
    exit(1);
}

/* Whole calls of the program that BPT_DRIVER names, on a saved universe. */
static void time_driver(stage *stage, char *driver)
{
    static const char *const JOBS[][2] = {{"render", "png"}, {"export", "glb"}, {"export", "csv"}};
    char folder[] = "/tmp/bpt-bench-XXXXXX", saved[64], out[64], threads[16], part[NAME_SIZE];
    if (!mkdtemp(folder)) return;
    snprintf(saved, sizeof saved, "%s/saved.bpt", folder);
    snprintf(threads, sizeof threads, "%u", stage->trial->host.threads);
    must(bpt_universe_save(stage->universe, saved));
    for (size_t job = 0; job < sizeof JOBS / sizeof *JOBS; job++) {
        snprintf(out, sizeof out, "%s/out.%s", folder, JOBS[job][1]);
        snprintf(part, sizeof part, "%s-%s", JOBS[job][0], JOBS[job][1]);
        stage->command =
            (char *[]){driver,       (char *)JOBS[job][0], "--load", saved,   "--until",
                       "final_well", "--threads",          threads,  "--out", out,
                       NULL};
        time_feature(stage, part, run_driver);
        remove(out);
    }
    remove(saved);
    remove(folder);
}

/* Times a frame a little after a nova. */
static void time_nova(stage *stage, const char *part, bpt_milestone nova)
{
    must(bpt_universe_run(stage->universe, nova));
    capture(stage);
    stage->view.nova_seconds = 1;
    time_feature(stage, part, emit);
    stage->view.nova_seconds = -1;
}

static void time_scene(stage *stage, double tick_seconds)
{
    const uint32_t threads = stage->trial->host.threads;
    compare(time_feature(stage, "capture", capture), "ticks", tick_seconds, 1);
    /* A scene keeps what it has painted until the next capture. */
    stage->prepare = capture;
    compare(time_feature(stage, "skin", paint), "ticks", tick_seconds, 1);
    stage->prepare = NULL;
    time_feature(stage, "bake", bake);
    time_feature(stage, "pick", pick);
    time_feature(stage, "frame", emit);

    const double yardstick = yardstick_seconds(1024);
    stage->view.point_budget = MILLION_POINTS;
    /* A budget is a cap, so the ratio is scaled to exactly that many points. */
    row *million = time_feature(stage, "million-points", emit);
    compare(million, "Y(1024)", yardstick * million->items / MILLION_POINTS,
            threads == 1 ? 2.5 : 1.4);
    time_feature(stage, "capture-and-million", capture_and_emit);
}

static void time_snapshots(stage *stage, double tick_seconds)
{
    stage->snapshot_bytes = bpt_universe_snapshot_size(stage->universe);
    stage->snapshot = take(stage->snapshot_bytes, 1);
    must(bpt_universe_snapshot(stage->universe, stage->snapshot, stage->snapshot_bytes));
    const double copy_seconds = time_feature(stage, "memcpy", copy_bytes)->median_seconds;
    compare(time_feature(stage, "snapshot", take_snapshot), "memcpys", copy_seconds, 4);
    compare(time_feature(stage, "digest", take_digest), "memcpys", copy_seconds, 4);
    compare(time_feature(stage, "restore", restore), "ticks", tick_seconds, 2);
    free(stage->snapshot);
}

void time_features(const trial *trial)
{
    const size_t most_bytes_a_body = 256;
    stage stage = {.trial = trial, .view = bpt_view_default()};
    bpt_scale scale = {.size = sizeof scale};
    must(bpt_universe_create(trial->config, &trial->host, &stage.universe));
    must(bpt_scene_create(&trial->host, &stage.scene));
    must(bpt_universe_scale(stage.universe, &scale));
    stage.side = scale.side;
    stage.bodies = stage.cells = (size_t)scale.side * scale.side;
    stage.output_bytes = stage.bodies * most_bytes_a_body + 2 * sizeof(bpt_point) * MILLION_POINTS;
    stage.output = take(stage.output_bytes, 1);

    time_nova(&stage, "eruption-frame", BPT_MILESTONE_DATA_NOVA);
    time_nova(&stage, "bang-frame", BPT_MILESTONE_PHYSICAL_NOVA);
    const double began = seconds_now();
    must(bpt_universe_step(stage.universe, scale.life_ticks - 1));
    const double tick_seconds = (seconds_now() - began) / (scale.life_ticks - 1);

    time_feature(&stage, "bodies", read_bodies);
    time_feature(&stage, "lots", read_lots);
    time_feature(&stage, "galaxies", read_galaxies);
    time_feature(&stage, "density", read_density);
    time_feature(&stage, "ledger", audit_ledger);
    time_feature(&stage, "near", find_near);
    time_snapshots(&stage, tick_seconds);
    time_scene(&stage, tick_seconds);
    char *driver = getenv("BPT_DRIVER");
    if (driver) time_driver(&stage, driver);

    free(stage.output);
    bpt_scene_destroy(stage.scene);
    bpt_universe_destroy(stage.universe);
}
