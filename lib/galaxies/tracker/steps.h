/* What a tick and a reconciling both do to a galaxy. A slot is that of its well. */
#ifndef BPT_GALAXIES_TRACKER_STEPS_H
#define BPT_GALAXIES_TRACKER_STEPS_H

#include "core/math/exact.h"
#include "galaxies/survey.h"
#include "galaxies/tracker.h"
#include "stars/imf.h"

/* NULL if the slot has none. */
static inline galaxy *galaxy_in(const tracker *tracker, uint32_t slot)
{
    const uint32_t member = well_member(tracker->matter, slot);
    if (member == VACANT || !galaxy_lasts(&tracker->galaxies->records[member])) return NULL;
    return &tracker->galaxies->records[member];
}

/* A drawn star stands for a whole population, so it counts with the mean mass: one heavy star would
 * otherwise double a galaxy overnight. */
static inline float population_suns(const stars *stars, uint32_t lot)
{
    return (float)(stars->lots.count[lot] * imf_mean(stars->lots.metal_free[lot]));
}

static inline void for_each_band(tracker *tracker, worker_task *task)
{
    if (tracker->galaxies->lasting > 0)
        workers_run(tracker->workers, clouds_side(tracker->matter), task, tracker);
}

/* Founds a galaxy for each woken well that has none. The count of those that last is the caller's.
 */
void tracker_found_woken(tracker *tracker);
/* The same for wells that have no record yet, and it does count them. */
void tracker_add_wells(tracker *tracker);

/* Counts its members into its census. */
member_survey tracker_survey(const tracker *tracker, uint32_t slot, star_visitor newborn);
/* Until it has stars, a galaxy has the spin and colour of its gas. */
void take_after_gas(galaxy *galaxy, const matter *matter, const member_survey *found);
/* Adds a lot to its history. */
void tracker_enter_lot(const tracker *tracker, galaxy *galaxy, uint32_t lot);
/* Moves its traits on by `gyr`, in which it formed `rate` Suns a Gyr. */
void tracker_evolve(const tracker *tracker, uint32_t slot, const member_survey *found, double rate,
                    double gyr);
/* Gives the bins of its history from a tick on its present disorder. */
void tracker_note_disorder(const tracker *tracker, galaxy *galaxy, uint32_t from_tick);

#endif
