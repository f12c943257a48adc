/* Giving a universe the state of a snapshot, of a file or of another universe. */
#include "core/files/files.h"
#include "core/math/float_mode.h"
#include "core/status.h"
#include "snapshot/digest.h"
#include "snapshot/migrate.h"
#include "snapshot/view.h"

#include <string.h>

/* Inspecting opens an older snapshot if that takes at most this many times its size, and a little
 * more. */
enum { INSPECTED_GROWTH = 16, INSPECTED_SPARE_BYTES = 64 << 20 };

/* A walk over the universe that is to be overwritten, in step with the list of its source. */
typedef struct copier {
    state_walk walk;
    state_part *next;
} copier;

/* Values are copied at once, since they count the arrays that the walk names next. */
static void copy_value(state_walk *walk, const char *name, state_layout layout, void *first,
                       uint64_t count)
{
    (void)name, (void)layout, (void)count;
    state_part *part = ((copier *)walk)->next++;
    memcpy(first, part->from, (size_t)part->bytes);
    part->bytes = 0;
}

static void aim_array(state_walk *walk, const char *name, state_layout layout, void *pointer,
                      uint64_t count)
{
    (void)name, (void)layout, (void)count;
    state_part *part = ((copier *)walk)->next++;
    memcpy((void *)&part->to, pointer, sizeof part->to);
}

/* The source, a view or a universe, has the same config. A failure changes nothing. */
static bpt_status overwrite(bpt_universe *universe, const bpt_universe *source)
{
    HOLD(&universe->queue.lock);
    TRY(universe_fit(universe, source));

    part_list list;
    parts_list(&list, source, source->commands.count);
    copier copier = {{copy_value, aim_array}, .next = list.parts};
    parts_walk(universe, &universe->commands, &copier.walk, &list.module);
    parts_copy(list.parts, list.count, &universe->workers);

    universe->oldest_physics = source->oldest_physics;
    universe_restored(universe);
    return BPT_OK;
}

/* `reader` is what the source is a view of, or NULL. */
static bpt_status create_from(const bpt_universe *source, snapshot_reader *reader,
                              const bpt_host *host, bpt_universe **universe)
{
    bpt_universe *fresh;
    TRY(bpt_universe_create(&source->config, host, &fresh));
    bpt_status status = overwrite(fresh, source);
    if (status == BPT_OK && reader && snapshot_is_older(reader))
        status = migrate_universe(reader, fresh);
    if (status == BPT_OK)
        *universe = fresh;
    else
        bpt_universe_destroy(fresh);
    return status;
}

static bool same_config(const bpt_universe *a, const bpt_universe *b)
{
    const void *values = &a->config.values;
    return memcmp(values, (const void *)&b->config.values, sizeof a->config.values) == 0;
}

/* Another config needs other memory, and a migration may fail: both are built beside the old. */
static bpt_status restore_from(bpt_universe *universe, snapshot_reader *reader)
{
    bpt_universe *view = universe->view, *fresh;
    TRY(snapshot_view(reader, view, &universe->workers));
    if (same_config(universe, view) && !snapshot_is_older(reader)) return overwrite(universe, view);
    TRY(create_from(view, reader, &universe->workers.host, &fresh));
    HOLD(&universe->queue.lock);
    universe_take_over(universe, fresh);
    return BPT_OK;
}

bpt_status bpt_universe_restore(bpt_universe *universe, const void *snapshot, size_t size)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    snapshot_reader reader;
    bpt_status status = reader_open(&reader, snapshot, size, &universe->workers);
    if (status == BPT_OK) status = restore_from(universe, &reader);
    reader_close(&reader);
    return status;
}

/* A snapshot that is read without a universe to lend its workers and its view. */
typedef struct opened {
    workers workers;
    snapshot_reader reader;
    bpt_universe *view;
} opened;

/* Close it whether this fails or not. */
static bpt_status open_snapshot(opened *opened, const void *snapshot, size_t size,
                                const bpt_host *host)
{
    void *view;
    memset(opened, 0, sizeof *opened);
    TRY(workers_create(&opened->workers, host));
    TRY(reader_open(&opened->reader, snapshot, size, &opened->workers));
    TRY(reader_allocate(&opened->reader, sizeof *opened->view, &view));
    opened->view = view;
    return snapshot_view(&opened->reader, opened->view, &opened->workers);
}

