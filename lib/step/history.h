/* What a run remembers of its past: a row for each tick of the life, and its census on return. */
#ifndef BPT_STEP_HISTORY_H
#define BPT_STEP_HISTORY_H

#include "stars/stars.h"

/* What happened in one tick of the life, and what stood at its end. */
typedef struct history_row {
    uint32_t bodies, wells, wells_feeding, reserved;
    uint64_t stars_born, supernovae;
    double suns_formed, metal_free_suns_formed;
    double scale_factor;
} history_row;

/* What there is at one tick. The decay takes all of it, so a run keeps one for its summary. */
typedef struct census {
    uint32_t bodies, lots;
    uint32_t wells, well_sites, wells_feeding, reserved;
    uint64_t kinds[BPT_KIND_COUNT];
    double heaviest_well;
} census;

typedef struct history {
    history_row *rows; /* Row i is tick i + 1 of the life. */
    census on_return;  /* Zero until then. */
} history;

census census_of(const matter *matter, const stars *stars);

/* See core/state.h. `lived` counts the rows. */
void history_walk(history *history, uint32_t lived, state_walk *walk);
bpt_status history_check(const history *view, uint32_t lived);

#endif
