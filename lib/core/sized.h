/* Copying records and structs to and from a caller whose headers may be older or newer than ours.
 *
 * Both only ever grow at the end, so the shorter layout is a prefix of the longer. A field that the
 * caller lacks is not written, and reads as its default. A field that we lack is written as zero,
 * and must be zero when read: anything else asks for what this library cannot do.
 * When the sizes agree, each macro is one comparison and a plain assignment. */
#ifndef BPT_CORE_SIZED_H
#define BPT_CORE_SIZED_H

#include "core/status.h"

#include <string.h>

/* Copies the shared prefix, and zeroes the rest of `to`. */
void copy_resized(void *to, size_t to_size, const void *from, size_t from_size);

static inline void record_copy(void *to, size_t to_size, const void *from, size_t from_size)
{
    if (__builtin_expect(to_size == from_size, 1))
        memcpy(to, from, __builtin_constant_p(to_size) ? to_size : from_size);
    else
        copy_resized(to, to_size, from, from_size);
}

bpt_status records_check(const void *records, size_t count, size_t size, size_t own_size,
                         const char *name);
bpt_status struct_check(const void *given, const char *name);
bpt_status struct_read(void *own, size_t own_size, const void *given, const char *name);
bpt_status struct_write(void *given, const void *own, size_t own_size, const char *name);
/* For a bpt_NAME_default_sized() call: stores the defaults, and `size` in the first field. */
void struct_write_default(void *given, size_t size, const void *own, size_t own_size);

/* ---- Records: the call is told their size. Never index the caller's array directly. */

/* records[index] = *record */
#define RECORD_PUT(records, size, index, record)                                                   \
    record_copy((char *)(records) + (size_t)(index) * (size), size, record, sizeof *(records))

/* *record = records[index], with zeros in the fields that the caller lacks. */
#define RECORD_GET(records, size, index, record)                                                   \
    record_copy(record, sizeof *(records), (const char *)(records) + (size_t)(index) * (size), size)

/* Checks the pointer, the size, and that no record uses a field which we lack. A call that only
 * writes records passes a count of 0. */
#define RECORDS_CHECK(records, size, count)                                                        \
    records_check(records, count, size, sizeof *(records), #records)

/* ---- Structs that begin with `uint32_t size`. Work on a copy, never on the caller's own. */

/* Checks the pointer and the size, for a call that must fail before it does any work. */
#define STRUCT_CHECK(given) struct_check(given, #given)

/* Lays the caller's fields over *own, which holds the defaults. */
#define STRUCT_READ(own, given) struct_read(own, sizeof *(own), given, #given)

/* *given = *own, but for `size`. */
#define STRUCT_WRITE(given, own) struct_write(given, own, sizeof *(given), #given)

#endif