static void close_snapshot(opened *opened)
{
    reader_close(&opened->reader);
    workers_destroy(&opened->workers);
}

bpt_status bpt_universe_from_snapshot(const void *snapshot, size_t size, const bpt_host *host,
                                      bpt_universe **universe)
{
    EXACT_FLOATS;
    REQUIRE(universe);
    opened opened;
    bpt_status status = open_snapshot(&opened, snapshot, size, host);
    if (status == BPT_OK) status = create_from(opened.view, &opened.reader, host, universe);
    close_snapshot(&opened);
    return status;
}

/* An older snapshot has a digest only once it is migrated, which takes its universe's memory. */
static bpt_status inspect_digest(opened *opened, uint64_t *digest)
{
    *digest = 0;
    if (!snapshot_is_older(&opened->reader)) {
        *digest = digest_of(opened->view, &opened->workers);
        return BPT_OK;
    }
    const bpt_host *host = &opened->workers.host;
    uint64_t bytes;
    TRY(bpt_config_estimate_memory(&opened->view->config, host, &bytes));
    if (bytes > INSPECTED_GROWTH * opened->reader.header.bytes + INSPECTED_SPARE_BYTES)
        return BPT_OK;
    bpt_universe *universe;
    TRY(create_from(opened->view, &opened->reader, host, &universe));
    *digest = bpt_universe_digest(universe);
    bpt_universe_destroy(universe);
    return BPT_OK;
}

bpt_status bpt_snapshot_inspect(const void *snapshot, size_t size, const bpt_host *host,
                                bpt_snapshot_info *info, bpt_config *config)
{
    EXACT_FLOATS;
    TRY(STRUCT_CHECK(info));
    opened opened;
    uint64_t digest;
    bpt_status status = open_snapshot(&opened, snapshot, size, host);
    if (status == BPT_OK) status = inspect_digest(&opened, &digest);
    if (status == BPT_OK) {
        const snapshot_header *header = &opened.reader.header;
        const bpt_snapshot_info found = {.format = header->format,
                                         .physics = header->oldest_physics,
                                         .tick = opened.view->tick,
                                         .bytes = header->bytes,
                                         .digest = digest};
        status = STRUCT_WRITE(info, &found);
        if (config) bpt_config_assign(config, &opened.view->config);
    }
    close_snapshot(&opened);
    return status;
}

/* The header comes first, so that a file which is no snapshot allocates nothing. */
static bpt_status read_file(const input_file *file, const bpt_host *host, void **snapshot)
{
    snapshot_header first, header;
    TRY(input_read(file, &first, file->bytes < sizeof first ? file->bytes : sizeof first));
    TRY(snapshot_read_header(&first, file->bytes, &header));
    if (file->bytes > header.bytes)
        return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot is damaged: the file goes on past its end");

    TRY(memory_allocate(host, header.bytes, "the snapshot's file", snapshot));
    memcpy(*snapshot, &header, sizeof header);
    return input_read(file, (char *)*snapshot + sizeof header, header.bytes - sizeof header);
}

bpt_status bpt_universe_load(const char *path, const bpt_host *host, bpt_universe **universe)
{
    bpt_host resolved;
    input_file file;
    REQUIRE(universe);
    TRY(host_resolve(host, &resolved));
    TRY(input_open(path, &file));

    void *snapshot = NULL;
    bpt_status status = read_file(&file, &resolved, &snapshot);
    input_close(&file);
    if (status == BPT_OK)
        status = bpt_universe_from_snapshot(snapshot, (size_t)file.bytes, host, universe);
    memory_release(&resolved, snapshot);
    return status;
}

bpt_status bpt_universe_clone(const bpt_universe *universe, const bpt_host *host,
                              bpt_universe **clone)
{
    EXACT_FLOATS;
    REQUIRE(clone);
    REQUIRE_IDLE(universe);
    HOLD(&universe->queue.lock);
    universe_sort_commands(universe);
    return create_from(universe, NULL, host ? host : &universe->workers.host, clone);
}

uint32_t bpt_universe_oldest_physics(const bpt_universe *universe)
{
    return universe->oldest_physics;
}
