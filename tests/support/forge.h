/* Editing a snapshot's bytes and mending its checksums. It is written from docs/snapshots.md and
 * shares no code with the library, so it checks that page too. */
#ifndef BPT_TESTS_SUPPORT_FORGE_H
#define BPT_TESTS_SUPPORT_FORGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Offsets in the header, and in an entry of the directory. */
enum {
    FORGE_CHECKSUM = 8,
    FORGE_FORMAT = 16,
    FORGE_PHYSICS = 20,
    FORGE_OLDEST_PHYSICS = 24,
    FORGE_SECTIONS = 28,
    FORGE_BYTES = 32,
    FORGE_HEADER_SIZE = 40,
    FORGE_ENTRY_BYTES = 48,
    FORGE_ENTRY_CHECKSUM = 56,
    FORGE_ENTRY_SIZE = 64
};

/* Numbers at the edges, as floats, as the high halves of doubles, and as integers. */
enum { FORGE_EDGE_COUNT = 24 };
extern const uint32_t FORGE_EDGES[FORGE_EDGE_COUNT];

typedef struct forgery {
    uint8_t *bytes;
    size_t size;
} forgery;

typedef struct forged_section {
    uint8_t *entry; /* It begins with the name. */
    uint8_t *bytes;
    size_t size;
} forged_section;

/* Little-endian numbers of `width` bytes. */
uint64_t forge_get(const uint8_t *at, size_t width);
void forge_put(uint8_t *at, size_t width, uint64_t value);

/* False past the last section that lies within the snapshot. */
bool forge_section_at(forgery snapshot, uint32_t index, forged_section *section);
/* Its `entry` is NULL if there is no such section. */
forged_section forge_section(forgery snapshot, const char *name);

/* Cuts a section, or extends it with zeros into room that the caller has. */
void forge_resize(forgery *snapshot, forged_section section, size_t size);

/* Mends every checksum that can be found, in any bytes at all. */
void forge_checksums(forgery snapshot);

#endif
