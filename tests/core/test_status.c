/* Error messages. */
#include "core/status.h"
#include "support/testing.h"

#include <pthread.h>
#include <string.h>

static void *fail_elsewhere(void *began_empty)
{
    *(int *)began_empty = !*bpt_error_message();
    explain_failure("theirs");
    return NULL;
}

static void each_thread_has_its_own_message(void **state)
{
    (void)state;
    explain_failure("ours");
    int began_empty = 0;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, fail_elsewhere, &began_empty), 0);
    pthread_join(thread, NULL);
    assert_true(began_empty);
    assert_string_equal(bpt_error_message(), "ours");
}

static void a_message_may_quote_the_last(void **state)
{
    (void)state;
    explain_failure("level is %d", 300);
    explain_failure("line 2: %s", bpt_error_message());
    assert_string_equal(bpt_error_message(), "line 2: level is 300");
}

static void a_long_message_is_cut_between_characters(void **state)
{
    (void)state;
    static const char EURO[3] = "\xe2\x82\xac";
    char euros[3001] = {0};
    for (size_t i = 0; i + 1 < sizeof euros; i++) euros[i] = EURO[i % 3];
    for (int lead = 0; lead < 3; lead++) {
        explain_failure("%.*s%s", lead, "xx", euros);
        const char *ellipsis = strstr(bpt_error_message(), "...");
        assert_non_null(ellipsis);
        assert_int_equal((ellipsis - bpt_error_message() - lead) % 3, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_thread_has_its_own_message),
        cmocka_unit_test(a_message_may_quote_the_last),
        cmocka_unit_test(a_long_message_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
