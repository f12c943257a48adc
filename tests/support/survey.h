/* A whole run, measured through the public API. */
#ifndef BPT_TESTS_SUPPORT_SURVEY_H
#define BPT_TESTS_SUPPORT_SURVEY_H

#include "support/galaxy_survey.h"

#include <bpt/bpt.h>

enum { TENTHS = 10, TUBE_BANDS = 8, HEAVY_CLASSES = 3 };

/* Stars are counted above each of these birth masses. */
static const double HEAVY_SUNS[HEAVY_CLASSES] = {8, 25, 60};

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

    /* The busiest tenth is by stars born, as bpt_stats has it, and may begin at any tick. */
    double peak_gyr;       /* The middle of the busiest tenth. */
    double formed_early;   /* The share of the mass formed by 1.5 Gyr. */
    double last_over_peak; /* The last tenth over the busiest. */

    double heavy_born[HEAVY_CLASSES], heavy_due[HEAVY_CLASSES];
    double stars_a_draw; /* The mean size of a star's lot, which widens the counting error. */
    double torn_apart;   /* By pair instability. */
    double late_metals;  /* The median of the stars born in the second half, in solar. */
    double most_metals;  /* Of any star. */

    double bodies_left;       /* Over those at the Physical Nova. */
    double densest_tenth;     /* The share of mass in the densest tenth of 4 x 4-cell patches. */
    double contrast;          /* The rms of those patches' density contrast. */
    double bands[TUBE_BANDS]; /* The mass in equal-area bands round the tube; 1 is even. */

    galaxy_survey galaxies;
} survey;

/* `settings` are as for universe_with. This audits the ledger at every tick from the Physical Nova
 * to dissipation and, with no settings, the galaxies' members at every flip of the life. */
survey survey_run(const char *settings, uint32_t seed);
/* The same but for what needs a look at every tick, and with the ledger at the return alone. */
survey survey_quickly(const char *settings, uint32_t seed);

double born_over_drawn(const survey *survey);

#endif
