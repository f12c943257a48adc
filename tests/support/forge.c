/* Editing a snapshot's bytes and mending its checksums. */
#include "support/forge.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { BLOCK = 65536 };

const uint32_t FORGE_EDGES[FORGE_EDGE_COUNT] = {
    0,          1,          2,          0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff, 0x00800000,
    0x3f800000, 0xbf800000, 0x4b000000, 0x53800000, 0x58000000, 0x5f000000, 0x7f7fffff, 0x7f800000,
    0x7fc00000, 0x00100000, 0x3ff00000, 0xbff00000, 0x41e00000, 0x43000000, 0x7fefffff, 0x7ff00000};

uint64_t forge_get(const uint8_t *at, size_t width)
{
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++) value |= (uint64_t)at[i] << (8 * i);
    return value;
}

void forge_put(uint8_t *at, size_t width, uint64_t value)
{
    for (size_t i = 0; i < width; i++) at[i] = (uint8_t)(value >> (8 * i));
}

static size_t padded(size_t size)
{
    return (size + 7) / 8 * 8;
}

/* 0 if the directory does not fit. */
static size_t directory_end(forgery snapshot)
{
    if (snapshot.size < FORGE_HEADER_SIZE) return 0;
    const uint64_t end =
        FORGE_HEADER_SIZE + FORGE_ENTRY_SIZE * forge_get(snapshot.bytes + FORGE_SECTIONS, 4);
    return end <= snapshot.size ? end : 0;
}

bool forge_section_at(forgery snapshot, uint32_t index, forged_section *section)
{
    const size_t end = directory_end(snapshot);
    size_t offset = end;
    for (size_t entry = FORGE_HEADER_SIZE; entry < end; entry += FORGE_ENTRY_SIZE) {
        const uint64_t size = forge_get(snapshot.bytes + entry + FORGE_ENTRY_BYTES, 8);
        if (size > snapshot.size || padded(size) > snapshot.size - offset) break;
        *section = (forged_section){snapshot.bytes + entry, snapshot.bytes + offset, size};
        if (index-- == 0) return true;
        offset += padded(size);
    }
    return false;
}

forged_section forge_section(forgery snapshot, const char *name)
{
    forged_section section;
    for (uint32_t index = 0; forge_section_at(snapshot, index, &section); index++)
        if (strncmp((const char *)section.entry, name, FORGE_ENTRY_BYTES) == 0) return section;
    return (forged_section){0};
}

void forge_resize(forgery *snapshot, forged_section section, size_t size)
{
    const uint8_t *rest = section.bytes + padded(section.size);
    const size_t kept = size < section.size ? size : section.size;
    memmove(section.bytes + padded(size), rest, (size_t)(snapshot->bytes + snapshot->size - rest));
    memset(section.bytes + kept, 0, padded(size) - kept);

    snapshot->size = snapshot->size - padded(section.size) + padded(size);
    forge_put(section.entry + FORGE_ENTRY_BYTES, 8, size);
    forge_put(snapshot->bytes + FORGE_BYTES, 8, snapshot->size);
}

void forge_checksums(forgery snapshot)
{
    forged_section section;
    for (uint32_t index = 0; forge_section_at(snapshot, index, &section); index++) {
        uint64_t sum = 0;
        for (size_t start = 0; start < section.size; start += BLOCK) {
            const size_t size = section.size - start < BLOCK ? section.size - start : BLOCK;
            sum += XXH3_64bits_withSeed(section.bytes + start, size, start / BLOCK);
        }
        forge_put(section.entry + FORGE_ENTRY_CHECKSUM, 8, sum);
    }

    const size_t end = directory_end(snapshot);
    if (end > 0)
        forge_put(snapshot.bytes + FORGE_CHECKSUM, 8,
                  XXH3_64bits(snapshot.bytes + FORGE_FORMAT, end - FORGE_FORMAT));
}
