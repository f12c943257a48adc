/* The skin's mesh and texture, against the formulas worked in double precision. */
#include "scene/looks.h"
#include "scene/scene.h"
#include "shots.h"

enum { SIDE = 256, TEXELS = SIDE * SIDE };
typedef uint8_t texture[SIDE][SIDE][4];

static const double WARM[] = {1, 0.86, 0.68}, BLUE[] = {0.30, 0.48, 1}, CYAN[] = {0.05, 0.55, 0.8};
static texture painted;

static void paint(const bpt_universe *universe)
{
    bpt_scene *scene = scene_of(universe);
    assert_int_equal(bpt_scene_skin_side(scene), SIDE);
    assert_ok(bpt_scene_paint_skin(scene, &painted[0][0][0], TEXELS));
    bpt_scene_destroy(scene);
}

static bpt_universe *of_one_colour(const char *settings, uint8_t green)
{
    bpt_universe *universe = universe_with(settings);
    assert_ok(bpt_universe_paint(universe, (const uint8_t[]){0, green, 0, 255}, 1, 1));
    return universe;
}

static double row_of(const bpt_scale *scale, double tube)
{
    return tube + scale->eccentricity * sin(2 * M_PI * tube) / (2 * M_PI);
}

/* A row's distance from the axis over the mean, by bisection. */
static double width_of(const bpt_scale *scale, int row)
{
    double low = 0, high = 1;
    for (int step = 0; step < 50; step++)
        *(row_of(scale, (low + high) / 2) < (row + 0.5) / SIDE ? &low : &high) = (low + high) / 2;
    return 1 + scale->eccentricity * cos(2 * M_PI * low);
}

/* Three times round the ring, by the mean width of 16 rows, and three times round the tube. */
static void blur(double plane[SIDE][SIDE], int radius, const bpt_scale *scale)
{
    static double blurred[SIDE][SIDE];
    double widths[SIDE], strips[SIDE / 16] = {0};
    for (int y = 0; y < SIDE; y++) strips[y / 16] += (widths[y] = width_of(scale, y)) / 16;
    for (int pass = 0; pass < 6; pass++) {
        const int down = pass >= 3;
        memset(blurred, 0, sizeof blurred);
        for (int y = 0; y < SIDE; y++) {
            const int reach = (int)lround(down ? radius * widths[y] : radius / strips[y / 16]);
            for (int x = 0; x < SIDE; x++)
                for (int k = SIDE - reach; k <= SIDE + reach; k++)
                    blurred[y][x] +=
                        plane[(y + k * down) % SIDE][(x + k * !down) % SIDE] / (2 * reach + 1);
        }
        memcpy(plane, blurred, sizeof blurred);
    }
}

enum { STARS = 3, GAS, PLANES };
static double planes[PLANES][SIDE][SIDE];

static void add_at(const bpt_scale *scale, bpt_body body, int plane, double amount)
{
    const double texels_a_cell = (double)TEXELS / scale->side / scale->side;
    planes[plane][(int)(row_of(scale, body.tube) * SIDE)][(int)(body.ring * SIDE)] +=
        amount * texels_a_cell;
}

/* Fills the planes with what each cell of the field holds, and returns the means of the stars and
 * of their light. */
static void sum_planes(const bpt_universe *universe, int radius, double *stars, double *light)
{
    const bpt_scale scale = scale_of(universe);
    const double cells = (double)scale.side * scale.side;
    memset(planes, 0, sizeof planes);
    size_t count;
    bpt_body *bodies = bodies_of(universe, &count);
    for (size_t i = 0; i < count; i++) add_at(&scale, bodies[i], GAS, bodies[i].gas);
    free(bodies);

    count = bpt_universe_lots(universe, NULL, 0);
    bpt_lot *lots = calloc(count, sizeof *lots);
    bpt_universe_lots(universe, lots, count);
    *stars = *light = 0;
    for (const bpt_lot *lot = lots; lot < lots + count; lot++) {
        bpt_body body;
        assert_ok(bpt_universe_body(universe, lot->body, &body));
        if (lot->kind == BPT_KIND_STELLAR_WELL) continue;
        const double shine = (double)lot->count * fmin(lot->luminosity, 10);
        add_at(&scale, body, STARS, lot->count * scale.star_mult);
        for (int c = 0; c < 3; c++) add_at(&scale, body, c, shine * LOOKS[lot->kind].hue[c] / 255);
        *stars += lot->count * scale.star_mult / cells;
        *light += shine / cells;
    }
    free(lots);
    for (int plane = 0; plane < PLANES; plane++) blur(planes[plane], radius, &scale);
}

