/* Values and names as people type them, and numbers that survive text to the bit. */
#include "config/config.h"
#include "config/number_text.h"
#include "core/math/random.h"
#include "support/comma_locale.h"
#include "support/testing.h"
#include "support/universes.h"

#include <fenv.h>
#include <float.h>

typedef struct typed {
    const char *name, *text;
    const char *outcome; /* The value as it reads back, or words of the refusal. */
} typed;

static void typed_values_mean_what_they_look_like(void **state)
{
    (void)state;
    static const typed CASES[] = {
        {"level", " 28\r\n", "28"},
        {" LEVEL ", "+028.000", "28"},
        {"\xef\xbb\xbflevel", "28\xc2\xa0", "28"},
        {"Star-Budget", "1e6", "1000000"},
        {"star budget", "2.5E+4", "25000"},
        {"bodies", "1_000_000", "1000000"},
        {"bodies", "Auto", "auto"},
        {"hole", ".5", "0.5"},
        {"hole", "61e-4", "0.0061"},
        {"gravity", "-0", "0"},
        {"gravity", "1e-99999999999999999999999", "0"},
        {"gravity", "0.000004861", "4.861e-6"},
        {"full", "5.", "5"},
        {"skin", " Flat ", "flat"},
        {"stars", "OFF", "false"},
        {"stars", "Yes", "true"},
        {"stars", "0", "false"},
        {"stars", "1.0", "true"},
        {"seed", "0", "0"},
        {"seed", "1e19", "10000000000000000000"},
        {"seed", "9007199254740993", "9007199254740993"},
        {"seed", "1.8446744073709551615e19", "18446744073709551615"},
    };
    bpt_config *config = config_with("");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char text[BPT_VALUE_TEXT_SIZE];
        assert_ok(bpt_config_set(config, CASES[i].name, CASES[i].text));
        assert_ok(bpt_config_get(config, CASES[i].name, text));
        assert_string_equal(text, CASES[i].outcome);
    }
    bpt_config_destroy(config);
}

static void a_refusal_names_the_key_and_the_cause_and_changes_nothing(void **state)
{
    (void)state;
    static const typed CASES[] = {
        {"level", "2", "level must be a whole number from 3 to 256, not \"2\""},
        {"level", "28.5", "whole number"},
        {"level", "28.000000000000000000001", "whole number"},
        {"level", "auto", "level must be"},
        {"level", "", "not \"\""},
        {"level", "2 8", "not \"2 8\""},
        {"level", "28e", "not \"28e\""},
        {"level", "0x20", "not \"0x20\""},
        {"bodies", "-1", "from 1 to 33554432, or auto"},
        {"bodies", "1,500", "without commas"},
        {"bodies", "1__0", "bodies must be"},
        {"hole", "0,5", "without commas"},
        {"hole", "nan", "hole must be a number from 0.0061 to 0.9"},
        {"hole", ".", "hole must be"},
        {"gravity", "1e999", "gravity must be"},
        {"gravity", "-1", "gravity must be"},
        {"span", "3", "span must be 1, 2, 4, 8 or 16"},
        {"skin", "sphere", "skin must be one of torus|flat"},
        {"stars", "2", "stars must be true or false"},
        {"seed", "18446744073709551616", "to 18446744073709551615"},
        {"seed", "1e99999999999", "seed must be"},
        {"seed", "-1", "seed must be"},
        {"seed", "1.5", "seed must be"},
        {"levle", "28", "unknown parameter \"levle\"; the nearest is \"level\""},
        {"budget", "1", "nearest is \"star_budget\""},
        {"modelLevel", "4", "nearest is \"model_level\""},
        {"star", "1", "nearest is \"stars\""},
        {"feed_back_reach_", "1", "nearest is \"feedback_reach\""},
        {"", "1", "unknown parameter \"\""},
    };
    bpt_config *config = config_with("");
    const parameters defaults = config->values;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        assert_refused(bpt_config_set(config, CASES[i].name, CASES[i].text), BPT_ERROR_ARGUMENT,
                       CASES[i].outcome);
    assert_refused(bpt_config_set(config, NULL, "1"), BPT_ERROR_ARGUMENT, "`name` is NULL");
    assert_refused(bpt_config_set_number(config, "hole", NAN), BPT_ERROR_ARGUMENT, "not \"nan\"");
    assert_refused(bpt_config_set_number(config, "life", 2.5), BPT_ERROR_ARGUMENT, "not \"2.5\"");
    assert_refused(bpt_config_set_number(config, "life", AUTO), BPT_ERROR_ARGUMENT, "not \"-1\"");
    assert_refused(bpt_config_set_number(config, "seed", 0x1p53), BPT_ERROR_ARGUMENT, "as text");
    assert_memory_equal(&config->values, &defaults, sizeof defaults);
    bpt_config_destroy(config);
}

static void a_long_text_is_quoted_short_and_whole_characters_are_kept(void **state)
{
    (void)state;
    static char accents[100001];
    for (size_t i = 0; i + 2 < sizeof accents; i += 2) {
        accents[i] = '\xc3';
        accents[i + 1] = '\xa9';
    }
    accents[0] = 'x';
    accents[1] = '\n';
    const bpt_parameter *found;
    assert_refused(bpt_parameter_find(accents, &found), BPT_ERROR_ARGUMENT, "\"x \xc3\xa9");
    assert_refused(bpt_parameter_find(accents + 1, &found), BPT_ERROR_ARGUMENT, "\xc3\xa9...\"");
    accents[1] = 'y';
    assert_refused(bpt_parameter_find(accents + 1, &found), BPT_ERROR_ARGUMENT, "\xc3\xa9...\"");
}

