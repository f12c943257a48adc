/* Ending the program with a message that names the cause. */
#ifndef DRIVER_FAIL_H
#define DRIVER_FAIL_H

#include <bpt/base.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))

/* For a fault in what the user gave: exit status 2. */
_Noreturn void refuse(const char *format, ...) PRINTF_LIKE;
/* For a fault of the machine, such as a full disk: exit status 1. */
_Noreturn void give_up(const char *format, ...) PRINTF_LIKE;
/* Says something on stderr and carries on. */
void remark(const char *format, ...) PRINTF_LIKE;

/* Ends the program if a library call failed. `subject`, unless NULL, goes before its message. */
void require(bpt_status status, const char *subject);

/* Zeroed memory, never NULL. */
void *allocate(size_t count, size_t size) __attribute__((malloc, returns_nonnull));

/* Grows an array to hold `count` items if its `capacity` is less. Its contents are lost. */
#define MAKE_ROOM(array, capacity, count)                                                          \
    do {                                                                                           \
        if ((capacity) >= (count)) break;                                                          \
        free(array);                                                                               \
        (capacity) = (count);                                                                      \
        (array) = allocate(capacity, sizeof *(array));                                             \
    } while (0)

#endif