/* The painting is black, so the texture is the glows alone. Returns the mean of b. */
static double check_starlight(const char *settings, int radius)
{
    bpt_universe *universe = of_one_colour(settings, 0);
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_FINAL_WELL));
    paint(universe);
    double mean_stars, mean_light, mean_level = 0;
    sum_planes(universe, radius, &mean_stars, &mean_light);
    const bpt_scale scale = scale_of(universe);
    const double risen = sqrt(fmin(1, mean_stars * scale.side * scale.side / scale.star_mult /
                                          (0.5 * scale.drawn_stars)));
    for (int texel = 0; texel < TEXELS; texel++) {
        const int y = texel / SIDE, x = texel % SIDE;
        const double stars = planes[STARS][y][x] + 0.12 * mean_stars, gas = planes[GAS][y][x];
        const double b = pow(fmin(1, fmax(0, (log10(1 + stars) - 6) / 15)), 1.2);
        const double contrast = 0.22 + 0.78 * stars / (stars + 3 * mean_stars);
        double light[3], pixel[3];
        for (int c = 0; c < 3; c++) light[c] = planes[c][y][x] + 0.12 * mean_light * WARM[c];
        const double most = fmax(light[0], fmax(light[1], light[2]));
        for (int c = 0; c < 3; c++) {
            pixel[c] = 0.45 * b * risen * contrast * (0.6 * light[c] / most + 0.4 * WARM[c]);
            assert_near(painted[y][x][c], 255 * (1.8 * pixel[c] + 0.32 * gas / (gas + 8) * BLUE[c]),
                        1);
        }
        const double luma = 0.2126 * pixel[0] + 0.7152 * pixel[1] + 0.0722 * pixel[2];
        assert_near(painted[y][x][3], 255 * fmin(0.92, 2.4 * luma), 1.5);
        mean_level += b / TEXELS;
    }
    bpt_universe_destroy(universe);
    return mean_level;
}

static void starlight_is_the_blurred_logarithm_of_the_stars_over_a_floor(void **state)
{
    (void)state;
    /* The radius is 3 cells of 256, and at least one cell: 4 texels of a field of 64. */
    assert_between(check_starlight("bodies=3000 life=16 star_budget=5000", 3), 0.55, 0.7);
    assert_between(check_starlight(SMALL "level=133 skin=flat", 4), 0.1, 0.4);
}

static void starlight_is_nothing_below_a_million_stars_and_full_from_1e21(void **state)
{
    (void)state;
    assert_near(check_starlight(SMALL "level=28", 4), 0, 0);
    assert_near(check_starlight(SMALL "level=256", 4), 1, 1e-9);
}

static double mean_light(const char *settings, uint32_t tick)
{
    bpt_universe *universe = universe_after(tick, settings);
    const shot shot = shot_of(universe, view_of(1));
    double light = 0;
    paint(universe);
    for (int i = 0; i < 3 * TEXELS; i++) {
        const uint8_t level = painted[i / 3 / SIDE][i / 3 % SIDE][i % 3];
        light += pow(level / 255.0, 2.2);
    }
    shot_free(shot);
    bpt_universe_destroy(universe);
    return shot.frame.skin_gain * light / (3 * TEXELS);
}

static void the_level_shows_in_the_skin_and_the_fade_has_a_field_to_take(void **state)
{
    (void)state;
    const uint32_t final_well = BIRTH + 128, drained = final_well + 32 + 128;
    const double deep = mean_light(SMALL, final_well);
    assert_true(deep > 0.01 && deep > 4 * mean_light(SMALL "level=28", final_well));
    assert_true(mean_light(SMALL, drained) > 0.03);
}

