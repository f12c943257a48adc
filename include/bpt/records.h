/* Records and tables that describe themselves: each field's name, type, place, unit and meaning.
 *
 * The descriptions are those of the linked library. They last for ever, and are thread-safe.
 * Names ignore letter case, and a failure to find one lists those that there are. */
#ifndef BPT_RECORDS_H
#define BPT_RECORDS_H

#include "universe.h"

BPT_BEGIN

/** How a field's bytes are read. */
typedef enum bpt_field_type {
    BPT_FIELD_U8,
    BPT_FIELD_I32,
    BPT_FIELD_U32,
    BPT_FIELD_I64,
    BPT_FIELD_U64,
    BPT_FIELD_F32,
    BPT_FIELD_F64,
    BPT_FIELD_CHAR,    /**< UTF-8 text with a terminator, in the record itself. */
    BPT_FIELD_POINTER, /**< To data or to a function. */
    BPT_FIELD_RECORD   /**< A struct of fixed layout. */
} bpt_field_type;

/** One field of a record. */
typedef struct bpt_field {
    const char *name; /**< As in the C struct. */
    const char *unit; /**< Empty for a pure number. */
    const char *help; /**< One line. */
    /** The names of its values or, for an array, of its items; NULL if they have none. */
    const char *const *names;
    uint32_t name_count; /**< How many names there are. */
    uint32_t type;       /**< A bpt_field_type. */
    uint32_t offset;     /**< [bytes] From the start of the record. */
    uint32_t length;     /**< The items of an array; 0 for a single value. */
} bpt_field;

/** One public struct. Its `size` and `reserved` fields are not described. */
typedef struct bpt_record {
    const char *name;     /**< Without the prefix, such as "body". */
    const char *help;     /**< What one record is. */
    uint32_t bytes;       /**< [bytes] Its size. */
    uint32_t field_count; /**< How many fields are described. */
} bpt_record;

/** The records in turn; NULL past the last. */
BPT_API const bpt_record *bpt_record_at(uint32_t index);
/** Finds a record by name. */
BPT_API bpt_status bpt_record_find(const char *name, const bpt_record **record);
/** The fields of one of the library's records, in order; NULL past the last. */
BPT_API const bpt_field *bpt_record_field(const bpt_record *record, uint32_t index);
/** Finds a field by name. */
BPT_API bpt_status bpt_record_find_field(const bpt_record *record, const char *name,
                                         const bpt_field **field);

/** An array of records that a universe gives. Table NAME is what bpt_universe_NAME() reads. */
typedef struct bpt_table {
    const char *name;         /**< Such as "bodies". */
    const bpt_record *record; /**< What each row is. Its fields are all numbers. */
} bpt_table;

/** The tables in turn; NULL past the last. */
BPT_API const bpt_table *bpt_table_at(uint32_t index);
/** Finds a table by name. "stars" is another name for "lots". */
BPT_API bpt_status bpt_table_find(const char *name, const bpt_table **table);

/** Reads any table by name.
 *  @param row_size The bytes of one row: the record's `bytes`, or the sizeof of its struct.
 *  @param count    Receives how many rows there are; at most `capacity` are written. */
BPT_API bpt_status bpt_universe_table(const bpt_universe *universe, const char *table, void *rows,
                                      size_t capacity, size_t row_size, size_t *count);

/** A place and a velocity on the scene's axes: the torus lies round y, and the flat skin in the
 *  plane y = 0, both centred on the origin. Multiply by the scale factor for proper lengths. */
typedef struct bpt_cartesian {
    double x, y, z;       /**< [cells] The comoving position. */
    double v_x, v_y, v_z; /**< [cells/flip] The comoving velocity; 0 for a row without one. */
} bpt_cartesian;

/** Gives the Cartesian place of each of `count` rows that have `ring` and `tube`, such as bodies,
 *  wells, galaxies or events.
 *  @param record   What the rows are, such as "body".
 *  @param row_size The bytes of one row. */
BPT_API bpt_status bpt_universe_cartesian_sized(const bpt_universe *universe, const char *record,
                                                const void *rows, size_t count, size_t row_size,
                                                bpt_cartesian *places, size_t place_size);
#define bpt_universe_cartesian(...) bpt_universe_cartesian_sized(__VA_ARGS__, sizeof(bpt_cartesian))

/** Choices for CSV, as bits. */
enum {
    BPT_CSV_CARTESIAN = 1 /**< Adds the columns of bpt_cartesian. */
};

/** Takes the next part of a text, on the caller's thread. Any status but BPT_OK ends the writing,
 *  and is returned with whatever message the callback left. */
typedef bpt_status bpt_text_sink(void *user, const char *text, size_t length);

/** Writes a table as CSV: a line of column names, then a line for each row. Codes are written as
 *  their names. Numbers are the same in every locale, and read back to the bit. */
BPT_API bpt_status bpt_universe_write_csv(const bpt_universe *universe, const char *table,
                                          uint32_t flags, bpt_text_sink *sink, void *user);

BPT_END

#endif
