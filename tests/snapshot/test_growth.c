/* Fields, parts and parameters can come and go without a new format. */
#include "hazards/trial.h"
#include "snapshot/reader.h"

#include <stdio.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* A row of a table of fields, and a parameter, as docs/snapshots.md gives them. */
typedef struct field_row {
    char name[32];
    uint32_t type, offset, count, stride;
    double fallback;
} field_row;

typedef struct parameter_row {
    char name[32];
    uint64_t bits, at_default;
} parameter_row;

enum { U64_TYPE = 3, LIVED = 30, MOST_ROWS = 256 };
static const size_t TYPE_BYTES[] = {1, 2, 4, 8, 1, 2, 4, 8, 4, 8};

typedef struct sample {
    bpt_universe *universe;
    uint64_t digest;
    forgery snapshot; /* With room to grow tenfold. */
} sample;

static sample sample_at(uint32_t tick)
{
    sample made = {steered_universe(TINY " bodies=200", NULL), 0, {0}};
    step_to(made.universe, tick);
    made.digest = bpt_universe_digest(made.universe);
    made.snapshot = snapshot_of(made.universe);
    made.snapshot.bytes = realloc(made.snapshot.bytes, 10 * made.snapshot.size);
    return made;
}

static void discard(sample *sample)
{
    free(sample->snapshot.bytes);
    bpt_universe_destroy(sample->universe);
}

static bpt_status restore(sample *sample)
{
    forge_checksums(sample->snapshot);
    return bpt_universe_restore(sample->universe, sample->snapshot.bytes, sample->snapshot.size);
}

static field_row *field_named(forgery snapshot, const char *table, const char *name)
{
    field_row *row = (void *)forge_section(snapshot, table).bytes;
    while (strcmp(row->name, name) != 0) row++;
    return row;
}

static void check_part(state_walk *walk, const char *name, state_layout layout, void *first,
                       uint64_t count)
{
    (void)walk, (void)first, (void)count;
    uint8_t *uses = calloc(layout.bytes, 1);
    for (const state_field *field = layout.fields; field < layout.fields + layout.field_count;
         field++) {
        assert_true(memchr(field->name, 0, sizeof field->name));
        for (const state_field *earlier = layout.fields; earlier < field; earlier++)
            assert_string_not_equal(earlier->name, field->name);
        for (size_t item = 0; item < field->count; item++)
            for (size_t byte = 0; byte < TYPE_BYTES[field->type]; byte++)
                uses[field->offset + item * field->stride + byte]++;
    }
    for (uint32_t byte = 0; byte < layout.bytes; byte++)
        if (uses[byte] != 1) fail_msg("byte %u of %s is in %d fields", byte, name, uses[byte]);
    free(uses);
}

static void the_fields_of_every_record_cover_each_byte_once(void **state)
{
    (void)state;
    bpt_universe *universe = universe_with(TINY);
    bpt_module module;
    for (uint32_t tick = BIRTH - 1; tick <= BIRTH; tick++) {
        step_to(universe, tick);
        parts_walk(universe, &universe->commands, &(state_walk){check_part, check_part}, &module);
    }
    bpt_universe_destroy(universe);
}

/* The history as a later release might have it: reordered, widened, with fields added and gone. */
typedef struct later_row {
    double quasar_share;
    struct {
        uint32_t id;
        float mass;
    } heaviest[2];
    uint64_t bodies;
    float scale_factor;
    uint32_t stars_born;
} later_row;

