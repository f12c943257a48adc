/* The layout of a snapshot, as docs/snapshots.md gives it: a header, a directory, and the
 * sections in the directory's order, each padded with zeros to a multiple of 8 bytes. Each part
 * of the state is two sections: the table of its fields, then its records. */
#ifndef BPT_SNAPSHOT_FORMAT_H
#define BPT_SNAPSHOT_FORMAT_H

#include "snapshot/parts.h"

#include <stdio.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "state is stored as it lies in memory");

enum {
    SECTION_ALIGNMENT = 8,
    SECTION_NAME_SIZE = 48,
    MAGIC_SIZE = 8,
    MAX_SECTIONS = 2 * MAX_PARTS,
    MAX_FIELDS = 256, /* Of a record. Their table is then one block of the checksum. */
    MAX_RECORD_BYTES = 1 << 20
};

/* As in PNG, its high bit and its line ends show up a transfer in text mode. */
#define SNAPSHOT_MAGIC "\211BPT\r\n\032\n"
/* Ends the name of a table of fields. */
#define FIELDS_SUFFIX "/fields"

#define DAMAGED(...) FAIL(BPT_ERROR_SNAPSHOT, "the snapshot is damaged: " __VA_ARGS__)

/* The magic and the format keep their places in every format. */
typedef struct snapshot_header {
    char magic[MAGIC_SIZE];
    uint64_t checksum; /* Of the rest of the header, and the directory. */
    uint32_t format;
    uint32_t physics; /* The writer's. */
    uint32_t oldest_physics;
    uint32_t sections;
    uint64_t bytes; /* Of the whole snapshot. */
} snapshot_header;

typedef struct section_entry {
    char name[SECTION_NAME_SIZE]; /* "module.part", padded with zeros. */
    uint64_t bytes;
    uint64_t checksum;
} section_entry;

static inline uint64_t section_padded(uint64_t bytes)
{
    return (bytes + SECTION_ALIGNMENT - 1) / SECTION_ALIGNMENT * SECTION_ALIGNMENT;
}

/* The header and the directory. */
static inline size_t head_bytes(uint32_t sections)
{
    return sizeof(snapshot_header) + (size_t)sections * sizeof(section_entry);
}

static inline uint64_t head_checksum(const void *head, uint32_t sections)
{
    const size_t skipped = offsetof(snapshot_header, format);
    return hash_bytes_4((const char *)head + skipped, head_bytes(sections) - skipped, 0);
}

static inline size_t fields_bytes(state_layout layout)
{
    return layout.field_count * sizeof *layout.fields;
}

static inline void section_name(char name[SECTION_NAME_SIZE], bpt_module module, const char *part,
                                const char *suffix)
{
    (void)snprintf(name, SECTION_NAME_SIZE, "%s.%s%s", bpt_module_name(module), part, suffix);
}

#endif
