/* The one list of a module's state, behind its digest, its snapshot and its copy.
 *
 * A module that has state gives four functions:
 *   walk      names each part: values first, then the arrays that they count.
 *   check     validates a view: a struct with settings and values filled in, whose arrays point
 *             into a snapshot, and which has nothing derived. It must refuse whatever would make a
 *             later tick or read overrun, hang or leave the finite numbers.
 *   fit       makes room for a view's arrays, and changes no state.
 *   restored  rebuilds what is derived, once a walk has copied the parts in. It cannot fail.
 *
 * A part is made of records, and a record of fixed-width numbers, with no padding and no pointers.
 * Snapshots find parts and fields by name, so both can be added, dropped and reordered: what a
 * snapshot lacks takes its default. Where that is not enough, see snapshot/migrate.c. */
#ifndef BPT_CORE_STATE_H
#define BPT_CORE_STATE_H

#include "core/system/workers.h"

/* Snapshots hold these numbers. */
typedef enum state_type {
    STATE_U8,
    STATE_U16,
    STATE_U32,
    STATE_U64,
    STATE_I8,
    STATE_I16,
    STATE_I32,
    STATE_I64,
    STATE_F32,
    STATE_F64,
    STATE_TYPES
} state_type;

/* clang-format off */
#define STATE_TYPE_OF(number)                                                                      \
    _Generic((number),                                                                             \
             uint8_t: STATE_U8, uint16_t: STATE_U16, uint32_t: STATE_U32, uint64_t: STATE_U64,     \
             int8_t: STATE_I8, int16_t: STATE_I16, int32_t: STATE_I32, int64_t: STATE_I64,         \
             float: STATE_F32, double: STATE_F64)
/* clang-format on */

enum { STATE_FIELD_NAME_SIZE = 32 };

/* One number of a record, or `count` of them `stride` bytes apart. Snapshots hold it as it is. */
typedef struct state_field {
    char name[STATE_FIELD_NAME_SIZE];
    uint32_t type; /* A state_type. */
    uint32_t offset, count, stride;
    double fallback; /* Its default. */
} state_field;

/* NOLINTBEGIN(bugprone-macro-parentheses): these take types and the names of members. */
#define MEMBER_OF(record, member) (((record *)0)->member)
#define STATE_FIELD_AT(name, record, first, count, stride, fallback)                               \
    {                                                                                              \
        name, STATE_TYPE_OF(MEMBER_OF(record, first)), offsetof(record, first), count, stride,     \
            fallback                                                                               \
    }
#define STATE_FIELD_ACROSS(name, record, array, first, fallback)                                   \
    STATE_FIELD_AT(name, record, first,                                                            \
                   sizeof MEMBER_OF(record, array) / sizeof *MEMBER_OF(record, array),             \
                   sizeof *MEMBER_OF(record, array), fallback)

/* A number, which may be nested as in `at.ring`. Its default is 0, or `fallback`. */
#define FIELD(record, member) FIELD_OR(record, member, 0)
#define FIELD_OR(record, member, fallback) STATE_FIELD_AT(#member, record, member, 1, 0, fallback)
/* An array of numbers. */
#define FIELD_ARRAY(record, array) STATE_FIELD_ACROSS(#array, record, array, array[0], 0)
/* One member of each struct in an array. */
#define FIELD_OF_EACH(record, array, member) FIELD_OF_EACH_OR(record, array, member, 0)
#define FIELD_OF_EACH_OR(record, array, member, fallback)                                          \
    STATE_FIELD_ACROSS(#array "." #member, record, array, array[0].member, fallback)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A kind of record. Its fields cover each of its bytes once. */
typedef struct state_layout {
    const state_field *fields;
    uint32_t field_count;
    uint32_t bytes;
} state_layout;

/* For each type, the one field of a record that is a plain number. */
extern const state_field STATE_NUMBERS[STATE_TYPES];

#define LAYOUT_OF(record, fields)                                                                  \
    ((state_layout){fields, sizeof(fields) / sizeof *(fields), sizeof(record)})
#define LAYOUT_OF_NUMBER(number)                                                                   \
    ((state_layout){&STATE_NUMBERS[STATE_TYPE_OF(number)], 1, sizeof(number)})

typedef struct state_walk state_walk;
struct state_walk {
    /* Records that lie within the module's own struct. */
    void (*value)(state_walk *walk, const char *name, state_layout layout, void *first,
                  uint64_t count);
    /* `pointer` is the address of the array's pointer; only binding a view writes to it. */
    void (*array)(state_walk *walk, const char *name, state_layout layout, void *pointer,
                  uint64_t count);
};

/* A number, and a pointer to numbers. */
#define STATE_VALUE(walk, name, number)                                                            \
    (walk)->value(walk, name, LAYOUT_OF_NUMBER(number), &(number), 1)
#define STATE_ARRAY(walk, name, pointer, count)                                                    \
    (walk)->array(walk, name, LAYOUT_OF_NUMBER(*(pointer)), (void *)&(pointer), count)
/* A struct, and a pointer to structs. `fields` is a static array of state_field. */
#define STATE_RECORD(walk, name, record, fields)                                                   \
    (walk)->value(walk, name, LAYOUT_OF(record, fields), &(record), 1)
#define STATE_RECORDS(walk, name, pointer, count, fields)                                          \
    (walk)->array(walk, name, LAYOUT_OF(*(pointer), fields), (void *)&(pointer), count)

/* A check that gathers from all over an array prefetches this many items ahead. */
enum { CHECK_LOOKAHEAD = 48 };

/* Whether items `begin` up to `end` are all sound. `begin` is a whole number of vectors. */
typedef bool range_check(const void *context, size_t begin, size_t end);
bool state_all_sound(const workers *workers, size_t count, range_check *check, const void *context);

#endif
