/* A damaged, newer or oversized snapshot is refused by name, cheaply, and changes nothing. */
#include "hazards/trial.h"

enum { PARAMETER_ROW = 48, PARAMETER_VALUE = 32 };

/* A universe that must outlast every refusal, and a snapshot of an earlier tick to spoil. */
typedef struct bench {
    purse purse;
    bpt_universe *universe;
    uint64_t digest;
    forgery sound, spoilt;
} bench;

static void start_afresh(bench *bench)
{
    bench->spoilt.size = bench->sound.size;
    memcpy(bench->spoilt.bytes, bench->sound.bytes, bench->sound.size);
}

static int set_up(void **state)
{
    bench *bench = *state = calloc(1, sizeof *bench);
    const bpt_host host = host_of_purse(&bench->purse, 1);
    bench->universe = steered_universe(TINY " bodies=201", &host);
    step_to(bench->universe, BIRTH + 30);
    bench->sound = snapshot_of(bench->universe);
    bench->spoilt = snapshot_of(bench->universe);
    step_to(bench->universe, BIRTH + 33);
    bench->digest = bpt_universe_digest(bench->universe);
    return 0;
}

static int tear_down(void **state)
{
    bench *bench = *state;
    bpt_universe_destroy(bench->universe);
    free(bench->sound.bytes);
    free(bench->spoilt.bytes);
    free(bench);
    return 0;
}

static bpt_status restore(bench *bench)
{
    return bpt_universe_restore(bench->universe, bench->spoilt.bytes, bench->spoilt.size);
}

static void assert_forgery_refused(bench *bench, const char *cause)
{
    const long allocations = bench->purse.calls;
    forge_checksums(bench->spoilt);
    assert_refused(restore(bench), BPT_ERROR_SNAPSHOT, cause);
    assert_int_equal(bench->purse.calls, allocations);
    assert_int_equal(bpt_universe_digest(bench->universe), bench->digest);
    start_afresh(bench);
}

static uint8_t *parameter_row(forgery snapshot, const char *name)
{
    uint8_t *row = forge_section(snapshot, "config.parameters").bytes;
    while (strcmp((const char *)row, name) != 0) row += PARAMETER_ROW;
    return row;
}

static void forge_parameter(forgery snapshot, const char *name, double value)
{
    memcpy(parameter_row(snapshot, name) + PARAMETER_VALUE, &value, sizeof value);
}

static void the_checksums_are_as_the_manual_gives_them(void **state)
{
    bench *bench = *state;
    bpt_universe *large = universe_with("model_level=6");
    const forgery written = snapshot_of(large), mended = snapshot_of(large);
    forged_section section;
    for (uint32_t index = 0; forge_section_at(mended, index, &section); index++)
        forge_put(section.entry + FORGE_ENTRY_CHECKSUM, 8, 1);
    forge_put(mended.bytes + FORGE_CHECKSUM, 8, 1);
    forge_checksums(mended);

    assert_true(written.size > 4 * 65536);
    assert_memory_equal(mended.bytes, written.bytes, written.size);
    assert_int_equal(forge_get(bench->sound.bytes + FORGE_BYTES, 8), bench->sound.size);
    free(written.bytes);
    free(mended.bytes);
    bpt_universe_destroy(large);
}

static void flip_and_see_it_refused(bench *bench, uint8_t *byte, const char *cause)
{
    const uint8_t bit = (uint8_t)(1U << (byte - bench->spoilt.bytes) % 7);
    *byte ^= bit;
    assert_refused(restore(bench), BPT_ERROR_SNAPSHOT, cause);
    *byte ^= bit;
}

static void a_flipped_bit_is_refused_wherever_it_is(void **state)
{
    bench *bench = *state;
    forged_section section;
    assert_true(forge_section_at(bench->spoilt, 0, &section));
    for (uint8_t *byte = bench->spoilt.bytes; byte < section.bytes; byte++)
        flip_and_see_it_refused(bench, byte, "snapshot");

    /* Through each section to its last byte, and into its padding. */
    for (uint32_t index = 0; forge_section_at(bench->spoilt, index, &section); index++) {
        const char *name = (const char *)section.entry;
        for (size_t at = 0; at < section.size; at += 1 + section.size / 5)
            flip_and_see_it_refused(bench, section.bytes + at, name);
        for (size_t at = section.size - 1; section.size > 0 && at % 8 != 0; at++)
            flip_and_see_it_refused(bench, section.bytes + at, name);
    }
    assert_int_equal(bpt_universe_digest(bench->universe), bench->digest);
}

static void every_truncation_is_refused_without_reading_past_it(void **state)
{
    bench *bench = *state;
    for (size_t size = 1; size < bench->sound.size; size += 1 + size / 50) {
        void *cut = memcpy(malloc(size), bench->sound.bytes, size);
        assert_refused(bpt_universe_restore(bench->universe, cut, size), BPT_ERROR_SNAPSHOT,
                       "truncated");
        free(cut);
    }
}

static void a_newer_format_or_physics_is_refused_by_name(void **state)
{
    bench *bench = *state;
    forge_put(bench->spoilt.bytes + FORGE_FORMAT, 4, BPT_SNAPSHOT_VERSION + 1);
    assert_forgery_refused(bench, "newer");
    forge_put(bench->spoilt.bytes + FORGE_PHYSICS, 4, BPT_PHYSICS_VERSION + 1);
    assert_forgery_refused(bench, "physics version");
}

