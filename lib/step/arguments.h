/* Checks on the arguments of public calls. */
#ifndef BPT_STEP_ARGUMENTS_H
#define BPT_STEP_ARGUMENTS_H

#include "core/status.h"

/* Returns from the calling function if a pointer is NULL. */
#define REQUIRE(pointer)                                                                           \
    do {                                                                                           \
        if (!(pointer)) return FAIL(BPT_ERROR_ARGUMENT, "%s: `%s` is NULL", __func__, #pointer);   \
    } while (0)

#endif
