/* The parameter table: the scale that it gives, its limits, its corners, and its manual. */
#include "config/number_text.h"
#include "core/math/random.h"
#include "support/soundness.h"
#include "support/testing.h"
#include "support/universes.h"

#include <bpt/snapshot.h>
#include <stdio.h>

static bpt_scale scale_with(const char *settings)
{
    bpt_universe *universe = universe_with(settings);
    const bpt_scale scale = scale_of(universe);
    bpt_universe_destroy(universe);
    return scale;
}

static double value_with(const char *settings, const char *name)
{
    double value;
    bpt_config *config = config_with(settings);
    assert_ok(bpt_config_get_number(config, name, &value));
    bpt_config_destroy(config);
    return value;
}

static void the_default_scale_has_its_check_values(void **state)
{
    (void)state;
    const bpt_scale scale = scale_with("");
    assert_int_equal(scale.side, 256);
    assert_int_equal(scale.cloud_side, 32);
    assert_int_equal(scale.life_ticks, 512);
    assert_near(scale.light_speed, 128, 0);
    assert_near(scale.gravity, 4.861e-6, 0.0005e-6);
    assert_near(scale.gyr_per_tick * 512, 11, 1e-12);
    assert_near(scale.true_stars, 1.2e22, 0.05e22);
    assert_near(scale.drawn_stars, 25000, 0);
    assert_near(scale.cells_per_sun, 3.8, 0.05);
    assert_near(scale.eccentricity, (1 - 0.0061) / (1 + 0.0061), 1e-15);
    assert_near(4 * M_PI * M_PI * scale.ring_radius * scale.tube_radius, 65536, 1e-8);
}

static void the_scale_follows_the_level_and_the_span(void **state)
{
    (void)state;
    assert_near(scale_with("level=28 bodies=1").star_mult, 1.67, 0.005);
    assert_near(scale_with("level=133 bodies=1").star_mult, 5.7e10, 0.05e10);
    assert_near(scale_with("level=22 bodies=1").drawn_stars, 0, 0);
    assert_near(scale_with("level=23 bodies=1").star_mult, 1, 0);
    const bpt_scale phone = scale_with("model_level=4 span=2 skin=flat");
    assert_int_equal(phone.side, 128);
    assert_int_equal(phone.cloud_side, 64);
    assert_int_equal(phone.life_ticks, 128);
    assert_near(phone.drawn_stars, 100000, 0);
    assert_near(phone.ring_radius, 128 / (2 * M_PI), 1e-12);
}

/* The sound speed must make the Jeans mass of unit density 160 sk. */
static void automatic_values_follow_the_other_parameters(void **state)
{
    (void)state;
    assert_near(value_with("level=4", "model_level"), 4, 0);
    assert_near(value_with("level=4 span=2", "bodies"), 128 * 128, 0);
    assert_near(value_with("model_level=5", "life"), 64, 0);
    assert_near(value_with("life=10", "gravity"), 0.07965 / 100, 1e-7);
    const char *const settings = "model_level=4 life=50";
    assert_near(
        bpt_law_jeans_mass(value_with(settings, "sound_speed"), 1, value_with(settings, "gravity")),
        160 * 0.25, 0.05);
}

typedef struct tally {
    size_t held, peak;
} tally;

static void *allocate_counted(void *user, size_t bytes)
{
    tally *memory = user;
    size_t *block = malloc(sizeof *block + bytes);
    *block = bytes;
    memory->held += bytes;
    if (memory->held > memory->peak) memory->peak = memory->held;
    return block + 1;
}

static void release_counted(void *user, void *block)
{
    size_t *bytes = (size_t *)block - 1;
    ((tally *)user)->held -= *bytes;
    free(bytes);
}

static void the_memory_estimate_is_the_peak_of_a_run(void **state)
{
    (void)state;
    static const char *const SETTINGS[] = {"model_level=5", "level=4 span=2", "model_level=3",
                                           "model_level=4 bodies=16000 stars=off wells=off"};
    for (size_t i = 0; i < sizeof SETTINGS / sizeof *SETTINGS; i++) {
        tally memory = {0};
        bpt_host host = bpt_host_default();
        host.threads = 2;
        host.user = &memory;
        host.allocate = allocate_counted;
        host.release = release_counted;
        bpt_universe *universe = universe_on(&host, SETTINGS[i]);
        uint64_t estimate;
        assert_ok(bpt_config_estimate_memory(bpt_universe_config(universe), &host, &estimate));
        assert_ok(bpt_universe_run(universe, BPT_MILESTONE_DISSIPATED));
        bpt_universe_destroy(universe);
        assert_between((double)memory.peak / (double)estimate, 0.98, 1);
        assert_int_equal(memory.held, 0);
    }
}

static void a_million_bodies_take_under_200_bytes_each(void **state)
{
    (void)state;
    uint64_t bytes;
    bpt_host host = bpt_host_default();
    host.threads = 2;
    bpt_config *config = config_with("span=4");
    assert_ok(bpt_config_estimate_memory(config, &host, &bytes));
    assert_between((double)bytes / 1048576, 0, 200);
    bpt_config_destroy(config);
}

static void too_many_stars_are_refused_before_memory_is_taken(void **state)
{
    (void)state;
    bpt_config *config = config_with("span=16 star_budget=1e6");
    assert_ok(bpt_config_check(config));
    assert_ok(bpt_config_set(config, "star_budget", "2e6"));
    assert_refused(bpt_config_check(config), BPT_ERROR_LIMIT, "star_budget 2000000 at span 16");
    tally memory = {0};
    const bpt_host host = {.size = sizeof host,
                           .user = &memory,
                           .allocate = allocate_counted,
                           .release = release_counted};
    bpt_universe *universe;
    assert_refused(bpt_universe_create(config, &host, &universe), BPT_ERROR_LIMIT, "star_budget");
    assert_int_equal(memory.peak, 0);
    bpt_config_destroy(config);
}

