/* Validating a snapshot: its header, its checksums, its sections' sizes, and then their meaning. */
#include "snapshot/read.h"

#include "core/status.h"

#include <inttypes.h>
#include <string.h>

#define DAMAGED(...) FAIL(BPT_ERROR_SNAPSHOT, "the snapshot is damaged: " __VA_ARGS__)

typedef struct reader {
    state_walk walk;
    bpt_module module;
    bpt_status status; /* A walk cannot be stopped, so the rest of a failed one does nothing. */
    snapshot_head head;
    state_part sections[MAX_PARTS];
    bool bound[MAX_PARTS];
} reader;

static bpt_status truncated(uint64_t size, uint64_t wanted)
{
    return FAIL(BPT_ERROR_SNAPSHOT,
                "the snapshot is truncated: it has %" PRIu64 " bytes and needs %" PRIu64, size,
                wanted);
}

bpt_status snapshot_read_header(const void *snapshot, uint64_t size, snapshot_header *header)
{
    if (size == 0) return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot is empty");
    if (!snapshot) return FAIL(BPT_ERROR_ARGUMENT, "the snapshot is NULL");
    if (memcmp(snapshot, SNAPSHOT_MAGIC, size < MAGIC_SIZE ? (size_t)size : MAGIC_SIZE) != 0)
        return FAIL(BPT_ERROR_SNAPSHOT, "this is not a snapshot, or was copied as text: "
                                        "its first bytes are not a snapshot's");
    if (size < sizeof *header) return truncated(size, sizeof *header);
    memcpy(header, snapshot, sizeof *header);

    if (header->format > BPT_SNAPSHOT_VERSION)
        return FAIL(BPT_ERROR_SNAPSHOT,
                    "the snapshot is of format %" PRIu32 ", newer than this release's %d",
                    header->format, BPT_SNAPSHOT_VERSION);
    if (header->bytes > BPT_MAX_SNAPSHOT_BYTES)
        return FAIL(BPT_ERROR_SNAPSHOT,
                    "the snapshot claims %" PRIu64 " bytes, past the limit of %" PRIu64,
                    header->bytes, BPT_MAX_SNAPSHOT_BYTES);
    if (header->format == 0 || header->sections > MAX_PARTS ||
        header->bytes < head_bytes(header->sections))
        return DAMAGED("its header makes no sense");
    return size < header->bytes ? truncated(size, header->bytes) : BPT_OK;
}

static bpt_status read_head(snapshot_head *head, const void *snapshot, size_t size)
{
    const snapshot_header *header = &head->header;
    TRY(snapshot_read_header(snapshot, size, &head->header));
    memcpy(head, snapshot, head_bytes(header->sections));

    if (header->checksum != head_checksum(head)) return DAMAGED("its header fails its checksum");
    if (header->physics > BPT_PHYSICS_VERSION)
        return FAIL(BPT_ERROR_SNAPSHOT,
                    "the snapshot is of physics version %" PRIu32 ", newer than this release's %d",
                    header->physics, BPT_PHYSICS_VERSION);
    if (header->oldest_physics > header->physics) return DAMAGED("its header makes no sense");
    return BPT_OK;
}

static bpt_status locate_sections(reader *reader, const char *snapshot)
{
    const snapshot_header *header = &reader->head.header;
    uint64_t offset = head_bytes(header->sections);

    for (uint32_t index = 0; index < header->sections; index++) {
        const section_entry *entry = &reader->head.entries[index];
        const uint64_t left = header->bytes - offset;
        if (!stored_name_is_plain(entry->name, SECTION_NAME_SIZE))
            return DAMAGED("section %" PRIu32 " has no readable name", index);
        if (entry->bytes > left || section_padded(entry->bytes) > left)
            return DAMAGED("section %s runs past its end", entry->name);

        reader->sections[index] = (state_part){.from = snapshot + offset, .bytes = entry->bytes};
        for (uint64_t at = entry->bytes; at < section_padded(entry->bytes); at++)
            if (snapshot[offset + at]) return DAMAGED("section %s is badly padded", entry->name);
        offset += section_padded(entry->bytes);
    }
    return offset == header->bytes ? BPT_OK : DAMAGED("its sections do not fill it");
}

