/* What a host may rely on: the same bytes, safe buffers and clear refusals. */
#include "shots.h"

#include <fenv.h>

static void backward(void *user, uint32_t count, bpt_job *job, void *context)
{
    (void)user;
    while (count--) job(context, count);
}

static bpt_scene *scene_on(uint32_t threads, uint32_t lanes)
{
    bpt_host host = bpt_host_default();
    host.threads = threads;
    host.max_lanes = lanes;
    if (threads > 2) host.parallel_for = backward;
    bpt_scene *scene;
    assert_ok(bpt_scene_create(&host, &scene));
    return scene;
}

static void assert_same_skins(bpt_scene *a, bpt_scene *b)
{
    enum { TEXELS = 256 * 256 };
    static uint8_t first[TEXELS * 4], second[TEXELS * 4];
    assert_ok(bpt_scene_paint_skin(a, first, TEXELS));
    assert_ok(bpt_scene_paint_skin(b, second, TEXELS));
    assert_int_equal(memcmp(first, second, sizeof first), 0);
    const bpt_window window = {0.9, 0.1, 0.11, 0.07};
    assert_ok(bpt_scene_bake_skin(a, &window, 301, 99, first));
    assert_ok(bpt_scene_bake_skin(b, &window, 301, 99, second));
    assert_int_equal(memcmp(first, second, sizeof first), 0);
}

/* A scene that has seen every earlier visit, against a cold one on other threads and vectors. */
static void check_sameness(const char *settings)
{
    bpt_universe *universe = universe_with(settings);
    bpt_scene *seasoned = scene_on(1, 0);
    for (uint32_t visit = 0; bpt_universe_epoch(universe) != BPT_EPOCH_DISSIPATED; visit++) {
        assert_ok(bpt_universe_step(universe, visit ? 32 : 65));
        bpt_view view = bpt_view_default();
        view.glide = 0.3;
        view.seconds = visit;
        view.colour_by = visit % 2;
        view.host_draws_galaxies = visit % 3 == 0;
        view.point_budget = visit % 4 ? 25000 : 1500;
        bpt_scene *cold = scene_on(visit % 2 ? 2 : 5, visit % 3 ? 4 : 8);
        assert_ok(bpt_scene_capture(seasoned, universe));
        if (visit % 5 > 1) view = view_over(seasoned, view, 0.3, 0.9, visit % 5 == 2 ? 1 : 5);
        const shot first = shot_from(seasoned, view), again = shot_from(seasoned, view);
        fesetround(FE_UPWARD);
        assert_ok(bpt_scene_capture(cold, universe));
        const shot other = shot_from(cold, view);
        assert_same_skins(seasoned, cold);
        fesetround(FE_TONEAREST);
        assert_same_shots(first, again);
        assert_same_shots(first, other);
        shot_free(first);
        shot_free(again);
        shot_free(other);
        bpt_scene_destroy(cold);
    }
    bpt_scene_destroy(seasoned);
    bpt_universe_destroy(universe);
}

static void the_same_view_gives_the_same_bytes_on_any_host(void **state)
{
    (void)state;
    check_sameness(SMALL "bodies=9001");
    check_sameness("model_level=3 skin=flat");
}

static void one_scene_serves_universes_of_any_size(void **state)
{
    (void)state;
    const char *settings[] = {"model_level=3", "span=4 bodies=5000 life=4", SMALL "bodies=1"};
    bpt_scene *scene = scene_on(1, 0);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        bpt_universe *universe = universe_after(BIRTH + 9, settings[i]);
        assert_ok(bpt_scene_capture(scene, universe));
        const shot fresh = shot_of(universe, view_of(9000));
        bpt_universe_destroy(universe);
        const shot reused = shot_from(scene, view_of(9000));
        assert_same_shots(reused, fresh);
        assert_int_equal(bpt_scene_skin_side(scene), i == 1 ? 512 : 256);
        shot_free(fresh);
        shot_free(reused);
    }
    bpt_scene_destroy(scene);
}

/* ---- Buffers ---- */

enum { GUARD = 0xa5, GUARD_BYTES = 512 };

static void *guarded(size_t bytes)
{
    return memset(test_malloc(bytes + GUARD_BYTES), GUARD, bytes + GUARD_BYTES);
}

static void check_and_free(void *buffer, const void *expected, size_t bytes)
{
    assert_int_equal(memcmp(buffer, expected, bytes), 0);
    for (size_t i = 0; i < GUARD_BYTES; i++)
        assert_int_equal(((uint8_t *)buffer)[bytes + i], GUARD);
    test_free(buffer);
}

