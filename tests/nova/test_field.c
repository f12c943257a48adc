/* The painting, the cell rule and a host's own field. */
#include "core/math/random.h"
#include "nova/timeline.h"
#include "support/testing.h"
#include "support/universes.h"

enum { SIDE = 256, CELLS = SIDE * SIDE };

typedef struct pixel {
    uint8_t red, green, blue, alpha;
} pixel;

typedef struct picture {
    pixel at[SIDE][SIDE];
} picture;

static const char *const LIGHT = "bodies=4096 stars=off wells=off";
static const pixel RED = {255, 0, 0, 255};
static const pixel BLUE = {0, 0, 255, 255};
static const pixel SLATE = {72, 84, 120, 255}, SILVER = {200, 208, 228, 255};

static picture painting, before, after;

static void read_field(const bpt_universe *universe, picture *into)
{
    assert_ok(bpt_universe_field(universe, &into->at[0][0].red, CELLS));
}

static bpt_universe *painted(const void *pixels, uint32_t width, uint32_t height)
{
    bpt_universe *universe = universe_with(LIGHT);
    assert_ok(bpt_universe_paint(universe, pixels, width, height));
    return universe;
}

/* Leaves the field of the Physical Nova in `after`. */
static void fill_from(const void *pixels, uint32_t width, uint32_t height)
{
    bpt_universe *universe = painted(pixels, width, height);
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_PHYSICAL_NOVA));
    read_field(universe, &after);
    bpt_universe_destroy(universe);
}

static void assert_pixel(pixel found, pixel expected)
{
    assert_memory_equal(&found, &expected, sizeof found);
}

static void the_data_lands_on_24_lines_and_12_rings(void **state)
{
    (void)state;
    bpt_universe *universe = universe_with(LIGHT);
    assert_ok(bpt_universe_step(universe, DATA_NOVA_TICK - 1));
    read_field(universe, &before);
    assert_ok(bpt_universe_step(universe, 1));
    read_field(universe, &after);
    int lit = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        assert_int_equal(before.at[cell / SIDE][cell % SIDE].alpha, 0);
        lit += after.at[cell / SIDE][cell % SIDE].alpha == 255;
    }
    assert_int_equal(lit, (24 + 12) * SIDE - 24 * 12);
    for (int line = 0; line < 24; line++)
        assert_true(after.at[1][lround(line * SIDE / 24.0)].alpha);
    for (int ring = 0; ring < 12; ring++)
        assert_true(after.at[lround(ring * SIDE / 12.0)][1].alpha);
    bpt_universe_destroy(universe);
}

/* The rule as it is worded, for one cell, looking at nothing but the generation before. */
static void check_rule_at(int x, int y)
{
    const pixel now = after.at[y][x];
    int lit = 0;
    for (int i = 0; i < 9; i++) {
        const pixel beside =
            before.at[(y + SIDE - 1 + i / 3) % SIDE][(x + SIDE - 1 + i % 3) % SIDE];
        lit += beside.alpha != 0;
    }
    assert_int_equal(now.alpha, lit ? 255 : 0);
    if (lit) assert_pixel(now, painting.at[y][x]);
}

static void each_generation_obeys_the_cell_rule_until_the_field_is_full(void **state)
{
    (void)state;
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        const uint64_t bits = random_bits((random_key){7}, cell);
        painting.at[cell / SIDE][cell % SIDE] = (pixel){0, (uint8_t)bits, 0, 255};
    }
    bpt_universe *universe = painted(&painting, SIDE, SIDE);
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_DATA_NOVA));
    read_field(universe, &after);
    int generations = 0;
    while (bpt_universe_epoch(universe) == BPT_EPOCH_ROAMING) {
        before = after;
        assert_ok(bpt_universe_step(universe, 1));
        read_field(universe, &after);
        if (memcmp(&before, &after, sizeof after) == 0) continue;
        generations++;
        for (int cell = 0; cell < CELLS; cell++) check_rule_at(cell % SIDE, cell / SIDE);
    }
    assert_int_equal(generations, SIDE / 24 / 2);
    for (int cell = 0; cell < CELLS; cell++) assert_true(after.at[cell / SIDE][cell % SIDE].alpha);
    bpt_universe_destroy(universe);
}

