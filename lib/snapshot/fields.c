/* Records as their fields describe them: checking a stored layout, and converting between two. */
#include "snapshot/fields.h"

#include "snapshot/format.h"
#include "snapshot/stored_config.h"

#include <float.h>
#include <string.h>

static const struct {
    uint32_t bytes;
    double least, most; /* Of a type of integers, as far as a double holds them. */
} TYPES[STATE_TYPES] = {
    [STATE_U8] = {1, 0, UINT8_MAX},          [STATE_U16] = {2, 0, UINT16_MAX},
    [STATE_U32] = {4, 0, UINT32_MAX},        [STATE_U64] = {8, 0, 0x1p64 - 0x1p11},
    [STATE_I8] = {1, INT8_MIN, INT8_MAX},    [STATE_I16] = {2, INT16_MIN, INT16_MAX},
    [STATE_I32] = {4, INT32_MIN, INT32_MAX}, [STATE_I64] = {8, -0x1p63, 0x1p63 - 0x1p10},
    [STATE_F32] = {4, -FLT_MAX, FLT_MAX},    [STATE_F64] = {8, -DBL_MAX, DBL_MAX},
};

bool layout_from_table(state_layout *layout, const void *table, uint64_t table_bytes)
{
    const state_field *fields = table;
    const uint64_t count = table_bytes / sizeof *fields;
    if (table_bytes % sizeof *fields != 0 || count == 0 || count > MAX_FIELDS) return false;

    uint64_t bytes = 0, reach = 0;
    for (const state_field *field = fields; field < fields + count; field++) {
        if (!stored_name_is_plain(field->name, sizeof field->name) || field->type >= STATE_TYPES ||
            field->count == 0 || field->count > MAX_RECORD_BYTES)
            return false;
        const uint64_t width = TYPES[field->type].bytes;
        const uint64_t end = field->offset + (uint64_t)(field->count - 1) * field->stride + width;
        bytes += field->count * width;
        if (end > reach) reach = end;
    }
    *layout = (state_layout){fields, (uint32_t)count, (uint32_t)bytes};
    return bytes <= MAX_RECORD_BYTES && reach == bytes;
}

bool layouts_match(state_layout a, state_layout b)
{
    return a.field_count == b.field_count && a.bytes == b.bytes &&
           memcmp((const void *)a.fields, (const void *)b.fields, fields_bytes(a)) == 0;
}

const state_field *layout_find(state_layout layout, const char *name)
{
    for (uint32_t index = 0; index < layout.field_count; index++)
        if (strcmp(layout.fields[index].name, name) == 0) return &layout.fields[index];
    return NULL;
}

typedef union number {
    uint64_t u64;
    int8_t i8;
    int16_t i16;
    int32_t i32;
    int64_t i64;
    float f32;
    double f64;
} number;

static double load(const char *from, uint32_t type)
{
    number stored = {0};
    memcpy(&stored, from, TYPES[type].bytes);
    switch (type) {
    case STATE_I8: return stored.i8;
    case STATE_I16: return stored.i16;
    case STATE_I32: return stored.i32;
    case STATE_I64: return (double)stored.i64;
    case STATE_F32: return stored.f32;
    case STATE_F64: return stored.f64;
    default: return (double)stored.u64;
    }
}

/* A value out of range, or NaN, becomes an end of the range, for the module's check to judge. */
static void store(char *to, uint32_t type, double value)
{
    if (!(value <= TYPES[type].most)) value = TYPES[type].most;
    if (value < TYPES[type].least) value = TYPES[type].least;
    number converted;
    if (type == STATE_F64)
        converted.f64 = value;
    else if (type == STATE_F32)
        converted.f32 = (float)value;
    else
        converted.u64 = value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
    memcpy(to, &converted, TYPES[type].bytes);
}

static void convert_field(char *record, const state_field *field, const char *stored_record,
                          const state_field *stored)
{
    for (uint32_t item = 0; item < field->count; item++) {
        char *to = record + field->offset + (size_t)item * field->stride;
        if (!stored || item >= stored->count) {
            store(to, field->type, field->fallback);
            continue;
        }
        const char *from = stored_record + stored->offset + (size_t)item * stored->stride;
        if (stored->type == field->type)
            memcpy(to, from, TYPES[field->type].bytes);
        else
            store(to, field->type, load(from, stored->type));
    }
}

void records_convert(void *to, state_layout layout, const void *from, state_layout stored,
                     uint64_t count)
{
    for (uint32_t index = 0; index < layout.field_count; index++) {
        const state_field *field = &layout.fields[index];
        const state_field *source = layout_find(stored, field->name);
        for (size_t record = 0; record < count; record++)
            convert_field((char *)to + record * layout.bytes, field,
                          source ? (const char *)from + record * stored.bytes : NULL, source);
    }
}