static void check_capacity(bpt_scene *scene, bpt_view view, shot whole, bpt_counts capacity)
{
    const bpt_buffers buffers = {sizeof buffers,
                                 capacity,
                                 guarded(capacity.points * sizeof(bpt_point)),
                                 guarded(capacity.points * sizeof(bpt_point_source)),
                                 guarded(capacity.sprites * sizeof(bpt_sprite)),
                                 guarded(capacity.line_vertices * sizeof(bpt_line_vertex))};
    bpt_frame frame = {.size = sizeof frame};
    assert_ok(bpt_scene_emit(scene, &view, &buffers, &frame));
    const bpt_counts all = whole.frame.written, written = frame.written;
    assert_int_equal(written.points, capacity.points);
    assert_int_equal(written.sprites, capacity.sprites);
    assert_int_equal(written.line_vertices, capacity.line_vertices & ~1U);
    assert_int_equal(frame.dropped.points, all.points - written.points);
    assert_int_equal(frame.dropped.sprites, all.sprites - written.sprites);
    assert_int_equal(frame.dropped.line_vertices, all.line_vertices - written.line_vertices);
    check_and_free(buffers.points, whole.points, written.points * sizeof(bpt_point));
    check_and_free(buffers.sources, whole.sources, written.points * sizeof(bpt_point_source));
    check_and_free(buffers.sprites, whole.sprites, written.sprites * sizeof(bpt_sprite));
    check_and_free(buffers.line_vertices, whole.lines,
                   written.line_vertices * sizeof(bpt_line_vertex));
}

