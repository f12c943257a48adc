/* Failing with a message that names the cause. */
#ifndef BPT_CORE_STATUS_H
#define BPT_CORE_STATUS_H

#include "core/symbols.h"

#include <bpt/base.h>

enum { MESSAGE_BYTES = 1024 };

/* Records this thread's error message. */
void explain_failure(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Records the message and yields `status`. */
#define FAIL(status, ...) (explain_failure(__VA_ARGS__), (status))

/* Returns from the calling function if `call` fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const bpt_status tried_ = (call);                                                          \
        if (tried_ != BPT_OK) return tried_;                                                       \
    } while (0)

#endif
