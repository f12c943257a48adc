/* The records of format 1, which did not describe them. */
#ifndef BPT_SNAPSHOT_FORMAT_1_H
#define BPT_SNAPSHOT_FORMAT_1_H

#include "core/state.h"

/* The layout of a section such as "stars.lots"; false if format 1 had none of that name. */
bool format_1_layout(const char *section, state_layout *layout);

#endif