static void first_light_at(double heat, double colour[3])
{
    const double ramp[][4] = {{1, 1, 0.97, 0.9},
                              {0.7, 1, 0.82, 0.45},
                              {0.45, 1, 0.5, 0.18},
                              {0.2, 0.75, 0.16, 0.05},
                              {0, 0.2, 0.02, 0.01}};
    int below = 1;
    while (ramp[below][0] > heat) below++;
    const double share = (heat - ramp[below][0]) / (ramp[below - 1][0] - ramp[below][0]);
    for (int c = 0; c < 3; c++)
        colour[c] = 0.75 * pow(heat, 1.3) *
                    (ramp[below][c + 1] * (1 - share) + ramp[below - 1][c + 1] * share);
}

/* With black data and hardly any gas, the texture is the first light and its waves alone. */
static void check_first_light(const char *settings, uint32_t ticks, double heat)
{
    bpt_universe *universe = of_one_colour(settings, 0);
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_PHYSICAL_NOVA));
    assert_ok(bpt_universe_set_bodies(universe, &(bpt_body){.mass = 1e-6}, 1));
    assert_ok(bpt_universe_step(universe, ticks));
    paint(universe);
    double cool[3], middling[3], hot[3];
    first_light_at(0.9 * heat, cool);
    first_light_at(heat, middling);
    first_light_at(fmin(1, 1.1 * heat), hot);
    int below[3] = {0}, above[3] = {0};
    const double phase = 2 * M_PI * (BIRTH + ticks) / 24;
    for (int texel = 0; texel < TEXELS; texel++) {
        const int y = texel / SIDE, x = texel % SIDE;
        const double ring = 2 * M_PI * 24 * (x + 0.5) / SIDE,
                     tube = 2 * M_PI * 12 * (y + 0.5) / SIDE;
        const double mean =
            (cos(ring - phase) + cos(tube - phase) + cos(ring + tube - 2 * phase)) / 3;
        const double rise = fmin(1, fmax(0, (mean - 0.45) / 0.4));
        const double crest = 0.7 * heat * heat * rise * rise * (3 - 2 * rise);
        for (int c = 0; c < 3; c++) {
            const double light = (painted[y][x][c] / 255.0 - crest * CYAN[c]) / (1 - crest),
                         rounding = 0.6 / 255 / (1 - crest);
            if (painted[y][x][c] == 255) continue;
            assert_between(light, cool[c] - rounding, hot[c] + rounding);
            below[c] += light < middling[c] - rounding;
            above[c] += light > middling[c] + rounding;
        }
    }
    /* Its patches stray by up to 0.1 of the heat, as often one way as the other. */
    for (int c = 0; c < 3; c++) assert_between(fmax(below[c], above[c]) / TEXELS, 0, 0.52);
    bpt_universe_destroy(universe);
}

static double heat_at(uint32_t ticks, double pin_head, double dark_by)
{
    const double grown = bpt_law_expansion(ticks / 512.0, pin_head) / pin_head;
    return fmax(0, 1 - pow(fmax(0, grown - 1) / (dark_by - 1), 2));
}

static void the_first_light_cools_along_its_ramp_under_the_first_waves(void **state)
{
    (void)state;
#define LONG_LIFE SMALL "wells=false life=128 "
    const uint32_t ticks[] = {0, 1, 3, 10, 40, 80};
    for (size_t i = 0; i < COUNT_OF(ticks); i++)
        check_first_light(LONG_LIFE, ticks[i], heat_at(ticks[i], 0.0061, 40));
    /* It is dark by 0.35 of the full size, but takes a growth of 4 to 40. */
    check_first_light(LONG_LIFE "pin_head=0.035", 20, heat_at(20, 0.035, 10));
    check_first_light(LONG_LIFE "pin_head=0.2", 40, heat_at(40, 0.2, 4));
    /* Without that much expansion it takes 20 s, a fifth of a paced life. */
    check_first_light(LONG_LIFE "pin_head=0.5", 64, 1 - 12.5 / 20);
    check_first_light(LONG_LIFE "expansion=false", 64, 1 - 12.5 / 20);
}

