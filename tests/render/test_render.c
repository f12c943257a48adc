/* The renderer, through its public calls: on frames made by hand, and on whole scenes. */
#include "core/math/random.h"
#include "support/testing.h"
#include "support/universes.h"

#include <bpt/bpt.h>
#include <fenv.h>

/* The eye is at the origin and looks down -z, with FOCAL pixels to a unit at a depth of 1. */
enum { SIDE = 128, FOCAL = SIDE, PIXELS = SIDE * SIDE };

static const char *const SMALL = "model_level=4 hole=0.4";

static bpt_renderer *renderer;
static uint8_t pixels[PIXELS][3];

static bpt_image image_on(void *memory, uint64_t capacity, double exposure)
{
    return (bpt_image){sizeof(bpt_image), 3, exposure, capacity, memory};
}

static bpt_view plain_view(void)
{
    bpt_view view = bpt_view_default();
    view.forward[2] = -1;
    view.up[1] = 1;
    view.fov_y = 2 * atan(0.5 * SIDE / FOCAL);
    view.focus = 1;
    view.width = view.height = SIDE;
    return view;
}

typedef struct sketch {
    bpt_point *points;
    bpt_sprite *sprites;
    bpt_line_vertex *ends;
    bpt_counts counts;
    double exposure;
} sketch;

static void draw(sketch s)
{
    const bpt_view view = plain_view();
    const bpt_buffers buffers = {.size = sizeof buffers,
                                 .capacity = s.counts,
                                 .points = s.points,
                                 .sprites = s.sprites,
                                 .line_vertices = s.ends};
    const bpt_frame frame = {.size = sizeof frame, .written = s.counts, .near_clip = 1e-13};
    const bpt_image image = image_on(pixels, sizeof pixels, s.exposure);
    assert_ok(bpt_render_frame(renderer, NULL, &view, &buffers, &frame, &image));
}

static double decoded(uint8_t byte)
{
    const double value = byte / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

/* Undoes the curve on grey: shown = (l + l^2 / 4) / (1 + l + l^2 / 4). */
static double light_of(uint8_t byte)
{
    return 2 / sqrt(1 - decoded(byte)) - 2;
}

/* All the light of a grey picture, in pixels, and its centre. */
typedef struct tally {
    double light, x, y;
} tally;

/* Bloom's faint wings are read from a longer exposure, since a byte would round them to 0. */
static tally tally_of(sketch s)
{
    enum { LONG_STOPS = 6, BRIGHT_BYTE = 200 };
    static uint8_t longer[PIXELS][3];
    s.exposure = LONG_STOPS;
    draw(s);
    memcpy(longer, pixels, sizeof longer);
    s.exposure = 0;
    draw(s);
    tally sum = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const uint8_t faint = longer[y * SIDE + x][1];
            const double light = faint < BRIGHT_BYTE ? light_of(faint) / (1 << LONG_STOPS)
                                                     : light_of(pixels[y * SIDE + x][1]);
            sum = (tally){sum.light + light, sum.x + light * (x + 0.5), sum.y + light * (y + 0.5)};
        }
    return (tally){sum.light, sum.x / sum.light, sum.y / sum.light};
}

static double mean_of(uint32_t shape)
{
    static float means[BPT_SHAPE_COUNT];
    if (means[0] == 0) assert_ok(bpt_shape_atlas(means, 1));
    return means[shape];
}

/* A grey square `width` pixels wide, centred on a place in the picture. */
static bpt_sprite square_at(double x, double y, double depth, double width, double light,
                            uint32_t shape)
{
    const double unit = depth / FOCAL;
    return (bpt_sprite){
        (x - SIDE / 2.0) * unit, (SIDE / 2.0 - y) * unit, -depth, width * unit, light, light, light,
        .shape = shape};
}

static tally tally_sprite(bpt_sprite sprite)
{
    return tally_of((sketch){.sprites = &sprite, .counts = {.sprites = 1}});
}

