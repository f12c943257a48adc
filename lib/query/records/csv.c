/* Any table as CSV, from its record's description. No name holds a comma or a quote. */
#include "core/memory.h"
#include "query/records/cartesian.h"
#include "query/records/digits.h"
#include "step/universe.h"

#include <float.h>
#include <inttypes.h>

/* Writing numbers is the whole cost, so each task writes a block of rows into its own text. */
enum { BLOCK_ROWS = 512, BLOCKS_PER_THREAD = 4 };
/* Room for a number, a value's name or a column's, with its separator. */
enum { CELL_BYTES = 2 * NUMBER_ROOM };

typedef struct csv_job {
    const bpt_record *record;
    const bpt_record *cartesian; /* NULL unless its columns are wanted. */
    bpt_scale scale;
    place_fields place;
    size_t count;
    size_t first; /* The row at which the blocks in hand begin. */
    uint32_t blocks;
    size_t block_bytes;

    char *rows, *text;
    size_t *lengths;
} csv_job;

static uint32_t columns_in(const bpt_field *field)
{
    if (!field->length) return 1;
    return field->names ? field->name_count : field->length;
}

static size_t line_bytes(const bpt_record *record)
{
    size_t columns = 0;
    for (uint32_t i = 0; record && i < record->field_count; i++)
        columns += columns_in(bpt_record_field(record, i));
    return columns * CELL_BYTES;
}

static char *write_name(char *out, const char *name)
{
    while (*name) *out++ = *name++;
    return out;
}

/* Each column ends in a comma. An array's items are FIELD_0, FIELD_1, ... or FIELD_NAME. */
static char *write_heading(char *out, const bpt_record *record)
{
    for (uint32_t i = 0; i < record->field_count; i++) {
        const bpt_field *field = bpt_record_field(record, i);
        for (uint32_t item = 0; item < columns_in(field); item++) {
            out = write_name(out, field->name);
            if (field->length) {
                *out++ = '_';
                out =
                    field->names ? write_name(out, field->names[item]) : write_unsigned(out, item);
            }
            *out++ = ',';
        }
    }
    return out;
}

static char *write_value(char *out, const bpt_field *field, const void *values, uint32_t item)
{
    switch (field->type) {
    case BPT_FIELD_F64: return write_real(out, ((const double *)values)[item], DBL_DECIMAL_DIG);
    case BPT_FIELD_F32: return write_real(out, ((const float *)values)[item], FLT_DECIMAL_DIG);
    case BPT_FIELD_U64: return write_unsigned(out, ((const uint64_t *)values)[item]);
    case BPT_FIELD_I64: return write_signed(out, ((const int64_t *)values)[item]);
    case BPT_FIELD_I32: return write_signed(out, ((const int32_t *)values)[item]);
    case BPT_FIELD_U8: return write_unsigned(out, ((const uint8_t *)values)[item]);
    default: break;
    }
    const uint32_t value = ((const uint32_t *)values)[item];
    const bool named = !field->length && value < field->name_count;
    return named ? write_name(out, field->names[value]) : write_unsigned(out, value);
}

static char *write_values(char *out, const bpt_record *record, const void *row)
{
    const bpt_field *fields = bpt_record_field(record, 0);
    for (const bpt_field *field = fields; field < fields + record->field_count; field++)
        for (uint32_t item = 0; item < columns_in(field); item++) {
            out = write_value(out, field, (const char *)row + field->offset, item);
            *out++ = ',';
        }
    return out;
}

static void write_block(void *context, uint32_t block, uint32_t worker)
{
    (void)worker;
    const csv_job *job = context;
    const size_t first = job->first + (size_t)block * BLOCK_ROWS;
    char *const begin = job->text + block * job->block_bytes, *out = begin;
    for (size_t i = first; i < first + BLOCK_ROWS && i < job->count; i++) {
        const char *row = job->rows + i * job->record->bytes;
        out = write_values(out, job->record, row);
        if (job->cartesian) {
            const bpt_cartesian at = cartesian_of(&job->scale, &job->place, row);
            out = write_values(out, job->cartesian, &at);
        }
        out[-1] = '\n';
    }
    job->lengths[block] = (size_t)(out - begin);
}

static bpt_status write_lines(csv_job *job, const workers *workers, bpt_text_sink *sink, void *user)
{
    for (; job->first < job->count; job->first += (size_t)job->blocks * BLOCK_ROWS) {
        workers_run(workers, job->blocks, write_block, job);
        for (uint32_t i = 0; i < job->blocks && job->lengths[i] > 0; i++)
            TRY(sink(user, job->text + i * job->block_bytes, job->lengths[i]));
    }
    return BPT_OK;
}

/* The heading comes first, so that a sink which fails has not waited for the table. */
static bpt_status write_table(csv_job *job, const bpt_universe *universe, const char *table,
                              bpt_text_sink *sink, void *user)
{
    char *end = write_heading(job->text, job->record);
    if (job->cartesian) end = write_heading(end, job->cartesian);
    end[-1] = '\n';
    TRY(sink(user, job->text, (size_t)(end - job->text)));

    const workers *workers = &universe->workers;
    void *rows;
    TRY(memory_allocate(&workers->host, (uint64_t)job->count * job->record->bytes, "a table as CSV",
                        &rows));
    job->rows = rows;
    /* Another thread may have submitted commands meanwhile, for which there is no room. */
    size_t count_now;
    bpt_status status =
        bpt_universe_table(universe, table, rows, job->count, job->record->bytes, &count_now);
    if (status == BPT_OK) status = write_lines(job, workers, sink, user);
    memory_release(&workers->host, rows);
    return status;
}

static void lay_out(void *owner, arena *arena)
{
    csv_job *job = owner;
    CARVE(arena, job->text, (uint64_t)job->blocks * job->block_bytes);
    CARVE(arena, job->lengths, job->blocks);
}

bpt_status bpt_universe_write_csv(const bpt_universe *universe, const char *table, uint32_t flags,
                                  bpt_text_sink *sink, void *user)
{
    REQUIRE_IDLE(universe);
    REQUIRE(sink);
    if (flags & ~(uint32_t)BPT_CSV_CARTESIAN)
        return FAIL(BPT_ERROR_ARGUMENT, "flags is %" PRIu32 ", which has no BPT_CSV_ value", flags);
    const bpt_table *found;
    TRY(bpt_table_find(table, &found));
    const workers *workers = &universe->workers;
    csv_job job = {.record = found->record,
                   .scale.size = sizeof job.scale,
                   .blocks = workers->host.threads * BLOCKS_PER_THREAD};
    if (flags & BPT_CSV_CARTESIAN) {
        TRY(bpt_universe_scale(universe, &job.scale));
        TRY(place_fields_of(job.record, job.record->bytes, &job.place));
        TRY(bpt_record_find("cartesian", &job.cartesian));
    }
    job.block_bytes = BLOCK_ROWS * (line_bytes(job.record) + line_bytes(job.cartesian));
    TRY(bpt_universe_table(universe, table, NULL, 0, 0, &job.count));

    void *block;
    TRY(arena_build(&workers->host, lay_out, &job, "a table as CSV", &block));
    const bpt_status status = write_table(&job, universe, table, sink, user);
    memory_release(&workers->host, block);
    return status;
}
