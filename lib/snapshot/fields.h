/* Records as their fields describe them: checking a stored layout, and converting between two. */
#ifndef BPT_SNAPSHOT_FIELDS_H
#define BPT_SNAPSHOT_FIELDS_H

#include "core/state.h"

/* Takes a table of fields from a snapshot; false unless each lies within the record they make. */
bool layout_from_table(state_layout *layout, const void *table, uint64_t table_bytes);

bool layouts_match(state_layout a, state_layout b);
/* NULL if it has none of that name. */
const state_field *layout_find(state_layout layout, const char *name);

/* Fills each field from the stored one of its name, or else with its default. A number of another
 * type keeps its value, as nearly as the new type can hold it. */
void records_convert(void *to, state_layout layout, const void *from, state_layout stored,
                     uint64_t count);

#endif
