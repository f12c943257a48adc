/* A config as a snapshot and a digest hold it: by name, so that parameters can come and go. */
#ifndef BPT_SNAPSHOT_STORED_CONFIG_H
#define BPT_SNAPSHOT_STORED_CONFIG_H

#include "config/config.h"
#include "core/state.h"

#define CONFIG_PART_NAME "parameters"

enum { PARAMETER_NAME_SIZE = 32, STORED_PARAMETERS = sizeof(parameters) / sizeof(double) };

typedef struct stored_parameter {
    uint8_t name[PARAMETER_NAME_SIZE]; /* Padded with zeros. */
    uint64_t bits;       /* The seed, or a double: AUTO where it follows from the others. */
    uint64_t at_default; /* Whether a release that lacks it would run the same universe. */
} stored_parameter;

state_layout stored_parameter_layout(void);

void config_store(const parameters *values, stored_parameter rows[STORED_PARAMETERS]);
/* Checks each value as setting it does. A parameter that is not stored keeps its default. One that
 * this release lacks is ignored, if it is at its default or has gone with an older physics. */
bpt_status config_recall(bpt_config *config, const stored_parameter *rows, uint64_t count,
                         bool older_physics);

/* A parameter counts by the value in effect, and not at all if its default would give that. */
uint64_t config_digest(const parameters *values);

/* Whether a stored name ends within `size` bytes, and is fit to be put in a message. */
bool stored_name_is_plain(const char *name, size_t size);

#endif
