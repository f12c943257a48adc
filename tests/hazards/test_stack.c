/* Every kind of call runs on a stack of 64 KiB, as job systems and WebAssembly give. */
#include "hazards/trial.h"

#include <pthread.h>
#include <stdio.h>

/* What a call may use, which leaves the host an eighth. The stack itself is far larger, so that a
 * call which overruns is measured and named. */
enum { MOST_BYTES = 56 << 10, STACK_BYTES = 1 << 20, PAINT = 0x5a, PAGE_BYTES = 4096 };
enum { SIDE = 64, CELLS = SIDE * SIDE, ROOM = 1 << 21 };

typedef struct workbench {
    bpt_host host;
    void **folder;
    bpt_universe *universe;
    bpt_scene *scene;
    void *room; /* For any output. */
} workbench;

/* cmocka asserts on one thread only, so these return what went wrong. */
typedef bpt_status calls(workbench *at);

#define CALL(call)                                                                                 \
    do {                                                                                           \
        const bpt_status status_ = (call);                                                         \
        if (status_ != BPT_OK) return status_;                                                     \
    } while (0)

/* Also the refusals, which format messages and search for the nearest name. */
static bpt_status configure_and_create(workbench *at)
{
    bpt_config *config;
    uint64_t bytes;
    CALL(bpt_config_create(&at->host, &config));
    (void)bpt_config_set(config, "no_such_parameter", "1");
    (void)bpt_config_set_number(config, "hole", 1e-300);
    CALL(bpt_config_set(config, "model_level", "4"));
    CALL(bpt_config_set(config, "life", "1.2e1"));
    CALL(bpt_config_set(config, "skin", at->host.max_lanes == 8 ? "flat" : "torus"));
#ifdef WITH_JSON
    memset(at->room, '[', PAGE_BYTES);
    (void)bpt_config_from_json(config, at->room, PAGE_BYTES);
    CALL(bpt_config_from_json(config, at->room, bpt_config_to_json(config, at->room, ROOM)));
#endif
    CALL(bpt_config_estimate_memory(config, &at->host, &bytes));
    CALL(bpt_universe_create(config, &at->host, &at->universe));
    bpt_config_destroy(config);

    static const uint8_t PAINTING[] = {255, 0, 0, 255, 0, 0, 0, 0};
    CALL(bpt_universe_paint(at->universe, PAINTING, 2, 1));
    CALL(bpt_universe_hold_events(at->universe, CELLS));
    CALL(bpt_scene_create(&at->host, &at->scene));
    return steer(at->universe, 0, 40);
}

static bpt_status step(workbench *at)
{
    return bpt_universe_step(at->universe, 67);
}

static bpt_status discard_text(void *user, const char *text, size_t length)
{
    (void)user, (void)text, (void)length;
    return BPT_OK;
}

/* Some are refused in some epochs, or on one skin. */
static bpt_status read_all(workbench *at)
{
    const bpt_universe *universe = at->universe;
    size_t count;
    for (uint32_t index = 0; bpt_table_at(index); index++)
        CALL(bpt_universe_write_csv(universe, bpt_table_at(index)->name, 0, discard_text, NULL));
    (void)bpt_universe_energy(universe, &(bpt_energy){.size = sizeof(bpt_energy)});
    (void)bpt_universe_momentum(universe, &(bpt_momentum){.size = sizeof(bpt_momentum)});
    (void)bpt_universe_angular_momentum(universe, at->room);
    (void)bpt_universe_potential(universe, at->room, SIDE, SIDE);
    (void)bpt_universe_power_spectrum(universe, at->room, SIDE, &count);
    (void)bpt_universe_take_events(at->universe, at->room, CELLS, NULL);
#ifdef WITH_JSON
    (void)bpt_universe_report_json(universe, at->room, ROOM);
#endif
    CALL(bpt_universe_field(universe, at->room, CELLS));
    return look_at(universe, NULL).fault ? BPT_ERROR_STATE : BPT_OK;
}

static bpt_status edit(workbench *at)
{
    if (bpt_universe_epoch(at->universe) != BPT_EPOCH_EXPANDING) return BPT_OK;
    bpt_universe *clone;
    CALL(bpt_universe_clone(at->universe, NULL, &clone));
    const size_t bodies = bpt_universe_bodies(clone, at->room, (size_t)2 * CELLS);
    CALL(bpt_universe_set_bodies(clone, at->room, bodies - 1));
    CALL(bpt_universe_set_wells(clone, at->room, bpt_universe_wells(clone, at->room, CELLS)));
    bpt_universe_destroy(clone);
    return BPT_OK;
}

static bpt_status snapshot_and_restore(workbench *at)
{
    static const char OLD[] = "tests/snapshot/format-1/torus-expanding.bpt";
    const path file = path_in(at->folder, "saved.bpt");
    bpt_snapshot_info info = {.size = sizeof info};
    bpt_universe *other;
    CALL(bpt_universe_snapshot(at->universe, at->room, ROOM));
    CALL(bpt_snapshot_inspect(at->room, ROOM, &at->host, &info, NULL));
    CALL(bpt_universe_restore(at->universe, at->room, ROOM));
    CALL(bpt_universe_save(at->universe, file.text));
    CALL(bpt_file_replace(file.text, "", 0));
    CALL(bpt_universe_load(OLD, &at->host, &other));
    CALL(bpt_universe_restore(other, at->room, ROOM));
    bpt_universe_destroy(other);
    return BPT_OK;
}

