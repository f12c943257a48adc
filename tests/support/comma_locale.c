/* A locale that writes a half as "0,5". */
#include "support/comma_locale.h"

#include "support/testing.h"

#include <locale.h>

int enter_comma_locale(void **state)
{
    (void)state;
    const char *build = getenv("BPT_BUILD");
    assert_int_equal(setenv("LOCPATH", build ? build : "build", 1), 0);
    assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
    assert_string_equal(localeconv()->decimal_point, ",");
    return 0;
}

int leave_comma_locale(void **state)
{
    (void)state;
    assert_non_null(setlocale(LC_NUMERIC, "C"));
    return 0;
}