static bpt_status verify_sections(reader *reader, const workers *workers)
{
    const snapshot_head *head = &reader->head;
    parts_hash(reader->sections, head->header.sections, workers);
    for (uint32_t index = 0; index < head->header.sections; index++)
        if (reader->sections[index].hash != head->entries[index].checksum)
            return DAMAGED("section %s fails its checksum", head->entries[index].name);
    return BPT_OK;
}

static bpt_status claim_section(reader *reader, const char *part, uint32_t *found)
{
    char name[SECTION_NAME_SIZE];
    section_name(name, reader->module, part);
    for (uint32_t index = 0; index < reader->head.header.sections; index++) {
        if (reader->bound[index] || strcmp(reader->head.entries[index].name, name) != 0) continue;
        reader->bound[index] = true;
        *found = index;
        return BPT_OK;
    }
    return DAMAGED("it lacks section %s", name);
}

static bpt_status claim_sized(reader *reader, const char *part, uint64_t bytes, const void **from)
{
    uint32_t index;
    TRY(reader->status);
    TRY(claim_section(reader, part, &index));
    const section_entry *entry = &reader->head.entries[index];
    if (entry->bytes != bytes)
        return DAMAGED("section %s has %" PRIu64 " bytes where %" PRIu64 " are due", entry->name,
                       entry->bytes, bytes);
    *from = reader->sections[index].from;
    return BPT_OK;
}

static void bind_value(state_walk *walk, const char *name, void *value, size_t bytes)
{
    reader *reader = (struct reader *)walk;
    const void *from;
    reader->status = claim_sized(reader, name, bytes, &from);
    if (reader->status == BPT_OK) memcpy(value, from, bytes);
}

static void bind_array(state_walk *walk, const char *name, void *pointer, uint64_t bytes)
{
    reader *reader = (struct reader *)walk;
    const void *from;
    reader->status = claim_sized(reader, name, bytes, &from);
    if (reader->status == BPT_OK) memcpy(pointer, (const void *)&from, sizeof from);
}

/* The config and the commands are checked as a host's are, so their objections need rewording. */
static bpt_status as_snapshot_error(bpt_status status)
{
    if (status == BPT_OK || status == BPT_ERROR_SNAPSHOT) return status;
    return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot holds no valid universe: %s",
                bpt_error_message());
}

static bpt_status bind_config(reader *reader, bpt_universe *view)
{
    uint32_t index;
    reader->module = BPT_MODULE_CONFIG;
    TRY(claim_section(reader, CONFIG_PART_NAME, &index));

    bpt_config config;
    const state_part *section = &reader->sections[index];
    TRY(as_snapshot_error(config_recall(&config, section->from, section->bytes)));
    return as_snapshot_error(universe_view(view, &config));
}

static bpt_status bind_state(reader *reader, bpt_universe *view)
{
    parts_walk(view, &view->commands, &reader->walk, &reader->module);
    TRY(reader->status);
    for (uint32_t index = 0; index < reader->head.header.sections; index++)
        if (!reader->bound[index])
            return DAMAGED("section %s does not belong in it", reader->head.entries[index].name);
    view->oldest_physics = reader->head.header.oldest_physics;
    return BPT_OK;
}

bpt_status snapshot_read(const void *snapshot, size_t size, const workers *workers,
                         bpt_universe *view)
{
    reader reader = {.walk = {bind_value, bind_array}};
    TRY(read_head(&reader.head, snapshot, size));
    TRY(locate_sections(&reader, snapshot));
    TRY(verify_sections(&reader, workers));

    TRY(bind_config(&reader, view));
    TRY(bind_state(&reader, view));
    TRY(as_snapshot_error(universe_check(view, workers)));
    return as_snapshot_error(commands_check(view));
}