static bpt_status draw(workbench *at)
{
    CALL(bpt_scene_capture(at->scene, at->universe));
    CALL(bpt_scene_paint_skin(at->scene, at->room, ROOM / 4));
    CALL(bpt_scene_bake_skin(at->scene, NULL, SIDE, SIDE, at->room));
    for (bpt_readout readout = 0; readout < BPT_READOUT_COUNT; readout++)
        CALL(bpt_scene_text(at->scene, readout, at->room));
    looks seen = {0};
    look_at_frame(&seen, at->scene);
    return seen.fault ? BPT_ERROR_STATE : BPT_OK;
}

static bpt_status render_from(workbench *at, bpt_renderer *renderer, const char *pose)
{
    bpt_camera camera = bpt_camera_default();
    bpt_view view = bpt_view_default();
    bpt_ray ray;
    camera.width = camera.height = SIDE;
    view.point_budget = CELLS;
    CALL(bpt_pose_from_text(pose, &camera.pose));
    if (bpt_camera_aim(&camera, at->scene, 0, &view) == BPT_ERROR_NOT_FOUND) return BPT_OK;
    CALL(bpt_view_ray(&view, 0.5 * SIDE, 0.5 * SIDE, &ray));
    (void)bpt_scene_pick(at->scene, &view, &ray, &(bpt_pick){.size = sizeof(bpt_pick)});
    const bpt_image image = {sizeof image, .channels = 3, .capacity = ROOM, .pixels = at->room};
    return bpt_render(renderer, at->scene, &view, &image);
}

static bpt_status render(workbench *at)
{
    bpt_renderer *renderer;
    CALL(bpt_renderer_create(&at->host, &renderer));
    CALL(render_from(at, renderer, "0.3,0.1;zoom=1"));
    CALL(render_from(at, renderer, "galaxy:brightest;zoom=3000"));
    bpt_renderer_destroy(renderer);
    return BPT_OK;
}

/* Its steps run on its own thread, and are those measured above. */
static bpt_status play(workbench *at)
{
    bpt_player *player;
    bpt_view view = bpt_view_default();
    CALL(bpt_player_create(at->universe, &at->host, NULL, &player));
    CALL(bpt_player_update(player, 0.1, &view));
    CALL(bpt_player_wait(player));
    CALL(bpt_player_update(player, 0.1, &view));
    (void)bpt_player_take_cues(player, &view, at->room, SIDE);
    bpt_player_destroy(player);
    return BPT_OK;
}

typedef struct errand {
    calls *run;
    workbench *at;
    bpt_status status;
    uintptr_t top;
    char message[256];
} errand;

static void *run_errand(void *context)
{
    errand *self = context;
    self->top = (uintptr_t)__builtin_frame_address(0);
    self->status = self->run(self->at);
    (void)snprintf(self->message, sizeof self->message, "%s", bpt_error_message());
    return NULL;
}

static void assert_fits(const char *name, calls *run, workbench *at)
{
    uint8_t *stack = memset(aligned_alloc(PAGE_BYTES, STACK_BYTES), PAINT, STACK_BYTES);
    errand errand = {.run = run, .at = at};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, STACK_BYTES), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run_errand, &errand), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);

    const uint8_t *deepest = stack;
    while (*deepest == PAINT) deepest++;
    const size_t used = errand.top - (uintptr_t)deepest;
    free(stack);
    if (errand.status != BPT_OK) fail_msg("%s: %s", name, errand.message);
    if (used > MOST_BYTES) fail_msg("%s uses %zu bytes of stack", name, used);
}

#define ASSERT_FITS(run, at) assert_fits(#run, run, at)

/* On one thread, so that every task runs on the measured stack. */
static void every_kind_of_call_fits_in_each_epoch_and_at_each_width(void **folder)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip(); /* Their frames are not the library's. */
#endif
    for (uint32_t lanes = 4; lanes <= 16; lanes *= 2) {
        workbench at = {.host = host_of_threads(1), .folder = folder, .room = malloc(ROOM)};
        at.host.max_lanes = lanes;
        ASSERT_FITS(configure_and_create, &at);
        while (bpt_universe_epoch(at.universe) != BPT_EPOCH_DISSIPATED) {
            ASSERT_FITS(step, &at);
            ASSERT_FITS(read_all, &at);
            ASSERT_FITS(edit, &at);
            ASSERT_FITS(snapshot_and_restore, &at);
            ASSERT_FITS(draw, &at);
            ASSERT_FITS(render, &at);
            ASSERT_FITS(play, &at);
        }
        bpt_scene_destroy(at.scene);
        bpt_universe_destroy(at.universe);
        free(at.room);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(every_kind_of_call_fits_in_each_epoch_and_at_each_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
