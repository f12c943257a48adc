/* Finding records, fields and tables by position or by name, and reading any table. */
#include "config/typed_text.h"
#include "query/records/descriptions.h"
#include "step/universe.h"

#include <stdio.h>

enum { LIST_BYTES = 900 };

const bpt_record *bpt_record_at(uint32_t index)
{
    return index < DESCRIBED_RECORD_COUNT ? &DESCRIBED_RECORDS[index]->record : NULL;
}

const bpt_field *bpt_record_field(const bpt_record *record, uint32_t index)
{
    if (!record || index >= record->field_count) return NULL;
    return &((const record_description *)record)->fields[index];
}

const bpt_table *bpt_table_at(uint32_t index)
{
    return index < DESCRIBED_TABLE_COUNT ? &DESCRIBED_TABLES[index].table : NULL;
}

typedef struct name_list {
    const char *noun;
    uint32_t count;
    const char *(*name_at)(const bpt_record *record, uint32_t index);
    const bpt_record *record; /* Whose fields they are, if they are fields. */
} name_list;

static bpt_status find(name_list list, const char *name, uint32_t *index)
{
    if (!name) return FAIL(BPT_ERROR_ARGUMENT, "the name of the %s is NULL", list.noun);
    const word typed = word_of(name);
    for (*index = 0; *index < list.count; ++*index)
        if (word_is(typed, list.name_at(list.record, *index))) return BPT_OK;

    char known[LIST_BYTES] = "";
    for (uint32_t i = 0; i < list.count; i++) {
        const size_t used = strlen(known);
        (void)snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "",
                       list.name_at(list.record, i));
    }
    const excerpt quoted = word_excerpt(typed);
    return FAIL(BPT_ERROR_ARGUMENT, "unknown %s \"%s\"; choose from %s", list.noun, quoted.text,
                known);
}

static const char *record_name_at(const bpt_record *unused, uint32_t index)
{
    (void)unused;
    return DESCRIBED_RECORDS[index]->record.name;
}

static const char *field_name_at(const bpt_record *record, uint32_t index)
{
    return ((const record_description *)record)->fields[index].name;
}

static const char *table_name_at(const bpt_record *unused, uint32_t index)
{
    (void)unused;
    return DESCRIBED_TABLES[index].table.name;
}

bpt_status bpt_record_find(const char *name, const bpt_record **record)
{
    REQUIRE(record);
    uint32_t index;
    TRY(find((name_list){"record", DESCRIBED_RECORD_COUNT, record_name_at, NULL}, name, &index));
    *record = bpt_record_at(index);
    return BPT_OK;
}

bpt_status bpt_record_find_field(const bpt_record *record, const char *name,
                                 const bpt_field **field)
{
    REQUIRE(record);
    REQUIRE(field);
    uint32_t index;
    TRY(find((name_list){"field", record->field_count, field_name_at, record}, name, &index));
    *field = bpt_record_field(record, index);
    return BPT_OK;
}

bpt_status bpt_table_find(const char *name, const bpt_table **table)
{
    REQUIRE(table);
    if (name && word_is(word_of(name), "stars")) name = "lots";
    uint32_t index;
    TRY(find((name_list){"table", DESCRIBED_TABLE_COUNT, table_name_at, NULL}, name, &index));
    *table = &DESCRIBED_TABLES[index].table;
    return BPT_OK;
}

bpt_status bpt_universe_table(const bpt_universe *universe, const char *table, void *rows,
                              size_t capacity, size_t row_size, size_t *count)
{
    REQUIRE_IDLE(universe);
    REQUIRE(count);
    const bpt_table *found;
    TRY(bpt_table_find(table, &found));
    if (capacity > 0) {
        REQUIRE(rows);
        TRY(records_check(rows, 0, row_size, found->record->bytes, "rows"));
    }
    *count = ((const table_description *)found)->read(universe, rows, capacity, row_size);
    return BPT_OK;
}