static double read_back(const char *text)
{
    decimal number;
    assert_true(decimal_read(word_of(text), &number));
    return decimal_value(&number);
}

static void any_double_reads_back_to_the_bit(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 20000; i++) {
        /* The shift now and then makes a subnormal. */
        const uint64_t bits = random_bits((random_key){1}, i) >> (i % 16 ? 0 : i % 61);
        double value;
        memcpy(&value, &bits, sizeof value);
        if (!isfinite(value)) continue;
        const numeral written = numeral_of(value);
        const double read = read_back(written.text);
        assert_memory_equal(&read, &value, sizeof value);
    }
}

static void numbers_are_written_with_the_fewest_digits(void **state)
{
    (void)state;
    static const struct {
        double value;
        const char *text;
    } CASES[] = {{0, "0"},
                 {-0.1, "-0.1"},
                 {0.1 + 0.2, "0.30000000000000004"},
                 {1e-5, "0.00001"},
                 {1e15, "1000000000000000"},
                 {1e16, "1e16"},
                 {1e23, "1e23"},
                 {DBL_TRUE_MIN, "5e-324"},
                 {-DBL_MAX, "-1.7976931348623157e308"},
                 {-INFINITY, "-inf"}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        const numeral written = numeral_of(CASES[i].value);
        assert_string_equal(written.text, CASES[i].text);
    }
}

/* 2^53 + 1 lies halfway between two doubles, so a digit far down decides. */
static void a_digit_a_thousand_places_down_still_counts(void **state)
{
    (void)state;
    char text[1100] = "9007199254740993.";
    memset(text + strlen(text), '0', 1000);
    assert_true(read_back(text) == 0x1p53);
    text[strlen(text)] = '1';
    assert_true(read_back(text) == 0x1p53 + 2);
}

static void set_at_random(bpt_config *config, random_key key)
{
    for (uint32_t i = 0; i < bpt_parameter_count(); i++) {
        const bpt_parameter *row = bpt_parameter_at(i);
        double value = row->minimum + (row->maximum - row->minimum) * random_unit(key, i);
        if (row->type != BPT_PARAMETER_REAL) value = round(value);
        if (row->type == BPT_PARAMETER_SEED)
            config->values.seed = random_bits(key, i);
        else if (strcmp(row->name, "span") != 0)
            assert_ok(bpt_config_set_number(config, row->name, value));
    }
}

static void a_config_written_and_read_back_is_the_same_to_the_bit(void **state)
{
    (void)state;
    bpt_config *written = config_with("");
    bpt_config *read = config_with("bodies=7 life=9");
    for (uint64_t trial = 0; trial < 100; trial++) {
        for (uint32_t i = 0; i < bpt_parameter_count(); i++) {
            char text[BPT_VALUE_TEXT_SIZE];
            assert_ok(bpt_config_get(written, bpt_parameter_at(i)->name, text));
            assert_null(strchr(text, ','));
            assert_ok(bpt_config_set(read, bpt_parameter_at(i)->name, text));
        }
        assert_memory_equal(&read->values, &written->values, sizeof read->values);
        set_at_random(written, (random_key){random_mix(trial)});
    }
    bpt_config_destroy(written);
    bpt_config_destroy(read);
}

static void the_hosts_rounding_mode_does_not_change_a_value(void **state)
{
    (void)state;
    assert_int_equal(fesetround(FE_DOWNWARD), 0);
    bpt_config *config = config_with("hole=0.1");
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_true(config->values.hole == 0.1);
    bpt_config_destroy(config);
}

static void a_seed_too_large_for_a_double_is_not_rounded(void **state)
{
    (void)state;
    double seed;
    bpt_config *config = config_with("seed=9007199254740993");
    assert_refused(bpt_config_get_number(config, "seed", &seed), BPT_ERROR_LIMIT, "as text");
    assert_ok(bpt_config_set_number(config, "seed", 0x1p53 - 1));
    assert_ok(bpt_config_get_number(config, "seed", &seed));
    assert_true(seed == 0x1p53 - 1);
    bpt_config_destroy(config);
}

#define UNDER_COMMAS(test)                                                                         \
    {                                                                                              \
#test "_under_a_decimal_comma", test, enter_comma_locale, leave_comma_locale, NULL         \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typed_values_mean_what_they_look_like),
        cmocka_unit_test(a_refusal_names_the_key_and_the_cause_and_changes_nothing),
        cmocka_unit_test(a_long_text_is_quoted_short_and_whole_characters_are_kept),
        cmocka_unit_test(any_double_reads_back_to_the_bit),
        cmocka_unit_test(numbers_are_written_with_the_fewest_digits),
        cmocka_unit_test(a_digit_a_thousand_places_down_still_counts),
        cmocka_unit_test(a_config_written_and_read_back_is_the_same_to_the_bit),
        cmocka_unit_test(the_hosts_rounding_mode_does_not_change_a_value),
        cmocka_unit_test(a_seed_too_large_for_a_double_is_not_rounded),
        UNDER_COMMAS(typed_values_mean_what_they_look_like),
        UNDER_COMMAS(a_refusal_names_the_key_and_the_cause_and_changes_nothing),
        UNDER_COMMAS(numbers_are_written_with_the_fewest_digits),
        UNDER_COMMAS(a_config_written_and_read_back_is_the_same_to_the_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
