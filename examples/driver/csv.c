/* A universe's tables as CSV. */
#include "csv.h"

#include "fail.h"
#include "jobs.h"
#include "output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Printing numbers is the whole cost, so threads each print a block of rows at a time. */
enum { BLOCK_ROWS = 2048, CELL_BYTES = 32 };

typedef enum cell_type { U32, U64, F32, F64, STAR_KIND, GALAXY_LABEL } cell_type;

typedef struct column {
    const char *name;
    size_t offset;
    cell_type type;
} column;

/* clang-format off */
#define TYPE_OF(value) _Generic(value, uint32_t: U32, uint64_t: U64, float: F32, double: F64)
#define NAMED(record, field, type) {#field, offsetof(record, field), type}
/* clang-format on */
#define COLUMN(record, field) NAMED(record, field, TYPE_OF(((record *)NULL)->field))

#define BODY(field) COLUMN(bpt_body, field)
static const column BODIES[] = {BODY(id),    BODY(ring), BODY(tube),   BODY(v_ring), BODY(v_tube),
                                BODY(mass),  BODY(gas),  BODY(metals), BODY(spin),   BODY(red),
                                BODY(green), BODY(blue), BODY(cloud),  BODY(flags)};

#define LOT(field) COLUMN(bpt_lot, field)
static const column STARS[] = {LOT(body),        NAMED(bpt_lot, kind, STAR_KIND),
                               LOT(count),       LOT(mass),
                               LOT(birth_mass),  LOT(born_tick),
                               LOT(temperature), LOT(luminosity),
                               LOT(metals),      LOT(metal_free)};

#define WELL(field) COLUMN(bpt_well, field)
static const column WELLS[] = {WELL(id),     WELL(awake), WELL(ring),  WELL(tube),     WELL(v_ring),
                               WELL(v_tube), WELL(mass),  WELL(store), WELL(eddington)};

#define GALAXY(field) COLUMN(bpt_galaxy, field)
static const column GALAXIES[] = {GALAXY(well),      NAMED(bpt_galaxy, label, GALAXY_LABEL),
                                  GALAXY(ring),      GALAXY(tube),
                                  GALAXY(cloud),     GALAXY(bodies),
                                  GALAXY(stars),     GALAXY(star_mass),
                                  GALAXY(gas),       GALAXY(formation_rate),
                                  GALAXY(well_mass), GALAXY(eddington)};

#define PAST(field) COLUMN(bpt_history_row, field)
static const column HISTORY[] = {
    PAST(tick),       PAST(age_gyr),      PAST(scale_factor),           PAST(bodies),
    PAST(stars_born), PAST(suns_formed),  PAST(metal_free_suns_formed), PAST(supernovae),
    PAST(wells),      PAST(wells_feeding)};

/* Gives each of the library's readers the one signature that the list of tables needs. */
#define DEFINE_READER(what)                                                                        \
    static size_t read_##what(const bpt_universe *universe, void *records, size_t capacity)        \
    {                                                                                              \
        return bpt_universe_##what(universe, records, capacity);                                   \
    }
DEFINE_READER(bodies)
DEFINE_READER(lots)
DEFINE_READER(wells)
DEFINE_READER(galaxies)
DEFINE_READER(history)

typedef struct table {
    const char *name;
    size_t (*read)(const bpt_universe *universe, void *records, size_t capacity);
    size_t record_size;
    const column *columns;
    size_t column_count;
} table;

static const table TABLES[] = {
    {"bodies", read_bodies, sizeof(bpt_body), BODIES, COUNT_OF(BODIES)},
    {"stars", read_lots, sizeof(bpt_lot), STARS, COUNT_OF(STARS)},
    {"wells", read_wells, sizeof(bpt_well), WELLS, COUNT_OF(WELLS)},
    {"galaxies", read_galaxies, sizeof(bpt_galaxy), GALAXIES, COUNT_OF(GALAXIES)},
    {"history", read_history, sizeof(bpt_history_row), HISTORY, COUNT_OF(HISTORY)},
};

static const table *table_for(const options *options)
{
    const char *slash = strrchr(options->out_path, '/');
    const char *name = options->table ? options->table : slash ? slash + 1 : options->out_path;
    const size_t length = strlen(name) - (options->table ? 0 : strlen(".csv"));
    for (size_t i = 0; i < COUNT_OF(TABLES); i++)
        if (strlen(TABLES[i].name) == length && strncasecmp(name, TABLES[i].name, length) == 0)
            return &TABLES[i];
    if (options->table)
        refuse("--table needs bodies, stars, wells, galaxies or history, not '%s'", name);
    return &TABLES[0];
}

void csv_check_table(const options *options)
{
    table_for(options);
}

/* Every number reads back to the bit. No name holds a comma or a quote. */
static int print_cell(char *text, cell_type type, const void *value)
{
    const uint32_t *whole = value;
    switch (type) {
    case U32: return snprintf(text, CELL_BYTES, "%" PRIu32, *whole);
    case U64: return snprintf(text, CELL_BYTES, "%" PRIu64, *(const uint64_t *)value);
    case F32: return snprintf(text, CELL_BYTES, "%.9g", (double)*(const float *)value);
    case F64: return snprintf(text, CELL_BYTES, "%.17g", *(const double *)value);
    case STAR_KIND: return snprintf(text, CELL_BYTES, "%s", bpt_kind_name(*whole));
    default: return snprintf(text, CELL_BYTES, "%s", bpt_galaxy_label_name(*whole));
    }
}

typedef struct printing {
    const table *table;
    const char *records;
    size_t count;
    size_t first; /* The first row of the blocks in hand. */
    struct {
        char *text;
        size_t length;
    } blocks[BPT_MAX_THREADS];
} printing;

static void print_block(void *context, uint32_t index)
{
    printing *job = context;
    const table *table = job->table;
    const size_t first = job->first + (size_t)index * BLOCK_ROWS;
    char *end = job->blocks[index].text;
    for (size_t row = first; row < first + BLOCK_ROWS && row < job->count; row++)
        for (size_t i = 0; i < table->column_count; i++) {
            const char *record = job->records + row * table->record_size;
            end += print_cell(end, table->columns[i].type, record + table->columns[i].offset);
            *end++ = i + 1 < table->column_count ? ',' : '\n';
        }
    job->blocks[index].length = (size_t)(end - job->blocks[index].text);
}

void csv_write(const bpt_universe *universe, const options *options)
{
    const table *table = table_for(options);
    const uint32_t threads = options->host.threads;
    const size_t count = table->read(universe, NULL, 0);
    char *records = allocate(count, table->record_size);
    table->read(universe, records, count);

    printing job = {.table = table, .records = records, .count = count};
    for (uint32_t i = 0; i < threads; i++)
        job.blocks[i].text = allocate(BLOCK_ROWS * table->column_count, CELL_BYTES);

    FILE *file = output_begin(options->out_path);
    for (size_t i = 0; i < table->column_count; i++)
        fprintf(file, "%s%c", table->columns[i].name, i + 1 < table->column_count ? ',' : '\n');
    for (; job.first < count; job.first += (size_t)threads * BLOCK_ROWS) {
        jobs_run(threads, threads, print_block, &job);
        for (uint32_t i = 0; i < threads; i++)
            fwrite(job.blocks[i].text, 1, job.blocks[i].length, file);
    }
    output_finish(file);

    for (uint32_t i = 0; i < threads; i++) free(job.blocks[i].text);
    free(records);
}
