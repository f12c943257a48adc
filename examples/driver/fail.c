/* Ending the program with a message that names the cause. */
#include "fail.h"

#include "progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { EXIT_BAD_INPUT = 2 };

#define SAY(format)                                                                                \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        progress_clear();                                                                          \
        fputs("bpt: ", stderr);                                                                    \
        vfprintf(stderr, format, arguments);                                                       \
        fputc('\n', stderr);                                                                       \
        va_end(arguments);                                                                         \
    } while (0)

/* Both leave by quick_exit, whose handler removes a half-written file. */
void refuse(const char *format, ...)
{
    SAY(format);
    quick_exit(EXIT_BAD_INPUT);
}

void give_up(const char *format, ...)
{
    SAY(format);
    quick_exit(EXIT_FAILURE);
}

void remark(const char *format, ...)
{
    SAY(format);
}

void require(bpt_status status, const char *subject)
{
    if (status == BPT_OK) return;
    if (status == BPT_ERROR_MEMORY) give_up("%s", bpt_error_message());
    if (subject) refuse("%s: %s", subject, bpt_error_message());
    refuse("%s", bpt_error_message());
}

void *allocate(size_t count, size_t size)
{
    void *block = calloc(count ? count : 1, size);
    if (!block) give_up("out of memory for %zu items of %zu bytes", count, size);
    return block;
}
