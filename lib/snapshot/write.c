/* Writing a snapshot, to memory or to a file. Neither takes any memory. */
#include "core/status.h"
#include "core/system/files.h"
#include "snapshot/format.h"
#include "step/universe.h"

#include <inttypes.h>
#include <string.h>

static uint64_t snapshot_bytes(const part_list *list)
{
    uint64_t bytes = head_bytes(list->count);
    for (uint32_t index = 0; index < list->count; index++)
        bytes += section_padded(list->parts[index].bytes);
    return bytes;
}

/* A snapshot that could not be read back must not be written. */
static bpt_status list_within_limit(part_list *list, const bpt_universe *universe)
{
    parts_list(list, universe);
    if (snapshot_bytes(list) <= BPT_MAX_SNAPSHOT_BYTES) return BPT_OK;
    return FAIL(BPT_ERROR_LIMIT,
                "the snapshot would take %" PRIu64 " bytes, past the limit of %" PRIu64,
                snapshot_bytes(list), BPT_MAX_SNAPSHOT_BYTES);
}

/* The parts must have been hashed. */
static void describe(snapshot_head *head, const part_list *list, const bpt_universe *universe)
{
    *head = (snapshot_head){.header = {.format = BPT_SNAPSHOT_VERSION,
                                       .physics = BPT_PHYSICS_VERSION,
                                       .oldest_physics = universe->oldest_physics,
                                       .sections = list->count,
                                       .bytes = snapshot_bytes(list)}};
    memcpy(head->header.magic, SNAPSHOT_MAGIC, MAGIC_SIZE);

    for (uint32_t index = 0; index < list->count; index++) {
        const state_part *part = &list->parts[index];
        section_entry *entry = &head->entries[index];
        section_name(entry->name, part->module, part->name);
        entry->bytes = part->bytes;
        entry->checksum = part->hash;
    }
    head->header.checksum = head_checksum(head);
}

size_t bpt_universe_snapshot_size(const bpt_universe *universe)
{
    background_await(universe);
    part_list list;
    parts_list(&list, universe);
    return (size_t)snapshot_bytes(&list);
}

bpt_status bpt_universe_snapshot(const bpt_universe *universe, void *snapshot, size_t capacity)
{
    REQUIRE_IDLE(universe);
    part_list list;
    TRY(list_within_limit(&list, universe));
    if (capacity < snapshot_bytes(&list))
        return FAIL(BPT_ERROR_LIMIT,
                    "the snapshot takes %" PRIu64 " bytes, and has room for %" PRIu64,
                    snapshot_bytes(&list), (uint64_t)capacity);
    REQUIRE(snapshot);

    char *next = (char *)snapshot + head_bytes(list.count);
    for (uint32_t index = 0; index < list.count; index++) {
        state_part *part = &list.parts[index];
        part->to = next;
        memset(next + part->bytes, 0, (size_t)(section_padded(part->bytes) - part->bytes));
        next += section_padded(part->bytes);
    }
    parts_hash(list.parts, list.count, &universe->workers);

    snapshot_head head;
    describe(&head, &list, universe);
    memcpy(snapshot, &head, head_bytes(list.count));
    return BPT_OK;
}

static bpt_status write_file(const disk_file *file, const void *context)
{
    static const char PADDING[SECTION_ALIGNMENT] = {0};
    const bpt_universe *universe = context;
    part_list list;
    TRY(list_within_limit(&list, universe));
    parts_hash(list.parts, list.count, &universe->workers);

    snapshot_head head;
    describe(&head, &list, universe);
    TRY(disk_write(file, &head, head_bytes(list.count)));
    for (uint32_t index = 0; index < list.count; index++) {
        const state_part *part = &list.parts[index];
        TRY(disk_write(file, part->from, part->bytes));
        TRY(disk_write(file, PADDING, section_padded(part->bytes) - part->bytes));
    }
    return BPT_OK;
}

bpt_status bpt_universe_save(const bpt_universe *universe, const char *path)
{
    REQUIRE_IDLE(universe);
    return disk_replace(path, write_file, universe);
}