static void a_square_sheds_its_area_times_its_shapes_mean_at_any_size_and_depth(void **state)
{
    (void)state;
    for (uint32_t shape = 0; shape < BPT_SHAPE_COUNT; shape++)
        for (int step = 0; step < 11; step++) {
            const double width = 0.1 * pow(1.95, step), x = 61 + 0.37 * step, y = 66 - 0.29 * step;
            const double area = width * width * mean_of(shape), light = fmax(3 / area, 1);
            const tally drawn =
                tally_sprite(square_at(x, y, pow(10, 1 - step), width, light, shape));
            assert_near(drawn.light / (area * light), 1, 0.04);
            if (shape != BPT_SHAPE_STAR) continue;
            assert_near(drawn.x, x, 0.06 + width / 500);
            assert_near(drawn.y, y, 0.06 + width / 500);
        }
}

static void a_tilted_sprite_is_foreshortened_by_the_cosine(void **state)
{
    (void)state;
    const bpt_sprite facing = square_at(64, 64, 1, 24, 2, BPT_SHAPE_SHELL);
    bpt_sprite tilted = facing;
    tilted.across[0] = 1;
    tilted.along[1] = 0.6F;
    tilted.along[2] = 0.8F;
    assert_near(tally_sprite(tilted).light / tally_sprite(facing).light, 0.6, 0.02);
}

static void a_lattice_of_haze_sums_flat_on_every_level(void **state)
{
    (void)state;
    static bpt_point points[100 * 100];
    for (int step = 0; step < 6; step++) {
        const double spacing = 1.7 * pow(1.8, step), width = 5 * spacing;
        const int side = (int)(SIDE / spacing) + 12;
        for (int i = 0; i < side * side; i++) {
            const int column = i % side - 5, row = i / side - 5;
            const bpt_sprite square =
                square_at(column * spacing, row * spacing, 1, width,
                          0.3 / (25 * mean_of(BPT_SHAPE_HAZE)), BPT_SHAPE_HAZE);
            memcpy(&points[i], &square, sizeof *points);
        }
        draw((sketch){.points = points, .counts = {.points = side * side}});
        for (int i = 0; i < PIXELS; i++) assert_near(light_of(pixels[i][0]), 0.3, 0.015);
    }
}

static void a_line_sheds_light_by_the_length_that_is_in_view(void **state)
{
    (void)state;
    /* From the picture's centre to behind the eye, leaving by the right edge. */
    bpt_line_vertex ends[] = {{0, 0, -1, 4, 4, 4}, {1, 0, 1, 4, 4, 4}};
    const tally drawn = tally_of((sketch){.ends = ends, .counts = {.line_vertices = 2}});
    assert_near(drawn.light / (4 * (SIDE / 2.0) * (SIDE / 1000.0)), 1, 0.04);
    assert_near(drawn.x, 0.75 * SIDE, 1);
}

/* The centre of a haze so wide that the whole picture has its peak, which is 1. */
static const uint8_t *even(double red, double green, double blue, double exposure)
{
    bpt_sprite square = square_at(64, 64, 1, 1e5, red, BPT_SHAPE_HAZE);
    square.green = green;
    square.blue = blue;
    draw((sketch){.sprites = &square, .counts = {.sprites = 1}, .exposure = exposure});
    assert_memory_equal(pixels[0], pixels[PIXELS / 2 + SIDE / 3], 3);
    return pixels[0];
}

static void grey_follows_the_documented_curve_and_each_stop_doubles_it(void **state)
{
    (void)state;
    for (int half_stops = -16; half_stops <= 12; half_stops++) {
        const double shown = 1 - pow(1 + exp2(half_stops / 2.0) / 2, -2);
        const double encoded = 255 * (1.055 * pow(shown, 1 / 2.4) - 0.055);
        assert_near(even(1, 1, 1, half_stops / 2.0)[0], encoded, 0.75);
    }
}

static void bright_light_keeps_its_hue_until_it_bleaches(void **state)
{
    (void)state;
    const uint8_t *orange = even(2, 1, 0, 0);
    const double each_alone = (1 - exp(-1)) / (1 - exp(-2));
    assert_between(decoded(orange[1]) / decoded(orange[0]), 0.5, (0.5 + each_alone) / 2);
    assert_between(decoded(orange[2]), 0, 0.1);
    assert_between(decoded(even(200, 0, 0, 0)[2]), 0.95, 1);
}

static bpt_scene *scene_with(const char *settings, bpt_milestone until)
{
    bpt_universe *universe = universe_at(until, settings);
    bpt_scene *scene = NULL;
    assert_ok(bpt_scene_create(NULL, &scene));
    assert_ok(bpt_scene_capture(scene, universe));
    bpt_universe_destroy(universe);
    return scene;
}

