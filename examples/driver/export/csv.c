/* A universe's tables as CSV. */
#include "csv.h"

#include "../fail.h"
#include "../output.h"

#include <bpt/records.h>
#include <stdio.h>
#include <string.h>

enum { NAME_BYTES = 64 };

static const char *table_for(const options *options)
{
    const bpt_table *table = NULL;
    if (options->table) {
        require(bpt_table_find(options->table, &table), "--table");
        return table->name;
    }
    const char *slash = strrchr(options->out_path, '/');
    const char *file = slash ? slash + 1 : options->out_path;
    char stem[NAME_BYTES];
    snprintf(stem, sizeof stem, "%.*s", (int)(strlen(file) - strlen(".csv")), file);
    return bpt_table_find(stem, &table) == BPT_OK ? table->name : "bodies";
}

static uint32_t flags_for(const options *options)
{
    return options->cartesian ? BPT_CSV_CARTESIAN : 0;
}

static bpt_status drop_text(void *user, const char *text, size_t length)
{
    (void)user, (void)text, (void)length;
    return BPT_ERROR_STATE;
}

void csv_check(const bpt_universe *universe, const options *options)
{
    const bpt_status status =
        bpt_universe_write_csv(universe, table_for(options), flags_for(options), drop_text, NULL);
    if (status != BPT_ERROR_STATE) require(status, "--cartesian");
}

static bpt_status write_text(void *file, const char *text, size_t length)
{
    return bpt_file_write(file, text, length);
}

void csv_write(const bpt_universe *universe, const options *options)
{
    bpt_file *file = output_begin(options->out_path, 0);
    if (bpt_universe_write_csv(universe, table_for(options), flags_for(options), write_text, file))
        give_up("%s", bpt_error_message());
    output_finish(file);
}