static void a_logo_keeps_its_outline_on_a_ground_that_it_stands_out_from(void **state)
{
    (void)state;
    const pixel inks[] = {BLUE, {0, 0, 0, 255}}, grounds[] = {SLATE, SILVER};
    for (int i = 0; i < 2; i++) {
        memset(&painting, 0, sizeof painting);
        for (int cell = 0; cell < CELLS; cell += 7) painting.at[cell / SIDE][cell % SIDE] = inks[i];
        fill_from(&painting, SIDE, SIDE);
        for (int cell = 0; cell < CELLS; cell++)
            assert_pixel(after.at[cell / SIDE][cell % SIDE], cell % 7 ? grounds[i] : inks[i]);
    }
}

static void a_clear_painting_leaves_the_seeded_pattern(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, LIGHT);
    read_field(universe, &before);
    fill_from(&(pixel){9, 9, 9, 0}, 1, 1);
    assert_memory_equal(&before, &after, sizeof after);
    bpt_universe_destroy(universe);
}

static void a_cell_takes_the_mean_of_the_area_under_it(void **state)
{
    (void)state;
    /* The first border between three pixels falls a third of the way into cell 85. */
    fill_from((const pixel[]){RED, BLUE, RED}, 3, 1);
    assert_pixel(after.at[9][84], RED);
    assert_pixel(after.at[9][85], (pixel){85, 0, 170, 255});
    assert_pixel(after.at[9][86], BLUE);
    fill_from((const pixel[]){RED, BLUE}, 1, 2);
    assert_pixel(after.at[127][200], RED);
    assert_pixel(after.at[128][200], BLUE);
}

static void the_colour_under_clear_pixels_does_not_bleed(void **state)
{
    (void)state;
    static pixel stripes[4 * SIDE];
    for (int x = 0; x < 4 * SIDE; x++) stripes[x] = x % 4 ? (pixel){0, 255, 0, 0} : RED;
    fill_from(stripes, 4 * SIDE, 1);
    const pixel quarter_red = {(255 + 3 * 72 + 2) / 4, 3 * 84 / 4, 3 * 120 / 4, 255};
    for (int cell = 0; cell < CELLS; cell++)
        assert_pixel(after.at[cell / SIDE][cell % SIDE], quarter_red);
}

static int colour_step(pixel a, pixel b)
{
    return abs(a.red - b.red) + abs(a.green - b.green) + abs(a.blue - b.blue);
}

static void the_seeded_pattern_is_saturated_varied_and_seamless(void **state)
{
    (void)state;
    static const char *const SEEDS[] = {"seed=0 bodies=1", "seed=1 bodies=1", "seed=2 bodies=1"};
    for (int seed = 0; seed < 3; seed++) {
        bpt_universe *universe = universe_with(SEEDS[seed]);
        before = after;
        read_field(universe, &after);
        assert_memory_not_equal(&before, &after, sizeof after);
        int brightest[3] = {0};
        for (int cell = 0; cell < CELLS; cell++) {
            const int x = cell % SIDE;
            const int y = cell / SIDE;
            const pixel here = after.at[y][x];
            assert_between(fmin(here.red, fmin(here.green, here.blue)), 0, 150);
            assert_between(colour_step(here, after.at[y][(x + 1) % SIDE]), 0, 100);
            assert_between(colour_step(here, after.at[(y + 1) % SIDE][x]), 0, 100);
            brightest[0] += here.red == 255;
            brightest[1] += here.green == 255;
            brightest[2] += here.blue == 255;
        }
        for (int channel = 0; channel < 3; channel++) assert_true(brightest[channel] > CELLS / 12);
        bpt_universe_destroy(universe);
    }
}

static void bodies_keep_the_colour_of_their_place(void **state)
{
    (void)state;
    bpt_universe *universe = painted((const pixel[]){RED, BLUE}, 2, 1);
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_PHYSICAL_NOVA));
    size_t count;
    bpt_body *bodies = bodies_of(universe, &count);
    int checked = 0;
    for (size_t i = 0; i < count; i++) {
        if (fabs(fmod(bodies[i].ring, 0.5) - 0.25) > 0.2) continue;
        assert_true(bodies[i].red == (bodies[i].ring < 0.5));
        assert_true(bodies[i].blue == (bodies[i].ring > 0.5));
        checked++;
    }
    assert_between(checked, 3200, 3350);
    free(bodies);
    bpt_universe_destroy(universe);
}

