/* Configs and reports as JSON. */
#include "support/comma_locale.h"
#include "support/testing.h"
#include "support/universes.h"

#include <bpt/background.h>
#include <bpt/json.h>
#include <bpt/snapshot.h>
#include <cjson/cJSON.h>
#include <fenv.h>
#include <inttypes.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>

enum { TEXT_SIZE = 8192 };

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static bpt_status read_text(bpt_config *config, const char *text)
{
    return bpt_config_from_json(config, text, strlen(text));
}

/* Equal text is equal bits, since it reads back to them. */
static void assert_same_config(const bpt_config *config, const bpt_config *expected)
{
    for (uint32_t i = 0; i < bpt_parameter_count(); i++) {
        char found[BPT_VALUE_TEXT_SIZE], wanted[BPT_VALUE_TEXT_SIZE];
        assert_ok(bpt_config_get(config, bpt_parameter_at(i)->name, found));
        assert_ok(bpt_config_get(expected, bpt_parameter_at(i)->name, wanted));
        assert_string_equal(found, wanted);
    }
}

static void assert_reads_as(const char *text, const bpt_config *expected)
{
    bpt_config *config = config_with("");
    assert_ok(read_text(config, text));
    assert_same_config(config, expected);
    bpt_config_destroy(config);
}

static void typed_forms_mean_what_they_look_like(void **state)
{
    (void)state;
    static const char *const FORMS[] = {
        "{\"level\":28,\"bodies\":1000000,\"skin\":\"flat\",\"wells\":false}",
        "\xEF\xBB\xBF{\"level\":28,\"bodies\":1000000,\"skin\":\"flat\",\"wells\":false}",
        "\r\n{\r\n\t\"level\": 28,\r\n\"bodies\": 1e6,\r\n\"skin\": \"flat\",\"wells\": 0}\r\n\r\n",
        "{\"LEVEL\":28.0,\"Bodies\":1E+6,\"Skin\":\"FLAT\",\"wells\":False}",
        "{\" level \":\" 28\",\"bodies\":\"1e6\",\"skin \":\"flat \",\"wells\":\"False\"}",
        "{\xC2\xA0\"\\u006cevel\":\xC2\xA0 28,\"bodies\":1e6,\"skin\":\"flat\",\"wells\":FALSE}",
    };
    bpt_config *expected = config_with("level=28 bodies=1000000 skin=flat wells=false");
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) assert_reads_as(FORMS[i], expected);
    bpt_config_destroy(expected);
}

static void parameters_that_are_not_named_are_kept(void **state)
{
    (void)state;
    bpt_config *config = config_with("level=28 seed=5"), *expected = config_with("level=28 seed=6");
    assert_ok(
        bpt_config_from_json(config, "{\"seed\":6}, and what follows", strlen("{\"seed\":6}")));
    assert_same_config(config, expected);
    bpt_config_destroy(config);
    bpt_config_destroy(expected);
}

