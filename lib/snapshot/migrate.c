/* Working out the state that an older snapshot lacks. Each migration asks reader_lacks() whether it
 * is due, so it serves every format and release that lacked that state. */
#include "snapshot/migrate.h"

/* Format 1 kept each lot as one record. */
static const state_field OLD_LOT_FIELDS[] = {
    FIELD(lot, cells),
    FIELD(lot, birth_suns),
    FIELD(lot, metals),
    FIELD(lot, count),
    STATE_FIELD_AT("member", lot, body, 1, 0, 0),
    FIELD(lot, born_tick),
    FIELD(lot, kind),
    FIELD(lot, metal_free),
};

static bpt_status spread_lots_into_columns(snapshot_reader *reader, stars *view)
{
    const lot *old = NULL;
    reader->module = BPT_MODULE_STARS;
    STATE_RECORDS(&reader->walk, "lots", old, view->totals.lots, OLD_LOT_FIELDS);
    TRY(reader->status);
    for (uint32_t index = 0; index < view->totals.lots; index++) lot_write(view, index, old[index]);
    return BPT_OK;
}

static bool lacks_lot_columns(const snapshot_reader *reader)
{
    static const char *const COLUMNS[] = {
        "stars.lots.cells", "stars.lots.birth_suns", "stars.lots.metals", "stars.lots.count",
        "stars.lots.body",  "stars.lots.born_tick",  "stars.lots.kind",   "stars.lots.metal_free"};
    for (size_t i = 0; i < sizeof COLUMNS / sizeof *COLUMNS; i++)
        if (!reader_lacks(reader, COLUMNS[i], NULL)) return false;
    return true;
}

bpt_status migrate_view(snapshot_reader *reader, bpt_universe *view)
{
    view->galaxies.untracked = reader_lacks(reader, "galaxies.records", NULL);
    return lacks_lot_columns(reader) ? spread_lots_into_columns(reader, &view->stars) : BPT_OK;
}

bpt_status migrate_universe(const snapshot_reader *reader, bpt_universe *universe)
{
    if (!reader_lacks(reader, "galaxies.records", NULL)) return BPT_OK;
    TRY(galaxies_reserve(&universe->galaxies, wells_count(&universe->matter).members,
                         &universe->workers));
    galaxies_reconcile(universe_tracker(universe));
    return BPT_OK;
}
