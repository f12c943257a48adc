/* Each thread's last error message. */
#include "core/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char ELLIPSIS[] = "...";

static _Thread_local char message[MESSAGE_BYTES];

/* Cuts between characters, so that the text stays valid UTF-8. */
static void end_with_ellipsis(char text[MESSAGE_BYTES])
{
    size_t end = MESSAGE_BYTES - sizeof ELLIPSIS;
    while (end > 0 && ((unsigned char)text[end] & 0xc0) == 0x80) end--;
    memcpy(text + end, ELLIPSIS, sizeof ELLIPSIS);
}

void explain_failure(const char *format, ...)
{
    /* Composed apart, since an argument may be the last message. */
    char text[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (length >= MESSAGE_BYTES) end_with_ellipsis(text);
    memcpy(message, text, strlen(text) + 1);
}

const char *bpt_error_message(void)
{
    return message;
}
