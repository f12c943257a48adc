/* Stars, born in lots from the cold gas of clouds, and followed to their ends.
 *
 * A tick of the life runs: stars_reserve, matter_advance, stars_form, stars_age. */
#ifndef BPT_STARS_STARS_H
#define BPT_STARS_STARS_H

#include "stars/population/form.h"
#include "stars/population/gate.h"
#include "stars/population/lives.h"

uint64_t stars_bytes(const stars_settings *settings);
/* stars_destroy is safe after a failure, and on a zeroed struct. */
bpt_status stars_create(stars *stars, const stars_settings *settings, const workers *workers);
void stars_destroy(stars *stars, const workers *workers);

/* Makes room for `body_members` (as in matter_reserve), and for all that one tick can do when
 * the ledger holds `total_mass`. Call it before each tick of the life and beside each
 * matter_reserve. It changes no state, and is a few comparisons when there is room. */
bpt_status stars_reserve(stars *stars, uint32_t body_members, double total_mass,
                         const workers *workers);
/* For when the bodies are replaced: no lots, pending gas or metals. The counts of births and
 * deaths so far stand, and the lots' ids stay used. */
void stars_restart(stars *stars, const workers *workers);

/* See core/state.h. A view needs only `settings` before its walk. The matter view must have
 * passed its own check. */
void stars_walk(stars *stars, state_walk *walk);
bpt_status stars_check(const stars *view, const matter *matter_view, const workers *workers);
bpt_status stars_fit(stars *stars, const struct stars *view, const matter *matter_view,
                     const workers *workers);
void stars_restored(stars *stars, uint32_t tick, const workers *workers);

#endif