/* The four quarters of the ring hold 3, 0, 1 and 0 of the data, in green. */
static bpt_universe *given_a_field_at(uint32_t tick)
{
    static const float QUARTERS[] = {3e30F, 0, 1e30F, 0};
    static float amount[CELLS];
    static uint8_t rgb[CELLS][3];
    for (int cell = 0; cell < CELLS; cell++) {
        amount[cell] = QUARTERS[cell % SIDE / (SIDE / 4)];
        rgb[cell][1] = 255;
    }
    bpt_universe *universe = universe_with("bodies=4096 ripple_rms=0");
    assert_ok(bpt_universe_step(universe, tick));
    assert_ok(bpt_universe_set_field(universe, rgb[0], amount, CELLS));
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_PHYSICAL_NOVA));
    return universe;
}

static void matter_condenses_in_proportion_to_a_hosts_field_however_late(void **state)
{
    (void)state;
    static const uint32_t TICKS[] = {0, DATA_NOVA_TICK + 3, PHYSICAL_NOVA_TICK - 1};
    for (int i = 0; i < 3; i++) {
        bpt_universe *universe = given_a_field_at(TICKS[i]);
        float density[4];
        assert_ok(bpt_universe_density(universe, density, 4, 1));
        assert_near(density[0], 3, 0.01);
        assert_near(density[1] + density[3], 0, 0.01);
        assert_near(density[2], 1, 0.01);
        bpt_body body;
        assert_ok(bpt_universe_body(universe, 100, &body));
        assert_true(body.red == 0 && body.green == 1 && body.blue == 0);
        read_field(universe, &after);
        assert_int_equal(after.at[7][10].alpha, 255);
        assert_int_equal(after.at[7][70].alpha, 0);
        bpt_universe_destroy(universe);
    }
}

static void bad_paintings_and_fields_are_refused_and_change_nothing(void **state)
{
    (void)state;
    static float amount[CELLS];
    const uint8_t *dot = &RED.red;
    bpt_universe *u = universe_with(LIGHT);
    read_field(u, &before);
    assert_refused(bpt_universe_paint(u, dot, 0, 1), BPT_ERROR_ARGUMENT, "0 by 1");
    assert_refused(bpt_universe_paint(u, dot, 1, 16385), BPT_ERROR_LIMIT, "16384");
    assert_refused(bpt_universe_paint(u, NULL, 1, 1), BPT_ERROR_ARGUMENT, "rgba");
    assert_refused(bpt_universe_set_field(u, NULL, amount, 9), BPT_ERROR_ARGUMENT, "256 by 256");
    assert_refused(bpt_universe_set_field(u, NULL, amount, CELLS), BPT_ERROR_ARGUMENT, "is 0");
    const float bad[] = {-1, NAN, INFINITY};
    for (int i = 0; i < 3; i++) {
        amount[77] = bad[i];
        assert_refused(bpt_universe_set_field(u, NULL, amount, CELLS), BPT_ERROR_ARGUMENT, "77");
    }
    read_field(u, &after);
    assert_memory_equal(&before, &after, sizeof after);
    assert_ok(bpt_universe_run(u, BPT_MILESTONE_DATA_NOVA));
    assert_refused(bpt_universe_paint(u, dot, 1, 1), BPT_ERROR_STATE, "roaming");
    assert_ok(bpt_universe_run(u, BPT_MILESTONE_PHYSICAL_NOVA));
    assert_refused(bpt_universe_set_field(u, NULL, NULL, CELLS), BPT_ERROR_STATE, "expanding");
    bpt_universe_destroy(u);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_data_lands_on_24_lines_and_12_rings),
        cmocka_unit_test(each_generation_obeys_the_cell_rule_until_the_field_is_full),
        cmocka_unit_test(a_logo_keeps_its_outline_on_a_ground_that_it_stands_out_from),
        cmocka_unit_test(a_clear_painting_leaves_the_seeded_pattern),
        cmocka_unit_test(a_cell_takes_the_mean_of_the_area_under_it),
        cmocka_unit_test(the_colour_under_clear_pixels_does_not_bleed),
        cmocka_unit_test(the_seeded_pattern_is_saturated_varied_and_seamless),
        cmocka_unit_test(bodies_keep_the_colour_of_their_place),
        cmocka_unit_test(matter_condenses_in_proportion_to_a_hosts_field_however_late),
        cmocka_unit_test(bad_paintings_and_fields_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
