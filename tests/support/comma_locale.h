/* A locale that writes a half as "0,5". The build makes it, so the system need not have one. */
#ifndef BPT_TESTS_COMMA_LOCALE_H
#define BPT_TESTS_COMMA_LOCALE_H

/* A set-up and a tear-down for cmocka_unit_test_setup_teardown(). */
int enter_comma_locale(void **state);
int leave_comma_locale(void **state);

#endif