static void the_vacuum_darkens_the_data_behind_the_matter(void **state)
{
    (void)state;
    bpt_universe *green = of_one_colour(SMALL, 255), *black = of_one_colour(SMALL, 0);
    for (int visit = 0; visit < 3; visit++) {
        assert_ok(bpt_universe_step(green, visit ? 48 : BIRTH + 32));
        assert_ok(bpt_universe_step(black, visit ? 48 : BIRTH + 32));
        const double vacuum = stats_of(green).vacuum_share;
        paint(black);
        const int without = painted[100][100][1];
        paint(green);
        /* Its colour is lit at 0.3, and its glow is its own. */
        const double shade = 0.4 * (0.3 * 0.62 * fmax(0.3, 1 - 1.2 * vacuum) + 0.1 * (1 - vacuum));
        assert_near(painted[100][100][1] - without, 255 * shade, 1);
    }
    assert_near(stats_of(green).vacuum_share, 0.540, 1e-3);
    bpt_universe_destroy(green);
    bpt_universe_destroy(black);
}

static void the_mask_opens_from_the_hole_outward_over_the_lit_cells(void **state)
{
    (void)state;
    bpt_universe *universe = of_one_colour("bodies=1", 255);
    assert_ok(bpt_universe_step(universe, DATA_NOVA));
    paint(universe);
    /* Column 0 is one of the lines, and the cell at (5, 138) is on none. */
    assert_near(painted[128][0][1], 255 * 0.4, 0.6);
    assert_near(painted[100][0][1], 255 * 0.4 * 0.3, 0.6);
    assert_int_equal(painted[138][5][1], 0);
    assert_ok(bpt_universe_step(universe, 20)); /* Half way: rows 64 to 192 are open. */
    paint(universe);
    assert_near(painted[66][0][1], 255 * 0.4, 0.6);
    assert_near(painted[190][0][1], 255 * 0.4, 0.6);
    assert_near(painted[45][0][1], 255 * 0.4 * 0.3, 0.6);
    bpt_universe_destroy(universe);
}

/* A scene whose painted skin is one texel all over. */
static bpt_scene *scene_painted(const uint8_t texel[4])
{
    bpt_universe *universe = universe_with("model_level=3");
    bpt_scene *scene = scene_of(universe);
    bpt_universe_destroy(universe);
    for (int i = 0; i < TEXELS; i++) memcpy(&scene->canvas.texels[i], texel, 4);
    scene->painted = true;
    return scene;
}

static double share_of_texels_lit(bpt_scene *scene, bpt_window window, uint32_t side)
{
    uint8_t(*baked)[4] = calloc((size_t)side * side, 4);
    assert_ok(bpt_scene_bake_skin(scene, &window, side, side, baked[0]));
    double lit = 0;
    for (uint32_t i = 0; i < side * side; i++) lit += baked[i][0] > 0;
    free(baked);
    return lit / side / side;
}

static void three_grids_hold_ten_million_tiny_stars_when_full(void **state)
{
    (void)state;
    /* So close that each star is one texel, and few share one. */
    const bpt_window window = {0.25, 0.5, 1.0 / 128, 1.0 / 128};
    const double texels_in_all = 1024.0 * 1024 * 128 * 128;
    bpt_scene *full = scene_painted((const uint8_t[]){0, 0, 0, 235});
    bpt_scene *quarter = scene_painted((const uint8_t[]){0, 0, 0, 64});
    assert_near(share_of_texels_lit(full, window, 1024) * texels_in_all / 11010048, 0.92, 0.035);
    assert_near(share_of_texels_lit(quarter, window, 1024) * texels_in_all / 11010048, 0.25, 0.05);
    bpt_scene_destroy(full);
    bpt_scene_destroy(quarter);
}