static const char *const SMALL = "model_level=3 star_budget=5000";

static bool is_among(const bpt_parameter *row, const char *names)
{
    return word_among(word_of(row->name), names) >= 0;
}

/* The tops of these ranges differ from the rest in time and memory alone. */
static double corner(const bpt_parameter *row, bool top)
{
    const bool large = is_among(row, "seed|model_level|span|bodies|star_budget|life");
    return top && !large ? row->maximum : row->minimum;
}

/* Returns the digest of the matter at the final well. */
static uint64_t run_config(bpt_config *config, bool checked)
{
    const bpt_host host = {.size = sizeof host, .threads = 1};
    bpt_universe *universe;
    assert_ok(bpt_universe_create(config, &host, &universe));
    if (checked) assert_runs_soundly(universe);
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_FINAL_WELL));
    const uint64_t digest = bpt_universe_module_digest(universe, BPT_MODULE_MATTER);
    bpt_universe_destroy(universe);
    bpt_config_destroy(config);
    return digest;
}

static bpt_config *at_corner(const bpt_parameter *row, bool top)
{
    bpt_config *config = config_with(SMALL);
    assert_ok(bpt_config_set_number(config, row->name, corner(row, top)));
    return config;
}

static void each_end_of_each_range_runs_to_a_finite_end(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 2 * bpt_parameter_count(); i++)
        run_config(at_corner(bpt_parameter_at(i / 2), i % 2), true);
}

static void random_corners_of_the_ranges_run_to_a_finite_end(void **state)
{
    (void)state;
    for (uint64_t trial = 0; trial < 60; trial++) {
        const random_key key = {random_mix(trial)};
        bpt_config *config = config_with(SMALL);
        for (uint32_t i = 0; i < bpt_parameter_count(); i++) {
            const bpt_parameter *row = bpt_parameter_at(i);
            const uint64_t draw = random_bits(key, i) % 8;
            if (draw < 2) assert_ok(bpt_config_set_number(config, row->name, corner(row, draw)));
        }
        run_config(config, true);
    }
}

/* `full` changes how bodies read, and the other three are small already. */
static void every_parameter_reaches_the_physics(void **state)
{
    (void)state;
    const uint64_t usual = run_config(config_with(SMALL), false);
    for (uint32_t i = 0; i < bpt_parameter_count(); i++) {
        const bpt_parameter *row = bpt_parameter_at(i);
        if (is_among(row, "full|model_level|span|star_budget")) continue;
        if (run_config(at_corner(row, false), false) == usual &&
            run_config(at_corner(row, true), false) == usual)
            fail_msg("%s changes nothing", row->name);
    }
}

static void write_manual_row(const bpt_parameter *row, char *line, size_t size)
{
    char range[80];
    const numeral least = numeral_of(row->minimum);
    const numeral most = numeral_of(row->maximum);
    const int first = (int)strcspn(row->choices, "|");
    if (row->type == BPT_PARAMETER_CHOICE)
        (void)snprintf(range, sizeof range, "%.*s, %s", first, row->choices,
                       row->choices + first + 1);
    else if (row->type == BPT_PARAMETER_SWITCH)
        (void)snprintf(range, sizeof range, "true, false");
    else
        (void)snprintf(range, sizeof range, "%s to %s", least.text,
                       row->type == BPT_PARAMETER_SEED ? "2^64 - 1" : most.text);
    (void)snprintf(line, size, "| `%s` | %s | %s | %s | %s |\n", row->name, row->default_text,
                   range, row->unit, row->help);
}

static void the_manual_lists_the_table_as_it_is(void **state)
{
    (void)state;
    FILE *manual = fopen("docs/parameters.md", "r");
    assert_non_null(manual);
    uint32_t rows = 0;
    for (char line[1024]; fgets(line, sizeof line, manual);) {
        if (strncmp(line, "| `", 3) != 0) continue;
        char expected[1024];
        assert_true(rows < bpt_parameter_count());
        write_manual_row(bpt_parameter_at(rows++), expected, sizeof expected);
        assert_string_equal(line, expected);
    }
    assert_int_equal(fclose(manual), 0);
    assert_int_equal(rows, bpt_parameter_count());
}

static void every_default_is_within_its_range(void **state)
{
    (void)state;
    bpt_config *config = config_with("");
    for (uint32_t i = 0; i < bpt_parameter_count(); i++) {
        const bpt_parameter *row = bpt_parameter_at(i);
        char text[BPT_VALUE_TEXT_SIZE];
        assert_ok(bpt_config_get(config, row->name, text));
        assert_string_equal(text, row->default_text);
        assert_between(value_with("", row->name), row->minimum, row->maximum);
    }
    assert_null(bpt_parameter_at(bpt_parameter_count()));
    bpt_config_destroy(config);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_scale_has_its_check_values),
        cmocka_unit_test(the_scale_follows_the_level_and_the_span),
        cmocka_unit_test(automatic_values_follow_the_other_parameters),
        cmocka_unit_test(the_memory_estimate_is_the_peak_of_a_run),
        cmocka_unit_test(a_million_bodies_take_under_200_bytes_each),
        cmocka_unit_test(too_many_stars_are_refused_before_memory_is_taken),
        cmocka_unit_test(each_end_of_each_range_runs_to_a_finite_end),
        cmocka_unit_test(random_corners_of_the_ranges_run_to_a_finite_end),
        cmocka_unit_test(every_parameter_reaches_the_physics),
        cmocka_unit_test(the_manual_lists_the_table_as_it_is),
        cmocka_unit_test(every_default_is_within_its_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
