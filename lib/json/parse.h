/* Parsing JSON that a person typed, with failures that name the cause and the line. */
#ifndef BPT_JSON_PARSE_H
#define BPT_JSON_PARSE_H

#include "core/symbols.h"

#include <bpt/base.h>
#include <cjson/cJSON.h>
#include <stdbool.h>

/* The library calls cJSON_ParseWithOpts and cJSON_Delete and nothing else of cJSON's. A host may
 * bring an older copy, whose functions take the place of ours one by one: these two are in every
 * copy, so a tree is always freed through the hooks that allocated it. */
static inline bool json_is(const cJSON *item, int type)
{
    return (item->type & type) != 0;
}

/* A number arrives as a string: this blank, and then the number just as it was written. */
#define JSON_NUMBER_MARK '\t'

/* The caller frees `*tree` with cJSON_Delete. */
bpt_status json_parse(const char *text, size_t length, cJSON **tree);

#endif
