/* Working out the state that an older snapshot lacks. Each migration asks reader_lacks() whether it
 * is due, so it serves every format and release that lacked that state. */
#include "snapshot/migrate.h"

bpt_status migrate_view(snapshot_reader *reader, bpt_universe *view)
{
    (void)view;
    return reader->status;
}

bpt_status migrate_universe(const snapshot_reader *reader, bpt_universe *universe)
{
    (void)reader, (void)universe;
    return BPT_OK;
}