/* The frame's origin is the eye, which looks at the skin's centre from `distance` along z. */
static double light_before_skin(bpt_scene *scene, double distance, double opacity,
                                bpt_sprite sprite)
{
    bpt_view view = plain_view();
    view.eye[2] = distance;
    const bpt_buffers buffers = {
        .size = sizeof buffers, .capacity = {.sprites = 1}, .sprites = &sprite};
    const bpt_frame frame = {.size = sizeof frame,
                             .written = {.sprites = 1},
                             .scale = 1,
                             .radius = BPT_OUTER_RADIUS,
                             .skin_opacity = opacity,
                             .origin = {0, 0, distance},
                             .near_clip = 0.01};
    const bpt_image image = image_on(pixels, sizeof pixels, 0);
    assert_ok(bpt_render_frame(renderer, scene, &view, &buffers, &frame, &image));
    double light = 0;
    for (int i = 0; i < PIXELS; i++) light += light_of(pixels[i][1]);
    return light;
}

static void the_skin_dims_what_lies_behind_it_from_outside_and_from_within(void **state)
{
    (void)state;
    bpt_scene *scene = scene_with(SMALL, BPT_MILESTONE_DATA_NOVA);
    /* The tube's radius is 0.3 of 2.22, and its centre line 0.7 of that from the axis. */
    const double top = 64 - FOCAL * 0.666 / sqrt(pow(8 - 1.554, 2) - 0.666 * 0.666);
    const struct {
        double distance, y, depth, width, share;
    } cases[] = {{8, 64, 5, 6, 1},          {8, 64, 12, 6, 0.25},      {8, 64, 12, 12, 0.25},
                 {8, top - 1, 12, 6, 1},    {8, top + 1, 12, 6, 0.25}, {1.554, 64, 0.5, 6, 1},
                 {1.554, 64, 0.8, 6, 0.25}, {2.24, 100, 1, 6, 0.25}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const bpt_sprite sprite = square_at(64, cases[i].y, cases[i].depth, cases[i].width, 4,
                                            cases[i].width > 8 ? BPT_SHAPE_SHELL : BPT_SHAPE_HAZE);
        assert_near(light_before_skin(scene, cases[i].distance, 0.75, sprite) /
                        light_before_skin(scene, cases[i].distance, 0, sprite),
                    cases[i].share, 0.02);
    }
    bpt_scene_destroy(scene);
}

static void items_that_are_not_finite_or_have_no_shape_spoil_nothing(void **state)
{
    (void)state;
    static uint8_t alone[PIXELS][3];
    bpt_sprite sprites[2] = {square_at(40, 50, 1, 9, 2, BPT_SHAPE_STAR)};
    draw((sketch){.sprites = sprites, .counts = {.sprites = 1}});
    memcpy(alone, pixels, sizeof alone);
    const float bad[] = {NAN, INFINITY, -INFINITY};
    for (int i = 0; i < 3 * 7 * 2 + 1; i++) {
        sprites[1] = square_at(70, 70, 1, 20, 1, i / 21 < 2 ? i / 21 * BPT_SHAPE_RING : 99);
        bpt_line_vertex ends[2] = {{0, 0, -1, 1, 1, 1}, {0.2F, 0, -1, 1, 1, 1}};
        memcpy((char *)&sprites[1] + sizeof(float) * (i % 7), &bad[i / 7 % 3], sizeof(float));
        memcpy((char *)&ends[i % 2] + sizeof(float) * (i % 6), &bad[i / 7 % 3], sizeof(float));
        draw((sketch){.sprites = sprites, .ends = ends, .counts = {0, 2, 2}});
        assert_memory_equal(pixels, alone, sizeof alone);
    }
}

