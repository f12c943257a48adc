/* Parsing JSON that a person typed, with failures that name the cause and the line. */
#ifndef BPT_JSON_PARSE_H
#define BPT_JSON_PARSE_H

#include <bpt/base.h>
#include <cjson/cJSON.h>

/* The caller frees `*tree` with cJSON_Delete. */
bpt_status json_parse(const char *text, size_t length, cJSON **tree);

#endif