static void each_slip_is_named_and_changes_nothing(void **state)
{
    (void)state;
    static const char *const SLIPS[][2] = {
        {"{\"seed\":9,\"levle\":28}", "level"},
        {"{\"level\":28,\"seed\":9,\" Level\":28}", "duplicate key: level"},
        {"{\n\"seed\":9 // mine\n}", "line 2: JSON has no comments"},
        {"/* mine */{}", "line 1: JSON has no comments"},
        {"{}\r\n\r\n# mine", "line 3: JSON has no comments"},
        {"{\r\"seed\":9,\r}", "line 2: JSON allows no trailing comma"},
        {"{'seed':9}", "single quotes"},
        {"{\xE2\x80\x9Cseed\xE2\x80\x9D:9}", "curly quotes"},
        {"{\"hole\":0,5}", "a number holds a comma; write it like 25000 or 0.5, near: {\"hole\""},
        {"{\"seed\":9\n\"level\":28}", "line 2: not valid JSON"},
        {"{\n\nseed:9}", "line 3: not valid JSON"},
        {"{\"skin\":flat}", "near: {\"skin\":flat}"},
        {"{\"hole\":NaN}", "must be finite, near: {\"hole\""},
        {"```json\n{}\n```", "line 1: a Markdown fence"},
        {"{\"skin\":\"flat}", "never closed"},
        {"{\"seed\":9", "ends too soon"},
        {"{\"seed\":9}\n{\"level\":28}", "line 2: more text"},
        {" \n", "empty"},
        {"[{\"seed\":9}]", "object"},
        {"{\"seed\":9,\"level\":[28,29]}", "level needs one value, not a list"},
        {"{\"seed\":9,\"level\":null}", "level is null"},
        {"{\"seed\":9,\"level\":true}", "level must be"},
        {"{\"seed\":9,\"level\":28.5}", "level must be a whole number"},
        {"{\"seed\":9,\"hole\":1e999}", "hole must be"},
        {"{\"skin\":\"// flat,}\"}", "skin must be"},
        {"{\"skin\":\"flat\\u0000ish\"}", "null character"},
        {"{\"seed\\u12z4x\":9}", "four hexadecimal digits"},
        {"{\"seed\":1.2345678901234567e19}", "as text"},
        {"{\"seed\":9007199254740993}", "as text"},
        {"{\"seed\":18446744073709551615}", "seed"},
        {"{\"seed\":9007199254740992.0}", "as text"},
        {"{\"seed\":9007199254740990.5}", "seed must be"},
        {"{\"seed\":18446744073709551616}", "seed must be"},
        {"{\"hole\":0.25,\"full\":1,\n\"span\":2,\n\"level\" 28}", "line 3: not valid JSON"},
    };
    bpt_config *config = config_with(""), *defaults = config_with("");
    for (size_t i = 0; i < COUNT_OF(SLIPS); i++)
        assert_refused(read_text(config, SLIPS[i][0]), BPT_ERROR_ARGUMENT, SLIPS[i][1]);
    assert_same_config(config, defaults);
    bpt_config_destroy(config);
    bpt_config_destroy(defaults);
}

static void wide_encodings_are_named(void **state)
{
    (void)state;
    static const char FILES[][8] = {"\xFF\xFE{\0 \0}", "\xFE\xFF\0{\0 \0}", "{\0 \0 \0}",
                                    "\0{\0 \0 \0}"};
    bpt_config *config = config_with("");
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        assert_refused(bpt_config_from_json(config, FILES[i], sizeof *FILES), BPT_ERROR_ARGUMENT,
                       "UTF-16");
    bpt_config_destroy(config);
}

static void text_is_read_up_to_the_limit_and_no_further(void **state)
{
    (void)state;
    bpt_config *config = config_with("");
    char *text = malloc(BPT_MAX_JSON_BYTES);
    memset(text, ' ', BPT_MAX_JSON_BYTES);
    text[0] = '{';
    text[BPT_MAX_JSON_BYTES - 1] = '}';
    assert_ok(bpt_config_from_json(config, text, BPT_MAX_JSON_BYTES));
    assert_refused(bpt_config_from_json(config, text, SIZE_MAX), BPT_ERROR_LIMIT, "1048576");
    memset(text, '[', BPT_MAX_JSON_BYTES);
    assert_refused(bpt_config_from_json(config, text, BPT_MAX_JSON_BYTES), BPT_ERROR_ARGUMENT,
                   "line 1");
    free(text);
    bpt_config_destroy(config);
}

static void assert_survives(const bpt_config *config)
{
    char text[TEXT_SIZE];
    assert_in_range(bpt_config_to_json(config, text, sizeof text), 1, sizeof text - 1);
    assert_reads_as(text, config);
}

static void seeds_of_any_size_survive(void **state)
{
    (void)state;
    static const char *const SEEDS[] = {"seed=0", "seed=9007199254740993",
                                        "seed=18446744073709551615"};
    for (size_t i = 0; i < COUNT_OF(SEEDS); i++) {
        bpt_config *config = config_with(SEEDS[i]);
        assert_survives(config);
        bpt_config_destroy(config);
    }
    bpt_config *largest_exact = config_with("seed=9007199254740991");
    assert_reads_as("{\"seed\":9007199254740991}", largest_exact);
    bpt_config_destroy(largest_exact);
}

