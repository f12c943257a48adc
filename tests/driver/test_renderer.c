/* The renderer's parts, on frames made by hand. */
#include "../../examples/driver/splats.h"
#include "../../examples/driver/surface.h"
#include "../../examples/driver/tonemap.h"
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 256 };

static const float FRAMED_RADIUS = 2;

typedef struct studio {
    canvas canvas;
    stage *stage;
    surface *surface;
    splats *splats;
} studio;

/* The camera is on the z axis. The skin is one square, 2 by 2, that faces it from z = 0. */
static int build_studio(void **state)
{
    studio *s = calloc(1, sizeof *s);
    *s = (studio){canvas_create(SIDE, SIDE, 2), calloc(1, sizeof(stage)), surface_create(),
                  splats_create()};
    s->canvas.camera = camera_aim(&(lens){.zoom = 1}, FRAMED_RADIUS, SIDE, SIDE);
    for (int i = 0; i < 4; i++) {
        s->stage->vertices[i] = (bpt_vertex){.x = i & 1 ? 1 : -1, .y = i & 2 ? 1 : -1};
        if (i < 3) s->stage->triangles[0][i] = i, s->stage->triangles[1][i] = i + 1;
    }
    s->stage->frame.scale = 1;
    *state = s;
    return 0;
}

static int clear_studio(void **state)
{
    studio *s = *state;
    splats_destroy(s->splats);
    surface_destroy(s->surface);
    canvas_destroy(&s->canvas);
    free(s->stage);
    free(s);
    return 0;
}

/* All the red light on the canvas, in pixels, and its centre. */
typedef struct tally {
    double light, x, y;
} tally;

static tally draw(studio *s)
{
    surface_draw(s->surface, &s->canvas, s->stage);
    splats_draw(s->splats, &s->canvas, s->stage);
    tally sum = {0};
    for (int level = 0; level < LAYERS; level++) {
        const layer *layer = &s->canvas.layers[level];
        const double pixel = 1 << level;
        for (int y = 0; y < layer->height; y++)
            for (int x = 0; x < layer->width; x++) {
                const double light = layer_row(layer, y)[x][0] * pixel * pixel;
                sum = (tally){sum.light + light, sum.x + light * (x + 0.5) * pixel,
                              sum.y + light * (y + 0.5) * pixel};
                layer_row(layer, y)[x] = (vec4){0};
            }
    }
    return (tally){sum.light, sum.x / sum.light, sum.y / sum.light};
}

static tally draw_sprite(studio *s, bpt_sprite sprite)
{
    s->stage->buffers.sprites = &sprite;
    s->stage->frame.written = (bpt_counts){.sprites = 1};
    const tally drawn = draw(s);
    s->stage->buffers.sprites = NULL;
    return drawn;
}

/* By similar triangles. */
static double pixels_per_unit(const studio *s, double z)
{
    return s->canvas.camera.focal_pixels / (s->canvas.camera.eye[2] - z);
}

static double mean_of(bpt_shape shape)
{
    float means[BPT_SHAPE_COUNT];
    assert_ok(bpt_shape_atlas(means, 1));
    return means[shape];
}

static void a_point_sheds_its_area_times_its_shapes_mean_at_any_size_and_place(void **state)
{
    studio *s = *state;
    const double scale = pixels_per_unit(s, 1);
    for (uint32_t shape = 0; shape < BPT_SHAPE_COUNT; shape++)
        for (int step = 0; step < 12; step++) {
            const double pixels = 0.1 * pow(1.9, step), x = 0.0123 * step, y = -0.0171 * step;
            const tally drawn = draw_sprite(
                s, (bpt_sprite){
                       .x = x, .y = y, .z = 1, .size = pixels / scale, .red = 1, .shape = shape});
            assert_near(drawn.light / (pixels * pixels * mean_of(shape)), 1,
                        pixels < 32 ? 0.002 : 0.02);
            if (shape != BPT_SHAPE_STAR) continue;
            assert_near(drawn.x, SIDE / 2.0 + x * scale, 0.13);
            assert_near(drawn.y, SIDE / 2.0 - y * scale, 0.13);
        }
}

static void a_tilted_sprite_is_foreshortened_by_the_cosine(void **state)
{
    const bpt_sprite facing = {.z = 1, .size = 0.7F, .red = 1, .shape = BPT_SHAPE_GLOW};
    bpt_sprite tilted = facing;
    tilted.across[0] = 1;
    tilted.along[1] = 0.6F;
    tilted.along[2] = 0.8F;
    const double whole = draw_sprite(*state, facing).light;
    assert_near(draw_sprite(*state, tilted).light / whole, 0.6, 0.02);
}