static double mean_red(bpt_scene *scene, uint32_t width)
{
    uint8_t(*baked)[4] = calloc((size_t)width * width / 2, 4);
    assert_ok(bpt_scene_bake_skin(scene, NULL, width, width / 2, baked[0]));
    double sum = 0;
    for (uint32_t i = 0; i < width * width / 2; i++) sum += baked[i][0];
    free(baked);
    return sum / (width * width / 2.0);
}

static void tiny_stars_fade_into_the_glow_below_half_a_texel(void **state)
{
    (void)state;
    bpt_scene *scene = scene_painted((const uint8_t[]){0, 0, 0, 128});
    assert_near(share_of_texels_lit(scene, (bpt_window){0, 0, 0.5, 1}, 256), 0.5, 0.01);
    assert_near(mean_red(scene, 384) / mean_red(scene, 512), 0.5, 0.02);
    assert_near(mean_red(scene, 256), 0, 0);
    bpt_scene_destroy(scene);
}

static void a_baked_window_is_that_part_of_the_whole(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_FINAL_WELL, "model_level=3");
    bpt_scene *scene = scene_of(universe);
    static uint8_t whole[512][1024][4], part[64][125][4];
    assert_ok(bpt_scene_bake_skin(scene, NULL, 1024, 512, whole[0][0]));
    const bpt_window across_seams = {-25.0 / 1024, 480.0 / 512, 125.0 / 1024, 64.0 / 512};
    assert_ok(bpt_scene_bake_skin(scene, &across_seams, 125, 64, part[0][0]));
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 125; x++)
            assert_memory_equal(part[y][x], whole[(480 + y) % 512][(999 + x) % 1024], 4);

    /* At its own size no tiny star shows, and the texels are the painted ones. */
    static texture same;
    paint(universe);
    assert_ok(bpt_scene_bake_skin(scene, NULL, SIDE, SIDE, same[0][0]));
    for (int texel = 0; texel < TEXELS; texel++) {
        assert_memory_equal(same[texel / SIDE][texel % SIDE], painted[texel / SIDE][texel % SIDE],
                            3);
        assert_int_equal(same[texel / SIDE][texel % SIDE][3], 255);
    }
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

static uint32_t revision_of(const bpt_universe *universe, double glide)
{
    bpt_view view = view_of(1);
    view.glide = view.seconds = glide;
    const shot shot = shot_of(universe, view);
    shot_free(shot);
    return shot.frame.skin_revision;
}

static void the_revision_changes_with_the_texture_and_not_with_the_view(void **state)
{
    (void)state;
    bpt_universe *green = of_one_colour(SMALL, 255), *black = of_one_colour(SMALL, 0);
    assert_ok(bpt_universe_step(green, BIRTH + 50));
    assert_ok(bpt_universe_step(black, BIRTH + 50));
    assert_int_equal(revision_of(green, 0), revision_of(green, 0.5));
    assert_int_not_equal(revision_of(green, 0), revision_of(black, 0));

    const uint32_t before = revision_of(green, 0);
    assert_ok(bpt_universe_step(green, 1));
    assert_int_not_equal(revision_of(green, 0), before);
    assert_ok(bpt_universe_set_bodies(green, &(bpt_body){.ring = 0.1, .mass = 50}, 1));
    const uint32_t here = revision_of(green, 0);
    assert_ok(bpt_universe_set_bodies(green, &(bpt_body){.ring = 0.6, .mass = 50}, 1));
    assert_int_not_equal(revision_of(green, 0), here);
    bpt_universe_destroy(green);
    bpt_universe_destroy(black);
}

static void the_revision_holds_while_the_texture_hardly_changes(void **state)
{
    (void)state;
    static texture shown;
    bpt_universe *universe = universe_with("bodies=16000 star_budget=8000");
    uint32_t revision = 0, repaints = 0, ticks = 0;
    for (; bpt_universe_step(universe, 1) == BPT_OK; ticks++) {
        const uint32_t now = revision_of(universe, 0), last = revision;
        revision = now;
        repaints += now != last;
        if (ticks % 64 > 8) continue;
        paint(universe);
        if (now != last || ticks % 64 == 0) memcpy(shown, painted, sizeof shown);
        double squares = 0;
        for (size_t i = 0; i < sizeof shown; i++)
            if (i % 4 < 3) squares += pow(((uint8_t *)shown)[i] - ((uint8_t *)painted)[i], 2);
        assert_between(sqrt(squares / (3 * TEXELS)), 0, 3); /* About a hundredth of 255. */
    }
    assert_between(repaints, 170, 0.45 * ticks);
    bpt_universe_destroy(universe);
}

