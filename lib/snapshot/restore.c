/* Giving a universe the state of a snapshot, of a file or of another universe. */
#include "core/math/float_mode.h"
#include "core/status.h"
#include "core/system/files.h"
#include "snapshot/read.h"

#include <string.h>

/* A walk over the universe that is to be overwritten, in step with the list of its source. */
typedef struct copier {
    state_walk walk;
    state_part *next;
} copier;

/* A valid snapshot, and the aligned copy of it that the view points into if one was needed. */
typedef struct opened {
    bpt_universe view;
    void *copy;
} opened;

/* Values are copied at once, since they count the arrays that the walk names next. */
static void copy_value(state_walk *walk, const char *name, void *value, size_t bytes)
{
    (void)name;
    state_part *part = ((copier *)walk)->next++;
    memcpy(value, part->from, bytes);
    part->bytes = 0;
}

static void aim_array(state_walk *walk, const char *name, void *pointer, uint64_t bytes)
{
    (void)name;
    (void)bytes;
    state_part *part = ((copier *)walk)->next++;
    memcpy((void *)&part->to, pointer, sizeof part->to);
}

/* The source, a view or a universe, has the same config. A failure changes nothing. */
static bpt_status overwrite(bpt_universe *universe, const bpt_universe *source)
{
    TRY(commands_fit(&universe->commands, source->commands.count, &universe->workers));
    TRY(universe_fit(universe, source));

    part_list list;
    parts_list(&list, source);
    copier copier = {{copy_value, aim_array}, .next = &list.parts[1]};
    parts_walk(universe, &universe->commands, &copier.walk, &list.module);
    parts_copy(list.parts, list.count, &universe->workers);

    universe->oldest_physics = source->oldest_physics;
    universe_restored(universe);
    return BPT_OK;
}

static bpt_status create_from(const bpt_universe *source, const bpt_host *host,
                              bpt_universe **universe)
{
    bpt_universe *fresh;
    TRY(bpt_universe_create(&source->config, host, &fresh));
    const bpt_status status = overwrite(fresh, source);
    if (status == BPT_OK)
        *universe = fresh;
    else
        bpt_universe_destroy(fresh);
    return status;
}

/* Builds the other config's universe beside this one, and changes places with it. */
static bpt_status replace(bpt_universe *universe, const bpt_universe *source)
{
    bpt_universe *fresh;
    TRY(create_from(source, &universe->workers.host, &fresh));

    bpt_universe old = *universe;
    *universe = *fresh;
    universe->events = old.events;
    old.events = fresh->events;
    universe->watch = old.watch;
    universe->ticks_timed = old.ticks_timed;
    memcpy(universe->epoch_seconds, old.epoch_seconds, sizeof old.epoch_seconds);
    event_buffer_empty(&universe->events);

    *fresh = old;
    bpt_universe_destroy(fresh);
    return BPT_OK;
}

/* `opened->copy` is to be given back whether this fails or not. */
static bpt_status open_snapshot(opened *opened, const void *snapshot, size_t size,
                                const workers *workers)
{
    opened->copy = NULL;
    if ((uintptr_t)snapshot % SECTION_ALIGNMENT == 0)
        return snapshot_read(snapshot, size, workers, &opened->view);

    snapshot_header header;
    TRY(snapshot_read_header(snapshot, size, &header));
    TRY(memory_allocate(&workers->host, header.bytes, "an aligned copy of the snapshot",
                        &opened->copy));
    memcpy(opened->copy, snapshot, (size_t)header.bytes);
    return snapshot_read(opened->copy, (size_t)header.bytes, workers, &opened->view);
}

static bool same_config(const bpt_universe *a, const bpt_universe *b)
{
    const void *values = &a->config.values;
    return memcmp(values, (const void *)&b->config.values, sizeof a->config.values) == 0;
}

bpt_status bpt_universe_restore(bpt_universe *universe, const void *snapshot, size_t size)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);

    opened opened;
    bpt_status status = open_snapshot(&opened, snapshot, size, &universe->workers);
    if (status == BPT_OK)
        status = same_config(universe, &opened.view) ? overwrite(universe, &opened.view)
                                                     : replace(universe, &opened.view);
    memory_release(&universe->workers.host, opened.copy);
    return status;
}

bpt_status bpt_universe_from_snapshot(const void *snapshot, size_t size, const bpt_host *host,
                                      bpt_universe **universe)
{
    EXACT_FLOATS;
    workers workers;
    REQUIRE(universe);
    TRY(workers_create(&workers, host));

    opened opened;
    bpt_status status = open_snapshot(&opened, snapshot, size, &workers);
    if (status == BPT_OK) status = create_from(&opened.view, host, universe);
    memory_release(&workers.host, opened.copy);
    workers_destroy(&workers);
    return status;
}

bpt_status bpt_snapshot_inspect(const void *snapshot, size_t size, const bpt_host *host,
                                bpt_snapshot_info *info, bpt_config *config)
{
    EXACT_FLOATS;
    TRY(STRUCT_CHECK(info));
    snapshot_header header;
    workers workers;
    TRY(snapshot_read_header(snapshot, size, &header));
    TRY(workers_create(&workers, host));

    opened opened;
    bpt_status status = open_snapshot(&opened, snapshot, size, &workers);
    if (status == BPT_OK) {
        const bpt_snapshot_info found = {.format = header.format,
                                         .physics = header.oldest_physics,
                                         .tick = opened.view.tick,
                                         .bytes = header.bytes,
                                         .digest = digest_of(&opened.view, &workers)};
        status = STRUCT_WRITE(info, &found);
        if (config) bpt_config_assign(config, &opened.view.config);
    }
    memory_release(&workers.host, opened.copy);
    workers_destroy(&workers);
    return status;
}

/* The header comes first, so that a file which is no snapshot takes no memory. */
static bpt_status read_file(const disk_file *file, const bpt_host *host, void **snapshot)
{
    snapshot_header first, header;
    TRY(disk_read(file, &first, file->bytes < sizeof first ? file->bytes : sizeof first));
    TRY(snapshot_read_header(&first, file->bytes, &header));
    if (file->bytes > header.bytes)
        return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot is damaged: the file goes on past its end");

    TRY(memory_allocate(host, header.bytes, "the snapshot's file", snapshot));
    memcpy(*snapshot, &header, sizeof header);
    return disk_read(file, (char *)*snapshot + sizeof header, header.bytes - sizeof header);
}

bpt_status bpt_universe_load(const char *path, const bpt_host *host, bpt_universe **universe)
{
    bpt_host resolved;
    disk_file file;
    REQUIRE(universe);
    TRY(host_resolve(host, &resolved));
    TRY(disk_open(path, &file));

    void *snapshot = NULL;
    bpt_status status = read_file(&file, &resolved, &snapshot);
    disk_close(&file);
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
    return create_from(universe, host ? host : &universe->workers.host, clone);
}

uint32_t bpt_universe_oldest_physics(const bpt_universe *universe)
{
    return universe->oldest_physics;
}