static void the_skin_dims_what_lies_behind_it_by_its_opacity(void **state)
{
    studio *s = *state;
    const bpt_sprite cases[] = {{.z = 1, .size = 0.1F, .red = 1},
                                {.z = -1, .size = 0.1F, .red = 1},
                                {.z = -1, .size = 1, .red = 1, .shape = BPT_SHAPE_GLOW},
                                {.x = 1.6F, .z = -1, .size = 0.1F, .red = 1}};
    const double shares[] = {1, 0.25, 0.25, 1};
    for (int i = 0; i < 4; i++) {
        s->canvas.skin_opacity = 0;
        const double clear = draw_sprite(s, cases[i]).light;
        s->canvas.skin_opacity = 0.75F;
        assert_near(draw_sprite(s, cases[i]).light / clear, shares[i], 1e-4);
    }
}

static void the_skin_covers_its_true_area_to_a_fraction_of_a_pixel(void **state)
{
    studio *s = *state;
    s->stage->frame.skin_rim[0] = 1; /* With no normals, the rim's light is everywhere. */
    for (int step = 0; step < 8; step++) {
        s->stage->frame.scale = 0.5F + 0.013F * step;
        const double side = 2 * s->stage->frame.scale * pixels_per_unit(s, 0);
        assert_near(sqrt(draw(s).light), side, 0.26);
    }
}

static void a_line_sheds_light_in_proportion_to_its_length(void **state)
{
    studio *s = *state;
    bpt_line_vertex ends[] = {{.z = 1, .red = 1}, {.x = 0.6F, .y = 0.8F, .z = 1, .red = 1}};
    s->stage->buffers.line_vertices = ends;
    s->stage->frame.written.line_vertices = 2;
    assert_near(draw(s).light, pixels_per_unit(s, 1) * SIDE / 1000, 1e-3);
}

static double decoded(uint8_t byte)
{
    const double value = byte / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

/* Develops a canvas that has `light` all over one layer. */
static vec4 develop_even(const canvas *canvas, int level, vec4 light)
{
    for (int i = 0; i < SIDE * SIDE; i++) canvas->layers[0].light[i] = (vec4){0};
    const layer *layer = &canvas->layers[level];
    for (int i = 0; i < layer->width * layer->height; i++) layer->light[i] = light;

    darkroom *darkroom = darkroom_create(canvas);
    const picture print = develop(darkroom, canvas, 1);
    const uint8_t *corner = picture_at(&print, 0, 0);
    assert_memory_equal(corner, picture_at(&print, SIDE / 2, SIDE / 3), RGB);
    const vec4 shown = {decoded(corner[0]), decoded(corner[1]), decoded(corner[2])};
    free(print.pixels);
    darkroom_destroy(darkroom);
    return shown;
}

static void bloom_makes_and_loses_no_light_from_any_layer(void **state)
{
    const studio *s = *state;
    for (int level = 0; level < DRAWN_LAYERS; level++)
        assert_near(develop_even(&s->canvas, level, (vec4){0.1F})[0], 1 - exp(-0.1), 0.003);
}

static void bright_light_keeps_its_hue_until_it_bleaches(void **state)
{
    const studio *s = *state;
    const vec4 orange = develop_even(&s->canvas, 0, (vec4){2, 1, 0});
    const double each_alone = (1 - exp(-1)) / (1 - exp(-2));
    assert_between(orange[1] / orange[0], 0.5, (0.5 + each_alone) / 2);
    assert_between(orange[2], 0, 0.1);
    assert_between(develop_even(&s->canvas, 0, (vec4){200})[2], 0.95, 1);
}

#define IN_STUDIO(test) cmocka_unit_test_setup_teardown(test, build_studio, clear_studio)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_STUDIO(a_point_sheds_its_area_times_its_shapes_mean_at_any_size_and_place),
        IN_STUDIO(a_tilted_sprite_is_foreshortened_by_the_cosine),
        IN_STUDIO(the_skin_dims_what_lies_behind_it_by_its_opacity),
        IN_STUDIO(the_skin_covers_its_true_area_to_a_fraction_of_a_pixel),
        IN_STUDIO(a_line_sheds_light_in_proportion_to_its_length),
        IN_STUDIO(bloom_makes_and_loses_no_light_from_any_layer),
        IN_STUDIO(bright_light_keeps_its_hue_until_it_bleaches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
