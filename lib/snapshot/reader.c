/* A snapshot's header, checksums and sections, and binding a walk's parts to them. */
#include "snapshot/reader.h"

#include "core/status.h"
#include "snapshot/fields.h"
#include "snapshot/format_1.h"
#include "snapshot/stored_config.h"

#include <inttypes.h>
#include <string.h>

/* What converting may allocate: this many times the snapshot's size, and a little more. */
enum { MOST_GROWTH = 16, SPARE_BYTES = 1 << 20 };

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
    if (header->format == 0 || header->sections > MAX_SECTIONS ||
        header->bytes < head_bytes(header->sections))
        return DAMAGED("its header makes no sense");
    return size < header->bytes ? truncated(size, header->bytes) : BPT_OK;
}

bpt_status reader_allocate(snapshot_reader *reader, uint64_t bytes, void **block)
{
    if (bytes > reader->allowance) return DAMAGED("it lacks most of what its counts call for");
    reader->allowance -= bytes;
    void *link;
    TRY(memory_allocate(reader->host, CACHE_LINE_BYTES + bytes, "a copy of the snapshot", &link));
    *(void **)link = reader->blocks;
    reader->blocks = link;
    *block = (char *)link + CACHE_LINE_BYTES;
    return BPT_OK;
}

void reader_close(snapshot_reader *reader)
{
    while (reader->blocks) {
        void *link = reader->blocks;
        reader->blocks = *(void **)link;
        memory_release(reader->host, link);
    }
}

/* ---- Sections */

static bpt_status check_head(const snapshot_header *header, const void *snapshot)
{
    if (header->checksum != head_checksum(snapshot, header->sections))
        return DAMAGED("its header fails its checksum");
    if (header->physics > BPT_PHYSICS_VERSION)
        return FAIL(BPT_ERROR_SNAPSHOT,
                    "the snapshot is of physics version %" PRIu32 ", newer than this release's %d",
                    header->physics, BPT_PHYSICS_VERSION);
    if (header->oldest_physics > header->physics) return DAMAGED("its header makes no sense");
    return BPT_OK;
}

/* A place in the directory, and in the sections. */
typedef struct cursor {
    const section_entry *entry, *entries_end;
    const char *at, *end;
} cursor;

/* Leaves the checksum that the directory gives in the part's hash. */
static bpt_status next_section(cursor *cursor, state_part *section)
{
    if (cursor->entry == cursor->entries_end) return DAMAGED("its last table has no records");
    const section_entry *entry = cursor->entry++;
    const uint64_t left = (uint64_t)(cursor->end - cursor->at);
    if (!stored_name_is_plain(entry->name, SECTION_NAME_SIZE))
        return DAMAGED("a section has no readable name");
    if (entry->bytes > left || section_padded(entry->bytes) > left)
        return DAMAGED("section %s runs past its end", entry->name);
    for (uint64_t at = entry->bytes; at < section_padded(entry->bytes); at++)
        if (cursor->at[at]) return DAMAGED("section %s is badly padded", entry->name);

    *section = (state_part){
        .name = entry->name, .from = cursor->at, .bytes = entry->bytes, .hash = entry->checksum};
    cursor->at += section_padded(entry->bytes);
    return BPT_OK;
}

static bpt_status next_part(cursor *cursor, state_part *part)
{
    state_part table;
    TRY(next_section(cursor, &table));
    TRY(next_section(cursor, part));
    const size_t length = strlen(part->name);
    if (strncmp(table.name, part->name, length) != 0 ||
        strcmp(table.name + length, FIELDS_SUFFIX) != 0)
        return DAMAGED("section %s does not describe section %s", table.name, part->name);
    if (hash_bytes_4(table.from, (size_t)table.bytes, 0) != table.hash)
        return DAMAGED("section %s fails its checksum", table.name);
    if (!layout_from_table(&part->layout, table.from, table.bytes))
        return DAMAGED("section %s describes no record", table.name);
    return BPT_OK;
}

static bpt_status next_part_of_format_1(cursor *cursor, state_part *part)
{
    TRY(next_section(cursor, part));
    if (format_1_layout(part->name, &part->layout)) return BPT_OK;
    return DAMAGED("section %s does not belong in it", part->name);
}

static const state_part *find_part(const snapshot_reader *reader, const char *section)
{
    for (uint32_t index = 0; index < reader->count; index++)
        if (strcmp(reader->parts[index].name, section) == 0) return &reader->parts[index];
    return NULL;
}