static void an_older_physics_continues_and_says_so_ever_after(void **state)
{
    bench *bench = *state;
    assert_int_equal(bpt_universe_oldest_physics(bench->universe), BPT_PHYSICS_VERSION);
    forge_put(bench->spoilt.bytes + FORGE_PHYSICS, 4, BPT_PHYSICS_VERSION - 1);
    forge_put(bench->spoilt.bytes + FORGE_OLDEST_PHYSICS, 4, BPT_PHYSICS_VERSION - 1);
    forge_checksums(bench->spoilt);
    assert_ok(restore(bench));
    step_to(bench->universe, BIRTH + 33);

    const forgery again = snapshot_of(bench->universe);
    bpt_snapshot_info info = {.size = sizeof info};
    assert_ok(bpt_snapshot_inspect(again.bytes, again.size, NULL, &info, NULL));
    assert_int_equal(info.physics, BPT_PHYSICS_VERSION - 1);
    assert_int_equal(bpt_universe_oldest_physics(bench->universe), BPT_PHYSICS_VERSION - 1);
    free(again.bytes);
}

static void a_parameter_that_an_older_release_lacked_takes_its_default(void **state)
{
    bench *bench = *state;
    const forged_section config = forge_section(bench->spoilt, "config.parameters");
    memcpy(parameter_row(bench->spoilt, "cooling_rate"), config.bytes + config.size - PARAMETER_ROW,
           PARAMETER_ROW);
    forge_resize(&bench->spoilt, config, config.size - PARAMETER_ROW);
    forge_checksums(bench->spoilt);

    assert_ok(restore(bench));
    step_to(bench->universe, BIRTH + 33);
    assert_int_equal(bpt_universe_digest(bench->universe), bench->digest);
}

static void a_bad_config_is_refused_by_its_parameter(void **state)
{
    bench *bench = *state;
    forge_parameter(bench->spoilt, "hole", NAN);
    assert_forgery_refused(bench, "hole");
    forge_parameter(bench->spoilt, "span", 3);
    assert_forgery_refused(bench, "span");
    forge_parameter(bench->spoilt, "level", -1);
    assert_forgery_refused(bench, "level");
    memcpy(parameter_row(bench->spoilt, "full"), "span", 4);
    assert_forgery_refused(bench, "span");
    memcpy(parameter_row(bench->spoilt, "full"), parameter_row(bench->spoilt, "span"),
           PARAMETER_ROW);
    assert_forgery_refused(bench, "twice");
    memset(parameter_row(bench->spoilt, "full"), 'x', PARAMETER_ROW);
    assert_forgery_refused(bench, "name");
}

static void a_misnamed_or_resized_section_is_refused_by_its_name(void **state)
{
    bench *bench = *state;
    forged_section section;
    for (uint32_t index = 0; forge_section_at(bench->sound, index, &section); index++) {
        const char *name = (const char *)section.entry;
        forge_section(bench->spoilt, name).entry[0] = 'X';
        assert_forgery_refused(bench, name + 1);
        forge_resize(&bench->spoilt, forge_section(bench->spoilt, name), section.size + 8);
        assert_forgery_refused(bench, name);
    }
}

static void a_small_snapshot_that_claims_a_huge_universe_takes_no_memory(void **state)
{
    bench *bench = *state;
    forge_parameter(bench->spoilt, "model_level", 6);
    forge_parameter(bench->spoilt, "span", 16);
    forge_parameter(bench->spoilt, "bodies", BPT_MAX_BODIES);
    assert_forgery_refused(bench, "are due");

    memset(forge_section(bench->spoilt, "matter.bodies.count").bytes, 0x7f, 12);
    assert_forgery_refused(bench, "are due");
    memset(forge_section(bench->spoilt, "commands.count").bytes, 0xff, 4);
    assert_forgery_refused(bench, "are due");
    forge_put(bench->spoilt.bytes + FORGE_BYTES, 8, BPT_MAX_SNAPSHOT_BYTES + 1);
    assert_forgery_refused(bench, "limit");
    forge_put(bench->spoilt.bytes + FORGE_HEADER_SIZE + FORGE_ENTRY_BYTES, 8, UINT64_MAX - 2);
    assert_forgery_refused(bench, "past its end");
    forge_put(bench->spoilt.bytes + FORGE_SECTIONS, 4, UINT32_MAX);
    assert_forgery_refused(bench, "header");
}

static void commands_that_no_host_could_have_submitted_are_refused(void **state)
{
    bench *bench = *state;
    bpt_command *log = (bpt_command *)(void *)forge_section(bench->spoilt, "commands.log").bytes;
    log[3].kind = BPT_COMMAND_KIND_COUNT;
    assert_forgery_refused(bench, "command 3");
    log[4].ring = INFINITY;
    assert_forgery_refused(bench, "command 4");
    log[0].tick = log[5].tick + 1;
    assert_forgery_refused(bench, "command 1");
}

#define ON_THE_BENCH(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_THE_BENCH(the_checksums_are_as_the_manual_gives_them),
        ON_THE_BENCH(a_flipped_bit_is_refused_wherever_it_is),
        ON_THE_BENCH(every_truncation_is_refused_without_reading_past_it),
        ON_THE_BENCH(a_newer_format_or_physics_is_refused_by_name),
        ON_THE_BENCH(an_older_physics_continues_and_says_so_ever_after),
        ON_THE_BENCH(a_parameter_that_an_older_release_lacked_takes_its_default),
        ON_THE_BENCH(a_bad_config_is_refused_by_its_parameter),
        ON_THE_BENCH(a_misnamed_or_resized_section_is_refused_by_its_name),
        ON_THE_BENCH(a_small_snapshot_that_claims_a_huge_universe_takes_no_memory),
        ON_THE_BENCH(commands_that_no_host_could_have_submitted_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