static void check_mesh(const char *settings, double area)
{
    enum { COLUMNS = 96, ROWS = 48 };
    static bpt_vertex vertices[(COLUMNS + 1) * (ROWS + 1)];
    static uint32_t indices[COLUMNS * ROWS * 2][3];
    bpt_universe *universe = universe_with(settings);
    bpt_scene *scene = scene_of(universe);
    const shot shot = shot_from(scene, view_of(1));
    assert_ok(bpt_scene_mesh(scene, COLUMNS, ROWS, vertices, indices[0]));
    for (const bpt_vertex *vertex = vertices; vertex < vertices + COUNT_OF(vertices); vertex++) {
        const spot at = SPOT_OF(shot, *vertex);
        assert_near(at.height, 0, 1e-6);
        assert_near(remainder(vertex->u - at.ring, 1), 0, 1e-6);
        assert_near(remainder(vertex->v - row_of(&shot.scale, at.tube), 1), 0, 1e-6);
        const float *n = vertex->normal;
        assert_near(
            spot_at(shot, vertex->x + n[0] * 0.01, vertex->y + n[1] * 0.01, vertex->z + n[2] * 0.01)
                .height,
            0.01, 1e-6);
    }
    /* Each triangle's area along its normal is positive, and in proportion to its texels. */
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        const bpt_vertex a = vertices[indices[i][0]], b = vertices[indices[i][1]],
                         c = vertices[indices[i][2]];
        const double p[] = {b.x - a.x, b.y - a.y, b.z - a.z},
                     q[] = {c.x - a.x, c.y - a.y, c.z - a.z};
        double facing = 0;
        for (int k = 0; k < 3; k++)
            facing +=
                (p[(k + 1) % 3] * q[(k + 2) % 3] - p[(k + 2) % 3] * q[(k + 1) % 3]) * a.normal[k];
        assert_near(facing / fabsf((b.u - a.u) * (c.v - a.v) - (c.u - a.u) * (b.v - a.v)) / area, 1,
                    0.05);
    }
    shot_free(shot);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

static void the_mesh_lies_on_the_skin_and_maps_it_by_equal_areas(void **state)
{
    (void)state;
    check_mesh("model_level=3 hole=0.5", 4 * M_PI * M_PI * (2.22 * 0.75) * (2.22 * 0.25));
    check_mesh("model_level=3 skin=flat", 2 * 2.22 * 2.22);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(starlight_is_the_blurred_logarithm_of_the_stars_over_a_floor),
        cmocka_unit_test(starlight_is_nothing_below_a_million_stars_and_full_from_1e21),
        cmocka_unit_test(the_level_shows_in_the_skin_and_the_fade_has_a_field_to_take),
        cmocka_unit_test(the_first_light_cools_along_its_ramp_under_the_first_waves),
        cmocka_unit_test(the_vacuum_darkens_the_data_behind_the_matter),
        cmocka_unit_test(the_mask_opens_from_the_hole_outward_over_the_lit_cells),
        cmocka_unit_test(three_grids_hold_ten_million_tiny_stars_when_full),
        cmocka_unit_test(tiny_stars_fade_into_the_glow_below_half_a_texel),
        cmocka_unit_test(a_baked_window_is_that_part_of_the_whole),
        cmocka_unit_test(the_revision_changes_with_the_texture_and_not_with_the_view),
        cmocka_unit_test(the_revision_holds_while_the_texture_hardly_changes),
        cmocka_unit_test(the_mesh_lies_on_the_skin_and_maps_it_by_equal_areas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