static void a_release_that_adds_fields_and_parts_reads_todays_snapshot(void **state)
{
    (void)state;
    static const state_field FIELDS[] = {
        FIELD_OR(later_row, quasar_share, 0.25),
        FIELD_OF_EACH_OR(later_row, heaviest, id, BPT_NO_ID),
        FIELD_OF_EACH(later_row, heaviest, mass),
        FIELD(later_row, bodies),
        FIELD(later_row, scale_factor),
        FIELD(later_row, stars_born),
    };
    sample today = sample_at(BIRTH + LIVED);
    bpt_history_row expected[LIVED];
    assert_int_equal(bpt_universe_history(today.universe, expected, LIVED), LIVED);

    snapshot_reader reader;
    later_row *rows = NULL, *new_part = NULL;
    assert_ok(
        reader_open(&reader, today.snapshot.bytes, today.snapshot.size, &today.universe->workers));
    reader.module = BPT_MODULE_STEP;
    STATE_RECORDS(&reader.walk, "history", rows, LIVED, FIELDS);
    STATE_RECORDS(&reader.walk, "omens", new_part, 3, FIELDS);
    assert_ok(reader.status);

    for (int i = 0; i < LIVED; i++) {
        assert_int_equal(rows[i].bodies, expected[i].bodies);
        assert_int_equal(rows[i].stars_born, expected[i].stars_born);
        assert_true(rows[i].scale_factor == (float)expected[i].scale_factor);
        assert_true(rows[i].quasar_share == 0.25 && rows[i].heaviest[1].id == BPT_NO_ID);
    }
    assert_true(new_part[2].quasar_share == 0.25 && new_part[2].bodies == 0);
    assert_true(reader_lacks(&reader, "step.omens", NULL));
    assert_true(reader_lacks(&reader, "step.history", "quasar_share"));
    assert_false(reader_lacks(&reader, "step.history", "bodies"));
    reader_close(&reader);
    discard(&today);
}

/* Packs a part's fields in the opposite order, behind one more that this release has never had. */
static void rearrange(forgery *snapshot, uint32_t part)
{
    forged_section table, records;
    field_row old[MOST_ROWS], rows[MOST_ROWS] = {{"gone", U64_TYPE, 0, 1, 0, 0}};
    forge_section_at(*snapshot, 2 * part, &table);
    const size_t fields = table.size / sizeof *old;
    memcpy(old, table.bytes, table.size);
    uint32_t bytes = 8;
    for (size_t i = 1; i <= fields; i++) {
        rows[i] = old[fields - i];
        rows[i].offset = bytes;
        rows[i].stride = (uint32_t)TYPE_BYTES[rows[i].type];
        bytes += rows[i].count * rows[i].stride;
    }
    forge_resize(snapshot, table, table.size + sizeof *rows);
    memcpy(table.bytes, rows, table.size + sizeof *rows);

    forge_section_at(*snapshot, 2 * part + 1, &records);
    const size_t count = bytes > 8 ? records.size / (bytes - 8) : 0;
    uint8_t *was = memcpy(malloc(records.size + 1), records.bytes, records.size);
    forge_resize(snapshot, records, count * bytes);
    memset(records.bytes, 0xee, count * bytes);
    for (size_t record = 0; record < count; record++)
        for (size_t i = 1; i <= fields; i++)
            for (size_t item = 0; item < rows[i].count; item++)
                memcpy(records.bytes + record * bytes + rows[i].offset + item * rows[i].stride,
                       was + record * (bytes - 8) + old[fields - i].offset +
                           item * old[fields - i].stride,
                       rows[i].stride);
    free(was);
}

static void a_snapshot_with_every_record_rearranged_gives_the_same_universe(void **state)
{
    (void)state;
    static const uint32_t TICKS[] = {BIRTH - 9, BIRTH + LIVED, BIRTH + 110};
    for (size_t i = 0; i < COUNT_OF(TICKS); i++) {
        sample other = sample_at(TICKS[i]);
        const uint64_t sections = forge_get(other.snapshot.bytes + FORGE_SECTIONS, 4);
        for (uint32_t part = 0; part < sections / 2; part++) rearrange(&other.snapshot, part);
        step_to(other.universe, TICKS[i] + 3);
        assert_ok(restore(&other));
        assert_int_equal(bpt_universe_digest(other.universe), other.digest);
        discard(&other);
    }
}

static void a_field_that_an_older_release_lacked_takes_its_default(void **state)
{
    (void)state;
    sample older = sample_at(BIRTH + LIVED);
    bpt_history_row before[LIVED], after[LIVED];
    bpt_universe_history(older.universe, before, LIVED);
    field_named(older.snapshot, "step.history/fields", "bodies")->name[0] = 'x';
    assert_ok(restore(&older));
    bpt_universe_history(older.universe, after, LIVED);
    for (int i = 0; i < LIVED; i++) {
        assert_true(before[i].bodies > 0);
        before[i].bodies = 0;
    }
    assert_memory_equal(after, before, sizeof after);
    discard(&older);
}

