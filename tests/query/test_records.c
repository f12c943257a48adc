/* Records and tables by name, Cartesian places, and CSV. */
#include "query/records/digits.h"
#include "support/testing.h"
#include "support/universes.h"

#include <bpt/bpt.h>
#include <stdio.h>

static const double TURN = 6.283185307179586;

static void fields_have_the_compilers_places_and_tell_drawn_from_true(void **state)
{
    (void)state;
    const bpt_record *record;
    const bpt_field *field;
    assert_ok(bpt_record_find(" Stats", &record));
    assert_int_equal(record->bytes, sizeof(bpt_stats));
    assert_ok(bpt_record_find_field(record, "kinds", &field));
    assert_int_equal(field->offset, offsetof(bpt_stats, kinds));
    assert_true(field->type == BPT_FIELD_U64 && field->length == BPT_KIND_COUNT);
    assert_string_equal(field->names[BPT_KIND_GIANT], "giant");
    assert_string_equal(field->unit, "drawn stars");
    assert_ok(bpt_record_find_field(record, "true_stars_born", &field));
    assert_string_equal(field->unit, "true stars");
    assert_null(bpt_record_field(record, record->field_count));
    assert_refused(bpt_record_find_field(record, "size", &field), BPT_ERROR_ARGUMENT,
                   "tick, epoch");
    assert_refused(bpt_record_find("planet", &record), BPT_ERROR_ARGUMENT, "\"planet\"");
}

static void a_table_by_name_is_what_its_own_call_gives(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_SPACETIME, "model_level=3");
    size_t count, by_name;
    bpt_body *bodies = bodies_of(universe, &count), *rows = calloc(count, sizeof *rows);
    assert_ok(bpt_universe_table(universe, "bodies", rows, count, sizeof *rows, &by_name));
    assert_int_equal(by_name, count);
    assert_memory_equal(rows, bodies, count * sizeof *rows);
    assert_ok(bpt_universe_table(universe, "stars", NULL, 0, 0, &by_name));
    assert_int_equal(by_name, bpt_universe_lots(universe, NULL, 0));
    assert_refused(bpt_universe_table(universe, "moons", NULL, 0, 0, &count), BPT_ERROR_ARGUMENT,
                   "bodies, lots");
    assert_refused(bpt_universe_table(universe, "bodies", rows, 1, 0, &count), BPT_ERROR_ARGUMENT,
                   "record size");
    free(rows);
    free(bodies);
    bpt_universe_destroy(universe);
}

static bpt_cartesian place_of(const bpt_universe *universe, bpt_body body)
{
    bpt_cartesian at;
    assert_ok(bpt_universe_cartesian(universe, "body", &body, 1, sizeof body, &at));
    return at;
}

static void cartesian_places_lie_on_the_skin_and_move_at_their_velocity(void **state)
{
    (void)state;
    for (int flat = 0; flat < 2; flat++) {
        bpt_universe *universe = universe_with(flat ? "model_level=3 skin=flat" : "model_level=3");
        const bpt_scale scale = scale_of(universe);
        for (int i = 1; i < 50; i++) {
            bpt_body body = {.ring = i / 50.0, .tube = i * 7 % 50 / 50.0, .v_ring = 3, .v_tube = 4};
            const bpt_cartesian at = place_of(universe, body);
            const double axis = scale.ring_radius + scale.tube_radius * cos(TURN * body.tube);
            if (flat)
                assert_near(at.x, (body.ring - 0.5) * scale.side, 1e-6);
            else
                assert_near(hypot(hypot(at.x, at.z) - scale.ring_radius, at.y), scale.tube_radius,
                            1e-9);

            const double flips = 1e-7;
            body.ring += flips * body.v_ring / (flat ? scale.side : TURN * axis);
            body.tube += flips * body.v_tube / (flat ? scale.side : TURN * scale.tube_radius);
            const bpt_cartesian later = place_of(universe, body);
            assert_near((later.x - at.x) / flips, at.v_x, 1e-4);
            assert_near((later.y - at.y) / flips, at.v_y, 1e-4);
            assert_near((later.z - at.z) / flips, at.v_z, 1e-4);
        }
        bpt_cartesian at;
        const bpt_body lost = {.tube = NAN};
        assert_refused(bpt_universe_cartesian(universe, "body", &lost, 1, sizeof lost, &at),
                       BPT_ERROR_ARGUMENT, "row 0: tube");
        assert_refused(bpt_universe_cartesian(universe, "lot", &lost, 1, sizeof lost, &at),
                       BPT_ERROR_ARGUMENT, "no ring and tube");
        bpt_universe_destroy(universe);
    }
}

static void assert_written(double value, int precision)
{
    char text[NUMBER_ROOM + 1], expected[NUMBER_ROOM];
    *write_real(text, value, precision) = '\0';
    (void)snprintf(expected, sizeof expected, "%.*g", precision, value);
    if (fabs(value) > 1e-10 && fabs(value) < 1e7) assert_string_equal(text, expected);
    if (precision == 17) assert_true(strtod(text, NULL) == value);
    if (precision == 9) assert_true(strtof(text, NULL) == (float)value);
}

static void numbers_are_rounded_as_printf_rounds_them(void **state)
{
    (void)state;
    uint64_t bits = 1;
    for (int i = 0; i < 100000; i++) {
        bits = bits * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
        /* Short mantissas give the exact ties. */
        const double value = ldexp((double)((int64_t)bits >> (11 + i % 50)), i % 191 - 140);
        assert_written(value, 17);
        assert_written((float)value, 9);
        char text[NUMBER_ROOM + 1];
        *write_signed(text, (int64_t)bits >> i % 64) = '\0';
        assert_true(strtoll(text, NULL, 10) == (int64_t)bits >> i % 64);
    }
    for (int power = -320; power <= 308; power++)
        for (int side = 0; side < 3; side++) {
            const double ten = pow(10, power), value = nextafter(ten, ten * side);
            assert_written(value, 17);
            if (abs(power) < 38) assert_written(nextafterf((float)ten, (float)(ten * side)), 9);
        }
    assert_written(INFINITY, 17);
}