static bpt_status locate_parts(snapshot_reader *reader, const char *snapshot)
{
    const snapshot_header *header = &reader->header;
    const section_entry *entries = (const void *)(snapshot + sizeof *header);
    cursor cursor = {entries, entries + header->sections, snapshot + head_bytes(header->sections),
                     snapshot + header->bytes};

    for (; cursor.entry < cursor.entries_end; reader->count++) {
        if (reader->count == MAX_PARTS) return DAMAGED("it has too many sections");
        state_part *part = &reader->parts[reader->count];
        TRY(header->format == 1 ? next_part_of_format_1(&cursor, part) : next_part(&cursor, part));
        if (find_part(reader, part->name)) return DAMAGED("it has section %s twice", part->name);
        if (part->bytes % part->layout.bytes != 0)
            return DAMAGED("section %s ends within a record", part->name);
    }
    return cursor.at == cursor.end ? BPT_OK : DAMAGED("its sections do not fill it");
}

static bpt_status verify_parts(snapshot_reader *reader, const workers *workers)
{
    uint64_t checksums[MAX_PARTS];
    const uint32_t count = reader->count;
    for (uint32_t index = 0; index < count; index++) checksums[index] = reader->parts[index].hash;
    parts_hash(reader->parts, count, workers);
    for (uint32_t index = 0; index < count; index++)
        if (reader->parts[index].hash != checksums[index])
            return DAMAGED("section %s fails its checksum", reader->parts[index].name);
    return BPT_OK;
}

bool reader_lacks(const snapshot_reader *reader, const char *section, const char *field)
{
    const state_part *part = find_part(reader, section);
    return !part || (field && !layout_find(part->layout, field));
}

uint64_t reader_count(const snapshot_reader *reader, const char *section)
{
    const state_part *part = find_part(reader, section);
    return part ? part->bytes / part->layout.bytes : 0;
}

/* ---- Binding */

/* A part that the snapshot lacks is one without fields. */
static bpt_status find_records(snapshot_reader *reader, const char *name, state_layout layout,
                               uint64_t count, state_part *found)
{
    TRY(reader->status);
    char section[SECTION_NAME_SIZE];
    section_name(section, reader->module, name, "");
    const state_part *part = find_part(reader, section);
    if (part && part->bytes / part->layout.bytes != count)
        return DAMAGED("section %s has %" PRIu64 " records where %" PRIu64 " are due", section,
                       part->bytes / part->layout.bytes, count);
    if (count > BPT_MAX_SNAPSHOT_BYTES) return DAMAGED("it lacks section %s", section);
    *found = part ? *part : (state_part){0};
    reader->converted |= !layouts_match(layout, found->layout);
    return BPT_OK;
}

static void bind_value(state_walk *walk, const char *name, state_layout layout, void *first,
                       uint64_t count)
{
    snapshot_reader *reader = (snapshot_reader *)walk;
    state_part stored;
    reader->status = find_records(reader, name, layout, count, &stored);
    if (reader->status != BPT_OK) return;
    if (stored.from && layouts_match(layout, stored.layout))
        memcpy(first, stored.from, (size_t)stored.bytes);
    else
        records_convert(first, layout, stored.from, stored.layout, count);
}

static void bind_array(state_walk *walk, const char *name, state_layout layout, void *pointer,
                       uint64_t count)
{
    snapshot_reader *reader = (snapshot_reader *)walk;
    state_part stored;
    reader->status = find_records(reader, name, layout, count, &stored);
    if (reader->status != BPT_OK) return;
    if (!layouts_match(layout, stored.layout)) {
        void *copy;
        reader->status = reader_allocate(reader, count * layout.bytes, &copy);
        if (reader->status != BPT_OK) return;
        records_convert(copy, layout, stored.from, stored.layout, count);
        stored.from = copy;
    }
    memcpy(pointer, (const void *)&stored.from, sizeof stored.from);
}

bpt_status reader_open(snapshot_reader *reader, const void *snapshot, size_t size,
                       const workers *workers)
{
    *reader = (snapshot_reader){.walk = {bind_value, bind_array}, .host = &workers->host};
    const snapshot_header *header = &reader->header;
    TRY(snapshot_read_header(snapshot, size, &reader->header));
    TRY(check_head(header, snapshot));

    reader->allowance = MOST_GROWTH * header->bytes + SPARE_BYTES;
    if ((uintptr_t)snapshot % SECTION_ALIGNMENT != 0) {
        void *aligned;
        TRY(reader_allocate(reader, header->bytes, &aligned));
        snapshot = memcpy(aligned, snapshot, (size_t)header->bytes);
    }
    TRY(locate_parts(reader, snapshot));
    return verify_parts(reader, workers);
}
