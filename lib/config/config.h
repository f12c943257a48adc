/* The config behind the public handle. */
#ifndef BPT_CONFIG_CONFIG_H
#define BPT_CONFIG_CONFIG_H

#include "config/parameters.h"

struct bpt_config {
    parameters values; /* Each is within its range. No padding, so memcmp compares them. */
    bpt_host host;     /* Whose allocator it came from. */
};

/* For a config that is not to be destroyed, such as one on the stack. */
void config_defaults(bpt_config *config);

#endif