/* The sanitizers are the judge of what it touches. */
static void random_bits_in_the_buffers_give_the_same_picture_twice(void **state)
{
    (void)state;
    static uint8_t first[PIXELS][3];
    static bpt_sprite sprites[3000];
    uint32_t words[sizeof *sprites / sizeof(uint32_t)];
    for (uint32_t i = 0; i < 3000; i++) {
        for (uint32_t k = 0; k < 16; k++) words[k] = random_bits((random_key){11}, i * 16 + k);
        memcpy(&sprites[i], words, sizeof words);
        sprites[i].shape %= BPT_SHAPE_COUNT;
        if (i % 2) memset(sprites[i].across, 0, sizeof sprites[i].across);
    }
    const sketch noise = {.sprites = sprites, .ends = (void *)sprites, .counts = {0, 3000, 400}};
    draw(noise);
    memcpy(first, pixels, sizeof first);
    draw(noise);
    assert_memory_equal(pixels, first, sizeof first);
}

static bpt_view view_of(const bpt_scene *scene, const char *pose, uint32_t width, uint32_t height)
{
    bpt_camera camera = bpt_camera_default();
    camera.width = width;
    camera.height = height;
    assert_ok(bpt_pose_from_text(pose, &camera.pose));
    bpt_view view = bpt_view_default();
    assert_ok(bpt_camera_aim(&camera, scene, 0, &view));
    return view;
}

static void threads_lanes_rounding_and_earlier_pictures_change_no_byte(void **state)
{
    (void)state;
    static const char *const POSES[] = {"none;zoom=1", "none;zoom=3;tilt=70", "galaxy:brightest"};
    static uint8_t expected[PIXELS][3];
    bpt_scene *scene = scene_with(SMALL, BPT_MILESTONE_FINAL_WELL);
    for (uint32_t i = 0; i < 9; i++) {
        const bpt_view view = view_of(scene, POSES[i / 3], 131 - 17 * (i / 3), 77 + 20 * (i / 3));
        const size_t bytes = (size_t)view.width * view.height * 3;
        bpt_image image = image_on(expected, bytes, 0.3);
        assert_ok(bpt_render(renderer, scene, &view, &image));

        bpt_host host = bpt_host_default();
        host.threads = 1 + 2 * (i % 3);
        host.max_lanes = 4U << i % 3;
        bpt_renderer *other = NULL;
        assert_ok(bpt_renderer_create(&host, &other));
        image.pixels = pixels[0];
        fesetround(i % 2 ? FE_UPWARD : FE_TOWARDZERO);
        const bpt_status status = bpt_render(other, scene, &view, &image);
        fesetround(FE_TONEAREST);
        assert_ok(status);
        assert_memory_equal(pixels, expected, bytes);
        assert_memory_not_equal(pixels, pixels + 1, bytes - 3);
        bpt_renderer_destroy(other);
    }
    bpt_scene_destroy(scene);
}

static void four_channels_are_the_three_with_an_opaque_alpha(void **state)
{
    (void)state;
    static uint8_t rgba[PIXELS][4];
    bpt_scene *scene = scene_with(SMALL, BPT_MILESTONE_DATA_NOVA);
    for (uint32_t side = 1; side < SIDE; side += 42) {
        const bpt_view view = view_of(scene, "none", side, side);
        bpt_image image = image_on(pixels, sizeof pixels, 0);
        assert_ok(bpt_render(renderer, scene, &view, &image));
        image = (bpt_image){sizeof image, 4, 0, sizeof rgba, rgba[0]};
        assert_ok(bpt_render(renderer, scene, &view, &image));
        for (uint32_t i = 0; i < side * side; i++) {
            assert_memory_equal(rgba[i], pixels[i], 3);
            assert_int_equal(rgba[i][3], 255);
        }
    }
    bpt_scene_destroy(scene);
}

typedef struct counting_allocator {
    int calls, failing_call, live;
} counting_allocator;

static void *allocate_counting(void *user, size_t bytes)
{
    counting_allocator *self = user;
    if (self->calls++ == self->failing_call) return NULL;
    self->live++;
    return malloc(bytes);
}

static void release_counting(void *user, void *block)
{
    ((counting_allocator *)user)->live--;
    free(block);
}

