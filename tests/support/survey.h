/* A whole run, measured through the public API. */
#ifndef BPT_TESTS_SUPPORT_SURVEY_H
#define BPT_TESTS_SUPPORT_SURVEY_H

#include <bpt/bpt.h>

enum { TENTHS = 10, TUBE_BANDS = 8 };

/* Times are shares of the life. Whatever is not dated is taken when the universe has returned. */
typedef struct survey {
    bpt_scale scale;
    bpt_stats end;
    double ledger_gap; /* The worst of any tick, up to dissipation, over the whole mass. */

    double born_in_tenth[TENTHS];
    double first_star, last_metal_free_star;
    double feeding_at_a_fifth, feeding_at_the_end; /* Shares of the woken wells. */
    uint32_t kinds_seen;                           /* How many of the kinds there ever were. */

    uint32_t full_bodies;
    double bodies_left;       /* Over those at the Physical Nova. */
    double densest_tenth;     /* The share of mass in the densest tenth of 4 x 4-cell patches. */
    double bands[TUBE_BANDS]; /* The mass in equal-area bands round the tube; 1 is even. */
} survey;

/* `settings` are as for universe_with. */
survey survey_run(const char *settings, uint32_t seed);

double born_over_drawn(const survey *survey);

#endif
