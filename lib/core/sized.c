/* Records and structs whose size differs from ours. */
#include "core/sized.h"

#include <inttypes.h>
#include <stdbool.h>

/* Every public struct is made of 32-bit words. The bounds catch a size that was never set. */
enum { WORD_BYTES = 4, MIN_BYTES = 2 * WORD_BYTES, MAX_BYTES = 4096 };

static bool is_plausible(size_t size)
{
    return size >= MIN_BYTES && size <= MAX_BYTES && size % WORD_BYTES == 0;
}

static bool is_zero_past(const char *record, size_t own_size, size_t size)
{
    for (size_t at = own_size; at < size; at++)
        if (record[at]) return false;
    return true;
}

static uint32_t size_field(const void *given)
{
    uint32_t size;
    memcpy(&size, given, sizeof size);
    return size;
}

void copy_resized(void *to, size_t to_size, const void *from, size_t from_size)
{
    const size_t shared = to_size < from_size ? to_size : from_size;
    memcpy(to, from, shared);
    memset((char *)to + shared, 0, to_size - shared);
}

bpt_status records_check(const void *records, size_t count, size_t size, size_t own_size,
                         const char *name)
{
    if (count > 0 && !records) return FAIL(BPT_ERROR_ARGUMENT, "`%s` is NULL", name);
    if (!is_plausible(size))
        return FAIL(BPT_ERROR_ARGUMENT,
                    "the record size of `%s` is %" PRIu64 ": pass the size of one record", name,
                    (uint64_t)size);
    for (size_t i = 0; size > own_size && i < count; i++)
        if (!is_zero_past((const char *)records + i * size, own_size, size))
            return FAIL(BPT_ERROR_ARGUMENT,
                        "%s[%" PRIu64 "] sets a field that libbpt " BPT_VERSION " does not have",
                        name, (uint64_t)i);
    return BPT_OK;
}

bpt_status struct_check(const void *given, const char *name)
{
    if (!given) return FAIL(BPT_ERROR_ARGUMENT, "`%s` is NULL", name);
    if (!is_plausible(size_field(given)))
        return FAIL(BPT_ERROR_ARGUMENT,
                    "%s.size is %" PRIu32 ": set it to the struct's sizeof, or start from its "
                    "default",
                    name, size_field(given));
    return BPT_OK;
}

bpt_status struct_read(void *own, size_t own_size, const void *given, const char *name)
{
    TRY(struct_check(given, name));
    const size_t size = size_field(given);
    if (!is_zero_past(given, own_size, size))
        return FAIL(BPT_ERROR_ARGUMENT, "%s sets a field that libbpt " BPT_VERSION " does not have",
                    name);
    memcpy(own, given, size < own_size ? size : own_size);
    memcpy(own, &(uint32_t){(uint32_t)own_size}, WORD_BYTES);
    return BPT_OK;
}

bpt_status struct_write(void *given, const void *own, size_t own_size, const char *name)
{
    TRY(struct_check(given, name));
    struct_write_default(given, size_field(given), own, own_size);
    return BPT_OK;
}

void struct_write_default(void *given, size_t size, const void *own, size_t own_size)
{
    if (!given || !is_plausible(size)) return;
    copy_resized(given, size, own, own_size);
    memcpy(given, &(uint32_t){(uint32_t)size}, WORD_BYTES);
}
