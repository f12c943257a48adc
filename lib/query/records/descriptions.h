/* The description of every public record and table. lib/bindgen writes descriptions.c. */
#ifndef BPT_QUERY_RECORDS_DESCRIPTIONS_H
#define BPT_QUERY_RECORDS_DESCRIPTIONS_H

#include "core/symbols.h"

#include <bpt/records.h>

#ifndef COUNT_OF
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#endif

/* Each begins with its public part, so that a host's pointer leads back to the whole. */
typedef struct record_description {
    bpt_record record;
    const bpt_field *fields;
} record_description;

typedef struct table_description {
    bpt_table table;
    size_t (*read)(const bpt_universe *universe, void *rows, size_t capacity, size_t row_size);
} table_description;

/* Gives a typed reader the one signature that all tables share. */
#define DEFINE_READER(name)                                                                        \
    static size_t read_##name(const bpt_universe *universe, void *rows, size_t capacity,           \
                              size_t row_size)                                                     \
    {                                                                                              \
        return bpt_universe_##name##_sized(universe, rows, capacity, row_size);                    \
    }

extern const record_description *const DESCRIBED_RECORDS[];
extern const table_description DESCRIBED_TABLES[];
extern const uint32_t DESCRIBED_RECORD_COUNT, DESCRIBED_TABLE_COUNT;

#endif