static void any_allocation_may_fail_and_a_second_picture_needs_none(void **state)
{
    (void)state;
    static uint8_t expected[PIXELS][3];
    bpt_scene *scene = scene_with(SMALL, BPT_MILESTONE_SPACETIME);
    const bpt_view view = view_of(scene, "none", 48, 32);
    bpt_image image = image_on(expected, sizeof expected, 0);
    assert_ok(bpt_render(renderer, scene, &view, &image));
    image.pixels = pixels[0];

    for (int failing = 0, failures = 1; failures; failing++) {
        counting_allocator counts = {.failing_call = failing};
        const bpt_host host = {.size = sizeof host,
                               .threads = 2,
                               .user = &counts,
                               .allocate = allocate_counting,
                               .release = release_counting};
        bpt_renderer *own = NULL;
        failures = 0;
        while (bpt_renderer_create(&host, &own) == BPT_ERROR_MEMORY) failures++;
        while (bpt_render(own, scene, &view, &image) == BPT_ERROR_MEMORY) failures++;
        assert_int_equal(failures, failing < counts.calls);
        assert_memory_equal(pixels, expected, (size_t)48 * 32 * 3);

        const int calls = counts.calls;
        assert_ok(bpt_render(own, scene, &view, &image));
        assert_int_equal(counts.calls, calls);
        bpt_renderer_destroy(own);
        assert_int_equal(counts.live, 0);
    }
    bpt_scene_destroy(scene);
}

static void bad_arguments_are_named(void **state)
{
    (void)state;
    bpt_scene *scene = scene_with(SMALL, BPT_MILESTONE_DATA_NOVA);
    const bpt_view view = plain_view(), blind = bpt_view_default();
    const bpt_image good = image_on(pixels, sizeof pixels, 0);
    bpt_image image = good;
    assert_refused(bpt_render(NULL, scene, &view, &image), BPT_ERROR_ARGUMENT, "renderer");
    assert_refused(bpt_render(renderer, NULL, &view, &image), BPT_ERROR_ARGUMENT, "scene");
    assert_refused(bpt_render(renderer, scene, &blind, &image), BPT_ERROR_ARGUMENT, "no camera");
    image.capacity--;
    assert_refused(bpt_render(renderer, scene, &view, &image), BPT_ERROR_LIMIT, "room");
    image = image_on(pixels, sizeof pixels, NAN);
    assert_refused(bpt_render(renderer, scene, &view, &image), BPT_ERROR_ARGUMENT, "exposure");
    image.channels = 2;
    assert_refused(bpt_render(renderer, scene, &view, &image), BPT_ERROR_ARGUMENT, "channels");

    struct {
        bpt_image known;
        uint64_t later;
    } grown = {good, 0};
    grown.known.size = sizeof grown;
    assert_ok(bpt_render(renderer, scene, &view, &grown.known));
    grown.later = 1;
    assert_refused(bpt_render(renderer, scene, &view, &grown.known), BPT_ERROR_ARGUMENT,
                   "does not have");

    const bpt_buffers none = {.size = sizeof none};
    const bpt_frame frame = {.size = sizeof frame, .written = {.points = 1}, .near_clip = 1};
    assert_refused(bpt_render_frame(renderer, NULL, &view, &none, &frame, &good),
                   BPT_ERROR_ARGUMENT, "buffers");
    bpt_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_square_sheds_its_area_times_its_shapes_mean_at_any_size_and_depth),
        cmocka_unit_test(a_tilted_sprite_is_foreshortened_by_the_cosine),
        cmocka_unit_test(a_lattice_of_haze_sums_flat_on_every_level),
        cmocka_unit_test(a_line_sheds_light_by_the_length_that_is_in_view),
        cmocka_unit_test(grey_follows_the_documented_curve_and_each_stop_doubles_it),
        cmocka_unit_test(bright_light_keeps_its_hue_until_it_bleaches),
        cmocka_unit_test(the_skin_dims_what_lies_behind_it_from_outside_and_from_within),
        cmocka_unit_test(items_that_are_not_finite_or_have_no_shape_spoil_nothing),
        cmocka_unit_test(random_bits_in_the_buffers_give_the_same_picture_twice),
        cmocka_unit_test(threads_lanes_rounding_and_earlier_pictures_change_no_byte),
        cmocka_unit_test(four_channels_are_the_three_with_an_opaque_alpha),
        cmocka_unit_test(any_allocation_may_fail_and_a_second_picture_needs_none),
        cmocka_unit_test(bad_arguments_are_named),
    };
    if (bpt_renderer_create(NULL, &renderer) != BPT_OK) return 1;
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    bpt_renderer_destroy(renderer);
    return failed;
}