static void null_is_auto_and_a_choice_may_be_its_position(void **state)
{
    (void)state;
    bpt_config *config = config_with("bodies=9"), *expected = config_with("skin=flat");
    assert_ok(read_text(config, "{\"bodies\":null,\"skin\":1}"));
    assert_same_config(config, expected);
    bpt_config_destroy(config);
    bpt_config_destroy(expected);
}

static void a_report_during_a_background_step_is_that_of_its_end(void **state)
{
    (void)state;
    char during[TEXT_SIZE], after[TEXT_SIZE];
    bpt_universe *universe = universe_with("model_level=4");
    assert_ok(bpt_universe_launch(universe, 200));
    bpt_universe_report_json(universe, during, sizeof during);
    assert_ok(bpt_universe_wait(universe));
    bpt_universe_report_json(universe, after, sizeof after);
    assert_string_equal(during, after);
    bpt_universe_destroy(universe);
}

/* Hooks whose blocks only they can free. */
enum { HOOK_HEADER = 16 };
static long hooked_blocks, hooked_calls;

static void *hooked_allocate(size_t bytes)
{
    hooked_blocks++, hooked_calls++;
    char *block = malloc(HOOK_HEADER + bytes);
    return block + HOOK_HEADER;
}

static void hooked_free(void *block)
{
    hooked_blocks--;
    free((char *)block - HOOK_HEADER);
}

static void what_a_hosts_hooks_allocate_they_free(void **state)
{
    cJSON_InitHooks(&(cJSON_Hooks){hooked_allocate, hooked_free});
    typed_forms_mean_what_they_look_like(state);
    each_slip_is_named_and_changes_nothing(state);
    cJSON_InitHooks(NULL);
    assert_true(hooked_calls > 100 && hooked_blocks == 0);
}

/* Its decimal point takes two bytes. */
static int enter_pashto_locale(void **state)
{
    enter_comma_locale(state);
    return setlocale(LC_NUMERIC, "ps_AF") && strlen(localeconv()->decimal_point) == 2 ? 0 : -1;
}

static void random_configs_survive_to_the_bit(void **state)
{
    (void)state;
    bpt_config *config = config_with("");
    unsigned short seed[3] = {1, 2, 3};
    for (int round = 0; round < 40; round++) {
        for (uint32_t i = 0; i < bpt_parameter_count(); i++) {
            const bpt_parameter *row = bpt_parameter_at(i);
            if (row->type != BPT_PARAMETER_REAL) continue;
            const double share = pow(erand48(seed), 1 + round);
            assert_ok(bpt_config_set_number(config, row->name,
                                            row->minimum + share * (row->maximum - row->minimum)));
        }
        assert_survives(config);
    }
    bpt_config_destroy(config);
}

static void the_hosts_rounding_mode_changes_no_number(void **state)
{
    (void)state;
    bpt_config *expected = config_with("hole=0.3 pin_head=0.1");
    fesetround(FE_UPWARD);
    assert_reads_as("{\"hole\":0.3,\"pin_head\":0.1}", expected);
    assert_int_equal(fegetround(), FE_UPWARD);
    fesetround(FE_TONEAREST);
    bpt_config_destroy(expected);
}

static void a_small_buffer_gets_the_start_and_the_whole_length(void **state)
{
    (void)state;
    bpt_config *config = config_with("");
    char whole[TEXT_SIZE], part[] = "xxxxxxxxx";
    const size_t length = bpt_config_to_json(config, whole, sizeof whole);
    assert_int_equal(length, strlen(whole));
    assert_int_equal(bpt_config_to_json(config, NULL, 0), length);
    assert_int_equal(bpt_config_to_json(config, part, 8), length);
    assert_memory_equal(part, whole, 7);
    assert_memory_equal(part + 7, "\0x", 2);
    bpt_config_destroy(config);
}

