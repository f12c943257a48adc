/* A snapshot as a view: binding its config and its state, and checking their meaning. */
#include "snapshot/view.h"

#include "core/status.h"
#include "snapshot/migrate.h"
#include "snapshot/stored_config.h"

/* The config and the commands are checked as a host's are, so their objections need rewording. */
static bpt_status as_snapshot_error(bpt_status status)
{
    if (status == BPT_OK || status == BPT_ERROR_SNAPSHOT || status == BPT_ERROR_MEMORY)
        return status;
    return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot holds no valid universe: %s",
                bpt_error_message());
}

static bpt_status bind_config(snapshot_reader *reader, bpt_universe *view)
{
    const stored_parameter *rows = NULL;
    const uint64_t count = reader_count(reader, "config." CONFIG_PART_NAME);
    if (count == 0) return DAMAGED("it lacks section config." CONFIG_PART_NAME);
    reader->module = BPT_MODULE_CONFIG;
    reader->walk.array(&reader->walk, CONFIG_PART_NAME, stored_parameter_layout(), (void *)&rows,
                       count);
    TRY(reader->status);

    bpt_config config;
    TRY(config_recall(&config, rows, count, reader->header.physics < BPT_PHYSICS_VERSION));
    return universe_view(view, &config);
}

static bpt_status bind_and_check(snapshot_reader *reader, bpt_universe *view,
                                 const workers *workers)
{
    TRY(bind_config(reader, view));
    parts_walk(view, &view->commands, &reader->walk, &reader->module);
    TRY(reader->status);
    view->oldest_physics = reader->header.oldest_physics;
    if (snapshot_is_older(reader)) TRY(migrate_view(reader, view));
    return universe_check(view, workers);
}

bpt_status snapshot_view(snapshot_reader *reader, bpt_universe *view, const workers *workers)
{
    return as_snapshot_error(bind_and_check(reader, view, workers));
}