static void a_table_that_describes_no_record_is_refused(void **state)
{
    (void)state;
    sample bad = sample_at(BIRTH + 2);
    field_row *row = field_named(bad.snapshot, "step.history/fields", "bodies");
    const field_row sound = *row;
    const field_row LIES[] = {
        {"bodies", 10, 0, 1, 0, 0},         {"bodies", 2, 1000, 1, 0, 0},
        {"bodies", 2, 0, 0, 0, 0},          {"bodies", 2, 0, 2, UINT32_MAX, 0},
        {"bodies", 2, 0, UINT32_MAX, 0, 0}, {"", 2, 0, 1, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(LIES); i++) {
        *row = LIES[i];
        assert_refused(restore(&bad), BPT_ERROR_SNAPSHOT, "step.history/fields");
    }
    *row = sound;
    assert_ok(restore(&bad));
    discard(&bad);
}

static void a_missing_part_cannot_make_a_small_snapshot_take_much_memory(void **state)
{
    (void)state;
    sample bad = sample_at(BIRTH + 2);
    forge_section(bad.snapshot, "commands.log/fields").entry[0] = 'x';
    forge_section(bad.snapshot, "commands.log").entry[0] = 'x';
    forge_put(forge_section(bad.snapshot, "commands.count").bytes, 4, BPT_MAX_COMMANDS);
    assert_refused(restore(&bad), BPT_ERROR_SNAPSHOT, "lacks");
    discard(&bad);
}

/* So however many parameters are added, this digest stays. */
static void parameters_at_their_defaults_count_for_nothing_in_the_digest(void **state)
{
    (void)state;
    const uint64_t nothing = 0;
    const parameter_row level = {"model_level", UINT64_C(0x4008000000000000), 0};
    const uint64_t sum = XXH3_64bits(&level, offsetof(parameter_row, at_default));
    bpt_universe *plain = universe_with("seed=1 span=1 life=128");
    bpt_universe *small = universe_with("model_level=3 bodies=1024");
    assert_int_equal(bpt_universe_module_digest(plain, BPT_MODULE_CONFIG),
                     XXH3_64bits(&nothing, sizeof nothing));
    assert_int_equal(bpt_universe_module_digest(small, BPT_MODULE_CONFIG),
                     XXH3_64bits(&sum, sizeof sum));
    bpt_universe_destroy(plain);
    bpt_universe_destroy(small);
}

static void an_unknown_parameter_is_ignored_unless_a_newer_release_set_it(void **state)
{
    (void)state;
    sample other = sample_at(BIRTH + 2);
    const forged_section config = forge_section(other.snapshot, "config.parameters");
    parameter_row *unknown = (void *)(config.bytes + config.size);
    forge_resize(&other.snapshot, config, config.size + sizeof *unknown);

    *unknown = (parameter_row){"ether_drag", 7, .at_default = 1};
    assert_ok(restore(&other));
    unknown->at_default = 0;
    assert_refused(restore(&other), BPT_ERROR_SNAPSHOT, "ether_drag, which is newer");
    forge_put(other.snapshot.bytes + FORGE_PHYSICS, 4, BPT_PHYSICS_VERSION - 1);
    forge_put(other.snapshot.bytes + FORGE_OLDEST_PHYSICS, 4, BPT_PHYSICS_VERSION - 1);
    assert_ok(restore(&other));
    assert_int_equal(bpt_universe_digest(other.universe), other.digest);
    discard(&other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fields_of_every_record_cover_each_byte_once),
        cmocka_unit_test(a_release_that_adds_fields_and_parts_reads_todays_snapshot),
        cmocka_unit_test(a_snapshot_with_every_record_rearranged_gives_the_same_universe),
        cmocka_unit_test(a_field_that_an_older_release_lacked_takes_its_default),
        cmocka_unit_test(a_table_that_describes_no_record_is_refused),
        cmocka_unit_test(a_missing_part_cannot_make_a_small_snapshot_take_much_memory),
        cmocka_unit_test(parameters_at_their_defaults_count_for_nothing_in_the_digest),
        cmocka_unit_test(an_unknown_parameter_is_ignored_unless_a_newer_release_set_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
