/* cmocka, and assertions that show their values when they fail. */
#ifndef BPT_TESTS_TESTING_H
#define BPT_TESTS_TESTING_H

#include <bpt/base.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* A NaN is in no range. */
static inline void check_between(double value, double low, double high, const char *text,
                                 const char *file, int line)
{
    if (value >= low && value <= high) return;
    print_error("%s is %.9g, outside %.9g to %.9g\n", text, value, low, high);
    _fail(file, line);
    abort();
}

static inline void check_status(bpt_status status, bpt_status expected, const char *words,
                                const char *text, const char *file, int line)
{
    if (status == expected && strstr(bpt_error_message(), words)) return;
    print_error("%s gave status %d, \"%s\"\n", text, status, status ? bpt_error_message() : "");
    _fail(file, line);
    abort();
}

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    check_between((value) - (double)(expected), -(tolerance), tolerance, #value " - " #expected,   \
                  __FILE__, __LINE__)
#define assert_ok(call) check_status(call, BPT_OK, "", #call, __FILE__, __LINE__)
/* The call fails with this status, and its message holds these words. */
#define assert_refused(call, status, words)                                                        \
    check_status(call, status, words, #call, __FILE__, __LINE__)

#endif
