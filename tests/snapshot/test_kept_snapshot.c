/* Every release opens the kept snapshots of every format whole: it reads from each what its writer
 * did, and runs it to the end. main.c writes them. */
#include "hazards/trial.h"
#include "snapshot/readings.h"

enum { PATH_SIZE = 128, NAME_SIZE = 64, TICKS_BETWEEN_LOOKS = 23 };

/* Velocities are worked out in floats from the stored momenta and potential. */
static const double TOLERANCE = 1e-6;

static void assert_same_readings(const char *path, const bpt_universe *universe)
{
    FILE *kept = fopen(path, "r"), *now = tmpfile();
    assert_true(kept && now);
    readings_write(now, universe);
    assert_int_equal(fseek(now, 0, SEEK_SET), 0);

    char name[NAME_SIZE], value[NAME_SIZE], name_now[NAME_SIZE], value_now[NAME_SIZE];
    int lines = 0;
    for (; fscanf(kept, "%63s %63s", name, value) == 2; lines++) {
        assert_int_equal(fscanf(now, "%63s %63s", name_now, value_now), 2);
        const double expected = strtod(value, NULL), found = strtod(value_now, NULL);
        const double scale = strstr(name, ".v_") ? fmax(fabs(expected), 1) : fabs(expected);
        if (strcmp(name, name_now) != 0 || !(fabs(found - expected) <= TOLERANCE * scale))
            fail_msg("%s: %s was %s, and now %s is %s", path, name, value, name_now, value_now);
    }
    assert_true(lines > 60 && fscanf(now, "%63s", name_now) == EOF);
    assert_true(fclose(kept) == 0 && fclose(now) == 0);
}

/* Saving it again loses nothing either: the copy goes the same way. */
static void live_to_the_end(bpt_universe *universe)
{
    const forgery again = snapshot_of(universe);
    bpt_universe *copy;
    assert_ok(bpt_universe_from_snapshot(again.bytes, again.size, NULL, &copy));
    free(again.bytes);
    for (uint32_t tick = bpt_universe_tick(universe); tick < last_tick(universe);
         tick += TICKS_BETWEEN_LOOKS) {
        step_to(universe, tick);
        step_to(copy, tick);
        assert_true(tick < BIRTH || fabs(ledger_gap(universe)) <= 1e-6);
        assert_int_equal(looks_of(universe, NULL), looks_of(copy, NULL));
    }
    assert_int_equal(finish(universe), finish(copy));
}

static void open_each_of(int format)
{
    static const char *const SKINS[] = {"torus", "flat"};
    const bpt_host host = host_of_threads(1);
    char path[PATH_SIZE];
    for (size_t skin = 0; skin < COUNT_OF(SKINS); skin++) {
        for (bpt_epoch epoch = 0; epoch < BPT_EPOCH_COUNT; epoch++) {
            const int stem = snprintf(path, sizeof path, "tests/snapshot/format-%d/%s-%s.bpt",
                                      format, SKINS[skin], bpt_epoch_name(epoch)) -
                             3;
            bpt_universe *universe;
            assert_ok(bpt_universe_load(path, &host, &universe));
            assert_int_equal(bpt_universe_epoch(universe), epoch);
            memcpy(path + stem, "txt", sizeof "txt");
            assert_same_readings(path, universe);
            live_to_the_end(universe);
        }
    }
}

static void format_1_opens_whole_at_every_epoch_on_both_skins(void **state)
{
    (void)state;
    open_each_of(1);
}

static void format_2_opens_whole_at_every_epoch_on_both_skins(void **state)
{
    (void)state;
    open_each_of(2);
}

static void an_old_snapshot_is_inspected_restored_and_marked_as_old(void **state)
{
    (void)state;
    static uint8_t bytes[1 << 18];
    FILE *file = fopen("tests/snapshot/format-1/odd-seed.bpt", "rb");
    assert_non_null(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    assert_int_equal(fclose(file), 0);

    bpt_snapshot_info info = {.size = sizeof info};
    bpt_universe *universe = universe_with(TINY);
    char seed[BPT_VALUE_TEXT_SIZE];
    assert_ok(bpt_snapshot_inspect(bytes, size, NULL, &info, NULL));
    assert_ok(bpt_universe_restore(universe, bytes, size));
    assert_ok(bpt_config_get(bpt_universe_config(universe), "seed", seed));

    assert_string_equal(seed, "9007199254740993");
    assert_true(info.format == 1 && info.physics == 1 && info.tick == BIRTH + 30);
    assert_int_equal(info.digest, bpt_universe_digest(universe));
    assert_int_equal(bpt_universe_oldest_physics(universe), 1);
    live_to_the_end(universe);
}

static void a_migration_that_runs_out_of_memory_changes_nothing(void **state)
{
    (void)state;
    static uint8_t bytes[1 << 18];
    FILE *file = fopen("tests/snapshot/format-1/torus-expanding.bpt", "rb");
    assert_non_null(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    assert_int_equal(fclose(file), 0);

    purse purse = {0};
    const bpt_host host = host_of_purse(&purse, 1);
    bpt_universe *universe = universe_on(&host, TINY);
    const uint64_t digest = bpt_universe_digest(universe);
    const long blocks = purse.blocks;
    long refused = 0;
    for (;;) {
        purse.refused_call = purse.calls + ++refused;
        const bpt_status status = bpt_universe_restore(universe, bytes, size);
        if (status == BPT_OK) break;
        assert_int_equal(status, BPT_ERROR_MEMORY);
        assert_true(purse.blocks == blocks && bpt_universe_digest(universe) == digest);
    }
    assert_true(refused > 5);
    bpt_universe_destroy(universe);
    assert_int_equal(purse.blocks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(format_1_opens_whole_at_every_epoch_on_both_skins),
        cmocka_unit_test(format_2_opens_whole_at_every_epoch_on_both_skins),
        cmocka_unit_test(an_old_snapshot_is_inspected_restored_and_marked_as_old),
        cmocka_unit_test(a_migration_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
