/* A config as a snapshot holds it: by name, so that a later release can add parameters. */
#ifndef BPT_SNAPSHOT_STORED_CONFIG_H
#define BPT_SNAPSHOT_STORED_CONFIG_H

#include "config/config.h"

#include <stdbool.h>

#define CONFIG_PART_NAME "parameters"

enum { PARAMETER_NAME_SIZE = 32, STORED_PARAMETERS = sizeof(parameters) / sizeof(double) };

typedef struct stored_parameter {
    char name[PARAMETER_NAME_SIZE]; /* Padded with zeros. */
    union {
        uint64_t seed;
        double number; /* AUTO where it follows from the others. */
    };
} stored_parameter;

typedef struct stored_config {
    stored_parameter rows[STORED_PARAMETERS];
} stored_config;

void config_store(const parameters *values, stored_config *stored);
/* Checks each value as setting it does. A parameter that is not stored keeps its default. */
bpt_status config_recall(bpt_config *config, const stored_parameter *rows, uint64_t bytes);

/* Whether a stored name ends within `size` bytes, and is fit to be put in a message. */
bool stored_name_is_plain(const char *name, size_t size);

#endif