typedef struct gathered {
    char *text;
    size_t length, limit;
} gathered;

static bpt_status gather(void *user, const char *text, size_t length)
{
    gathered *all = user;
    if (all->limit && all->length + length > all->limit) return BPT_ERROR_FILE;
    char *longer = realloc(all->text, all->length + length + 1);
    if (!longer) return BPT_ERROR_MEMORY;
    memcpy(longer + all->length, text, length);
    all->text = longer;
    all->text[all->length += length] = '\0';
    return BPT_OK;
}

/* Returns the text after the cell. */
static char *assert_cell(char *text, const bpt_field *field, const char *row)
{
    const void *value = row + field->offset;
    char *end = text + strcspn(text, ",\n");
    *end = '\0';
    if (field->names)
        assert_string_equal(text, field->names[*(const uint32_t *)value]);
    else if (field->type == BPT_FIELD_F64)
        assert_true(strtod(text, NULL) == *(const double *)value);
    else if (field->type == BPT_FIELD_F32)
        assert_true(strtof(text, NULL) == *(const float *)value);
    else if (field->type == BPT_FIELD_U64)
        assert_true(strtoull(text, NULL, 10) == *(const uint64_t *)value);
    else
        assert_true(field->type == BPT_FIELD_U32 &&
                    strtoull(text, NULL, 10) == *(const uint32_t *)value);
    return end + 1;
}

static void every_table_reads_back_from_csv_to_the_bit(void **state)
{
    (void)state;
    bpt_host host = bpt_host_default();
    host.threads = 3;
    bpt_universe *universe = universe_on(&host, "model_level=4");
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_FINAL_WELL));
    for (uint32_t t = 0; bpt_table_at(t); t++) {
        const bpt_table *table = bpt_table_at(t);
        const bpt_record *record = table->record;
        size_t count;
        assert_ok(bpt_universe_table(universe, table->name, NULL, 0, 0, &count));
        char *rows = calloc(count + 1, record->bytes);
        assert_ok(bpt_universe_table(universe, table->name, rows, count, record->bytes, &count));
        gathered csv = {0};
        assert_ok(bpt_universe_write_csv(universe, table->name, 0, gather, &csv));
        assert_ptr_equal(strstr(csv.text, bpt_record_field(record, 0)->name), csv.text);
        char *at = strchr(csv.text, '\n') + 1;
        for (size_t row = 0; row < count; row++)
            for (uint32_t i = 0; i < record->field_count; i++)
                at = assert_cell(at, bpt_record_field(record, i), rows + row * record->bytes);
        assert_ptr_equal(at, csv.text + csv.length);
        free(csv.text);
        free(rows);
    }

    gathered cut = {.limit = 1000};
    assert_int_equal(bpt_universe_write_csv(universe, "bodies", BPT_CSV_CARTESIAN, gather, &cut),
                     BPT_ERROR_FILE);
    assert_non_null(strstr(cut.text, ",x,y,z,v_x,v_y,v_z\n"));
    assert_refused(bpt_universe_write_csv(universe, "lots", BPT_CSV_CARTESIAN, gather, &cut),
                   BPT_ERROR_ARGUMENT, "no ring and tube");
    free(cut.text);
    bpt_universe_destroy(universe);
}

static void submit_a_push(bpt_universe *universe)
{
    const bpt_command push = {
        .tick = bpt_universe_milestone_tick(universe, BPT_MILESTONE_PHYSICAL_NOVA),
        .kind = BPT_COMMAND_PUSH};
    assert_ok(bpt_universe_submit(universe, &push, 1));
}

/* Stands in for a thread that submits between the counting of a table and its reading. */
static void *allocate_and_submit(void *user, size_t bytes)
{
    bpt_universe **waiting = user, *universe = *waiting;
    *waiting = NULL;
    if (universe) submit_a_push(universe);
    return malloc(bytes);
}

static void release_block(void *user, void *block)
{
    (void)user;
    free(block);
}

static void csv_writes_no_more_commands_than_it_counted(void **state)
{
    (void)state;
    bpt_universe *waiting = NULL;
    bpt_host host = bpt_host_default();
    host.user = (void *)&waiting;
    host.allocate = allocate_and_submit;
    host.release = release_block;
    bpt_universe *universe = universe_on(&host, "model_level=3");
    submit_a_push(universe);

    gathered csv = {0};
    waiting = universe;
    assert_ok(bpt_universe_write_csv(universe, "commands", 0, gather, &csv));
    size_t lines = 0;
    for (size_t at = 0; at < csv.length; at++) lines += csv.text[at] == '\n';
    assert_int_equal(bpt_universe_commands(universe, NULL, 0), 2);
    assert_int_equal(lines, 2); /* The heading, and the one that was counted. */
    free(csv.text);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_have_the_compilers_places_and_tell_drawn_from_true),
        cmocka_unit_test(a_table_by_name_is_what_its_own_call_gives),
        cmocka_unit_test(cartesian_places_lie_on_the_skin_and_move_at_their_velocity),
        cmocka_unit_test(numbers_are_rounded_as_printf_rounds_them),
        cmocka_unit_test(every_table_reads_back_from_csv_to_the_bit),
        cmocka_unit_test(csv_writes_no_more_commands_than_it_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