static const cJSON *member(const cJSON *report, const char *object, const char *name)
{
    const cJSON *found =
        cJSON_GetObjectItem(object ? cJSON_GetObjectItem(report, object) : report, name);
    assert_non_null(found);
    return found;
}

static void a_report_holds_the_universes_numbers_and_reads_as_its_config(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_RETURNED, "model_level=3 seed=7 hole=0.25");
    char text[TEXT_SIZE], digest[BPT_VALUE_TEXT_SIZE];
    assert_in_range(bpt_universe_report_json(universe, text, sizeof text), 1, sizeof text - 1);
    snprintf(digest, sizeof digest, "%016" PRIx64, bpt_universe_digest(universe));

    cJSON *report = cJSON_ParseWithOpts(text, NULL, true);
    assert_int_equal(member(report, NULL, "tick")->valueint, 4 * (24 + 16 + 16 + 8));
    assert_string_equal(member(report, NULL, "epoch")->valuestring, "returned");
    assert_string_equal(member(report, NULL, "digest")->valuestring, digest);
    assert_string_equal(member(report, "config", "seed")->valuestring, "7");
    assert_int_equal(member(report, "stats", "stars_born")->valueint,
                     stats_of(universe).stars_born);
    assert_int_equal(member(report, "stats", "bodies")->valueint, stats_of(universe).bodies);
    assert_near(member(report, "scale", "eccentricity")->valuedouble, 0.75 / 1.25, 1e-15);
    assert_near(member(report, "ledger", "gas")->valuedouble, ledger_of(universe).gas, 0);
    cJSON_Delete(report);

    assert_reads_as(text, bpt_universe_config(universe));
    bpt_universe_destroy(universe);
}

/* Returns its argument if every failure names the line that it should. */
static void *misread_often(void *config)
{
    for (int i = 0; i < 200; i++)
        if (read_text(config, "{\n\"level\" 28}") == BPT_OK ||
            !strstr(bpt_error_message(), "line 2"))
            return NULL;
    return config;
}

static void threads_may_read_at_once(void **state)
{
    (void)state;
    bpt_config *ours = config_with(""), *theirs = config_with("");
    pthread_t thread;
    void *result = NULL;
    assert_int_equal(pthread_create(&thread, NULL, misread_often, theirs), 0);
    assert_ptr_equal(misread_often(ours), ours);
    pthread_join(thread, &result);
    assert_ptr_equal(result, theirs);
    bpt_config_destroy(ours);
    bpt_config_destroy(theirs);
}

#define WITH_DECIMAL_COMMA(test)                                                                   \
    cmocka_unit_test_setup_teardown(test, enter_comma_locale, leave_comma_locale)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typed_forms_mean_what_they_look_like),
        cmocka_unit_test(parameters_that_are_not_named_are_kept),
        cmocka_unit_test(each_slip_is_named_and_changes_nothing),
        cmocka_unit_test(wide_encodings_are_named),
        cmocka_unit_test(text_is_read_up_to_the_limit_and_no_further),
        cmocka_unit_test(seeds_of_any_size_survive),
        cmocka_unit_test(random_configs_survive_to_the_bit),
        WITH_DECIMAL_COMMA(random_configs_survive_to_the_bit),
        cmocka_unit_test(the_hosts_rounding_mode_changes_no_number),
        cmocka_unit_test(a_small_buffer_gets_the_start_and_the_whole_length),
        cmocka_unit_test(a_report_holds_the_universes_numbers_and_reads_as_its_config),
        WITH_DECIMAL_COMMA(a_report_holds_the_universes_numbers_and_reads_as_its_config),
        cmocka_unit_test_setup_teardown(random_configs_survive_to_the_bit, enter_pashto_locale,
                                        leave_comma_locale),
        cmocka_unit_test(null_is_auto_and_a_choice_may_be_its_position),
        cmocka_unit_test(a_report_during_a_background_step_is_that_of_its_end),
        cmocka_unit_test(what_a_hosts_hooks_allocate_they_free),
        cmocka_unit_test(threads_may_read_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
