/* Writing a snapshot, to memory or to a file. Neither allocates. */
#include "core/files/files.h"
#include "core/status.h"
#include "snapshot/format.h"
#include "snapshot/stored_config.h"

#include <inttypes.h>
#include <string.h>

/* All that a snapshot holds. It must not be moved. */
typedef struct contents {
    part_list list;
    stored_parameter config[STORED_PARAMETERS];
    uint64_t bytes;
} contents;

typedef struct snapshot_head {
    snapshot_header header;
    section_entry entries[MAX_SECTIONS]; /* Only the first `header.sections` are stored. */
} snapshot_head;

/* Leaves the config's rows to be filled. */
static void list_contents(contents *all, const bpt_universe *universe)
{
    part_list *list = &all->list;
    parts_list(list, universe, universe->commands.count);
    list->module = BPT_MODULE_CONFIG;
    list->walk.value(&list->walk, CONFIG_PART_NAME, stored_parameter_layout(), all->config,
                     STORED_PARAMETERS);

    all->bytes = head_bytes(2 * list->count);
    for (const state_part *part = list->parts; part < list->parts + list->count; part++)
        all->bytes += fields_bytes(part->layout) + section_padded(part->bytes);
}

/* A snapshot that could not be read back must not be written. */
static bpt_status gather_contents(contents *all, const bpt_universe *universe)
{
    universe_sort_commands(universe);
    list_contents(all, universe);
    config_store(&universe->config.values, all->config);
    if (all->bytes <= BPT_MAX_SNAPSHOT_BYTES) return BPT_OK;
    return FAIL(BPT_ERROR_LIMIT,
                "the snapshot would take %" PRIu64 " bytes, past the limit of %" PRIu64, all->bytes,
                BPT_MAX_SNAPSHOT_BYTES);
}

/* The parts must have been hashed. Returns the bytes that are to be stored. */
static size_t describe(snapshot_head *head, const contents *all, const bpt_universe *universe)
{
    const uint32_t sections = 2 * all->list.count;
    memset(head, 0, head_bytes(sections));
    head->header = (snapshot_header){.format = BPT_SNAPSHOT_VERSION,
                                     .physics = BPT_PHYSICS_VERSION,
                                     .oldest_physics = universe->oldest_physics,
                                     .sections = sections,
                                     .bytes = all->bytes};
    memcpy(head->header.magic, SNAPSHOT_MAGIC, MAGIC_SIZE);

    for (size_t index = 0; index < all->list.count; index++) {
        const state_part *part = &all->list.parts[index];
        section_entry *table = &head->entries[2 * index], *records = table + 1;
        section_name(table->name, part->module, part->name, FIELDS_SUFFIX);
        table->bytes = fields_bytes(part->layout);
        table->checksum = hash_bytes_4(part->layout.fields, fields_bytes(part->layout), 0);
        section_name(records->name, part->module, part->name, "");
        records->bytes = part->bytes;
        records->checksum = part->hash;
    }
    head->header.checksum = head_checksum(head, sections);
    return head_bytes(sections);
}

size_t bpt_universe_snapshot_size(const bpt_universe *universe)
{
    background_await(universe);
    HOLD(&universe->queue.lock);
    contents all;
    list_contents(&all, universe);
    return (size_t)all.bytes;
}

bpt_status bpt_universe_snapshot(const bpt_universe *universe, void *snapshot, size_t capacity)
{
    REQUIRE_IDLE(universe);
    HOLD(&universe->queue.lock);
    contents all;
    TRY(gather_contents(&all, universe));
    if (capacity < all.bytes)
        return FAIL(BPT_ERROR_LIMIT,
                    "the snapshot takes %" PRIu64 " bytes, and has room for %" PRIu64, all.bytes,
                    (uint64_t)capacity);
    REQUIRE(snapshot);

    char *next = (char *)snapshot + head_bytes(2 * all.list.count);
    for (state_part *part = all.list.parts; part < all.list.parts + all.list.count; part++) {
        memcpy(next, part->layout.fields, fields_bytes(part->layout));
        next += fields_bytes(part->layout);
        part->to = next;
        memset(next + part->bytes, 0, (size_t)(section_padded(part->bytes) - part->bytes));
        next += section_padded(part->bytes);
    }
    parts_hash(all.list.parts, all.list.count, &universe->workers);

    snapshot_head head;
    memcpy(snapshot, &head, describe(&head, &all, universe));
    return BPT_OK;
}

/* Apart, so that its frame and those of the file's other calls are not on the stack together. */
__attribute__((noinline)) static void write_head(bpt_file *file, const contents *all,
                                                 const bpt_universe *universe)
{
    snapshot_head head;
    (void)bpt_file_write(file, &head, describe(&head, all, universe));
}

/* A write that fails is reported by the commit. */
bpt_status bpt_universe_save(const bpt_universe *universe, const char *path)
{
    static const char PADDING[SECTION_ALIGNMENT] = {0};
    REQUIRE_IDLE(universe);
    HOLD(&universe->queue.lock);
    contents all;
    bpt_file file;
    TRY(gather_contents(&all, universe));
    TRY(file_begin(&file, path, 0));
    parts_hash(all.list.parts, all.list.count, &universe->workers);

    write_head(&file, &all, universe);
    for (const state_part *part = all.list.parts; part < all.list.parts + all.list.count; part++) {
        (void)bpt_file_write(&file, part->layout.fields, fields_bytes(part->layout));
        (void)bpt_file_write(&file, part->from, (size_t)part->bytes);
        (void)bpt_file_write(&file, PADDING, (size_t)(section_padded(part->bytes) - part->bytes));
    }
    return bpt_file_commit(&file);
}