static void a_small_buffer_is_reported_and_never_overrun(void **state)
{
    (void)state;
    bpt_universe *universe = universe_after(BIRTH + 40, SMALL);
    bpt_scene *scene = scene_on(2, 0);
    assert_ok(bpt_scene_capture(scene, universe));
    bpt_view view = view_of(20000);
    view.nova_seconds = 1; /* So that the bang's cloud follows the matter. */
    const shot whole = shot_from(scene, view);
    const bpt_counts all = whole.frame.written;
    const uint32_t matter = star_points(whole) + points_of_kind(whole, BPT_POINT_GAS);
    const uint32_t capacities[] = {
        0, 1, 7, 8, 9, 4099, matter - 1, matter + 3, all.points - 1, all.points};
    for (uint32_t i = 0; i < COUNT_OF(capacities); i++)
        check_capacity(scene, view, whole,
                       (bpt_counts){capacities[i], all.sprites * i / 9, i * 37});

    bpt_frame frame = {.size = sizeof frame};
    assert_ok(bpt_scene_emit(scene, &view, &(bpt_buffers){.size = sizeof(bpt_buffers)}, &frame));
    assert_memory_equal(&frame.dropped, &all, sizeof all);
    shot_free(whole);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

static void *count_allocation(void *calls, size_t bytes)
{
    ++*(int *)calls;
    return malloc(bytes);
}

static void release(void *calls, void *block)
{
    (void)calls;
    free(block);
}

static void only_the_first_capture_of_a_run_takes_memory(void **state)
{
    (void)state;
    int calls = 0, growths = 0;
    bpt_host host = bpt_host_default();
    host.user = &calls;
    host.allocate = count_allocation;
    host.release = release;
    bpt_scene *scene, *other = scene_on(1, 0);
    assert_ok(bpt_scene_create(&host, &scene));
    bpt_universe *universe = universe_with("model_level=3 star_budget=5000");
    while (bpt_universe_step(universe, 12) == BPT_OK) {
        calls = 0;
        assert_ok(bpt_scene_capture(scene, universe));
        assert_ok(bpt_scene_capture(other, universe));
        growths += calls;
        calls = 0;
        char text[BPT_TEXT_SIZE];
        shot_free(shot_from(scene, bpt_view_default()));
        assert_same_skins(scene, other);
        assert_ok(bpt_scene_text(scene, BPT_READOUT_STARS, text));
        assert_int_equal(calls, 0);
    }
    assert_int_equal(growths, 1);
    bpt_scene_destroy(scene);
    bpt_scene_destroy(other);
    bpt_universe_destroy(universe);
}

static void a_seek_back_to_more_bodies_takes_no_memory(void **state)
{
    (void)state;
    int calls = 0;
    const bpt_host host = {
        .size = sizeof host, .user = &calls, .allocate = count_allocation, .release = release};
    bpt_scene *scene;
    assert_ok(bpt_scene_create(&host, &scene));
    bpt_universe *early = universe_with("model_level=5"), *late = universe_with("model_level=5");
    assert_ok(bpt_universe_run(early, BPT_MILESTONE_SPACETIME));
    assert_ok(bpt_universe_run(late, BPT_MILESTONE_FINAL_WELL));
    assert_ok(bpt_scene_capture(scene, late));
    calls = 0;
    assert_ok(bpt_scene_capture(scene, early));
    assert_int_equal(calls, 0);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(early);
    bpt_universe_destroy(late);
}

/* ---- Refusals ---- */

static void an_empty_scene_says_so(void **state)
{
    (void)state;
    bpt_scene *scene = scene_on(1, 0);
    bpt_counts room;
    uint8_t texel[4];
    char text[BPT_TEXT_SIZE];
    assert_refused(bpt_scene_room(scene, NULL, &room), BPT_ERROR_STATE, "capture a universe");
    assert_refused(bpt_scene_emit(scene, NULL, NULL, NULL), BPT_ERROR_STATE, "capture a universe");
    assert_refused(bpt_scene_bake_skin(scene, NULL, 1, 1, texel), BPT_ERROR_STATE, "capture");
    assert_refused(bpt_scene_text(scene, BPT_READOUT_EPOCH, text), BPT_ERROR_STATE, "capture");
    assert_refused(bpt_scene_capture(scene, NULL), BPT_ERROR_ARGUMENT, "universe");
    assert_int_equal(bpt_scene_skin_side(scene), 0);
    bpt_scene_destroy(scene);
}

#define assert_view_refused(scene, field, value)                                                   \
    do {                                                                                           \
        bpt_view view = bpt_view_default();                                                        \
        view.field = value;                                                                        \
        assert_refused(bpt_scene_room(scene, &view, &(bpt_counts){0}), BPT_ERROR_ARGUMENT,         \
                       "view." #field " is");                                                      \
    } while (0)

static void bad_arguments_are_refused_by_name(void **state)
{
    (void)state;
    bpt_universe *universe = universe_with("model_level=3");
    bpt_scene *scene = scene_of(universe);
    assert_view_refused(scene, size, 0);
    assert_view_refused(scene, colour_by, 2);
    assert_view_refused(scene, glide, 1.5);
    assert_view_refused(scene, seconds, NAN);
    assert_view_refused(scene, nova_seconds, INFINITY);
    assert_view_refused(scene, point_budget, 0);
    assert_view_refused(scene, point_budget, BPT_MAX_POINT_BUDGET + 1);
    assert_view_refused(scene, max_body_points, 0);
    assert_view_refused(scene, max_flashes, 1025);
    assert_view_refused(scene, max_disks, 1025);
    assert_view_refused(scene, max_size_gain, 0);
    assert_view_refused(scene, pulsar_share, -0.1);

    bpt_buffers buffers = {.size = sizeof buffers};
    bpt_frame frame = {0};
    assert_refused(bpt_scene_emit(scene, NULL, &buffers, &frame), BPT_ERROR_ARGUMENT, "frame.size");
    buffers.capacity.sprites = 1;
    assert_refused(bpt_scene_emit(scene, NULL, &buffers, &frame), BPT_ERROR_ARGUMENT,
                   "buffers.sprites");
    uint8_t texel[4];
    assert_refused(bpt_scene_paint_skin(scene, texel, 1), BPT_ERROR_LIMIT, "256 by 256");
    assert_refused(bpt_scene_bake_skin(scene, NULL, 16385, 1, texel), BPT_ERROR_LIMIT, "16384");
    assert_refused(bpt_scene_bake_skin(scene, &(bpt_window){0, NAN, 1, 1}, 1, 1, texel),
                   BPT_ERROR_ARGUMENT, "window");
    assert_refused(bpt_scene_mesh(scene, 0, 8, NULL, NULL), BPT_ERROR_ARGUMENT, "from 1");
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_view_gives_the_same_bytes_on_any_host),
        cmocka_unit_test(one_scene_serves_universes_of_any_size),
        cmocka_unit_test(a_small_buffer_is_reported_and_never_overrun),
        cmocka_unit_test(only_the_first_capture_of_a_run_takes_memory),
        cmocka_unit_test(a_seek_back_to_more_bodies_takes_no_memory),
        cmocka_unit_test(an_empty_scene_says_so),
        cmocka_unit_test(bad_arguments_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
