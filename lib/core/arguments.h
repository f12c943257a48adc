/* Checks on the arguments of public calls. */
#ifndef BPT_CORE_ARGUMENTS_H
#define BPT_CORE_ARGUMENTS_H

#include "core/sized.h"
#include "core/status.h"

#include <inttypes.h>

/* Returns from the calling function if a pointer is NULL. */
#define REQUIRE(pointer)                                                                           \
    do {                                                                                           \
        if (!(pointer)) return FAIL(BPT_ERROR_ARGUMENT, "%s: `%s` is NULL", __func__, #pointer);   \
    } while (0)

static inline bpt_status check_sides(const char *what, uint32_t width, uint32_t height,
                                     uint32_t most)
{
    if (width > 0 && height > 0 && width <= most && height <= most) return BPT_OK;
    return FAIL(width > 0 && height > 0 ? BPT_ERROR_LIMIT : BPT_ERROR_ARGUMENT,
                "the sides of %s must be from 1 to %" PRIu32 ", not %" PRIu32 " by %" PRIu32, what,
                most, width, height);
}

#endif
