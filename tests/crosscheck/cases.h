/* The universes whose digests every target must reproduce. */
#ifndef BPT_TESTS_CROSSCHECK_CASES_H
#define BPT_TESTS_CROSSCHECK_CASES_H

#include <bpt/bpt.h>
#include <stdbool.h>

typedef struct digest_case {
    const char *name;
    const char *settings; /* name=value, separated by spaces. */
    bool steered;         /* Painted, and given a command of each kind. */
} digest_case;

/* Ends with a NULL name. The first is the one whose snapshot travels. */
extern const digest_case CASES[];

bpt_universe *case_create(const digest_case *which, const bpt_host *host);

/* Exits with the library's message unless `status` is BPT_OK. */
void must(bpt_status status);

#endif
