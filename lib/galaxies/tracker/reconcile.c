/* Catching up with changes that were made outside a tick of the life. */
#include "galaxies/members.h"
#include "galaxies/tracker/steps.h"

#include <string.h>

/* A galaxy that is found with stars takes its recent rate over this long. */
static const double RECENT_GYR = 0.5;
/* It then evolves in this many steps of as long, which lets its traits settle. */
enum { SETTLING_STEPS = 16 };

/* Runs the next statement for the slot of each galaxy's well in a band. */
#define FOR_EACH_GALAXY_SLOT(slot, tracker, band)                                                  \
    for (uint32_t slot = wells_in_band((tracker)->matter, band).begin;                             \
         (slot) < wells_in_band((tracker)->matter, band).end; (slot)++)                            \
        if (galaxy_in(tracker, slot))

static void recount_band(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const tracker *tracker = context;
    FOR_EACH_GALAXY_SLOT(slot, tracker, band) tracker_survey(tracker, slot, (star_visitor){0});
}

static void settle_band(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const tracker *tracker = context;
    FOR_EACH_GALAXY_SLOT(slot, tracker, band)
    {
        galaxy *galaxy = galaxy_in(tracker, slot);
        for (int past = 0; past < NUCLEUS_SURVEYS; past++)
            galaxy->eddington[past] = (float)well_record_in(tracker->matter, slot)->eddington;
        if (galaxy->traits.formed_suns == 0) continue;
        const double rate = galaxy->traits.rate;
        for (int step = 0; step < SETTLING_STEPS; step++) {
            const member_survey found = tracker_survey(tracker, slot, (star_visitor){0});
            tracker_evolve(tracker, slot, &found, rate, RECENT_GYR);
        }
        tracker_note_disorder(tracker, galaxy, 0);
        galaxy->earlier = galaxy->traits;
    }
}

/* The lots that are still new are left to the next survey. */
static void enter_old_lots(const tracker *tracker)
{
    const stars *stars = tracker->stars;
    const uint32_t now = min_u32(tracker->tick, stars->settings.final_tick);
    const uint32_t surveyed = now - now % stars->settings.survey_ticks;
    for (uint32_t lot = 0; lot < stars->totals.lots; lot++) {
        if (stars->lots.count[lot] == 0 || stars->lots.born_tick[lot] > surveyed) continue;
        const place at =
            body_place(tracker->matter, body_slot(tracker->matter, stars->lots.body[lot]));
        const uint32_t member = galaxy_at_place(tracker->matter, at, tracker->workers);
        if (member == NO_GALAXY) continue;
        galaxy *galaxy = &tracker->galaxies->records[member];
        tracker_enter_lot(tracker, galaxy, lot);
        if ((surveyed - stars->lots.born_tick[lot]) * stars->settings.gyr_per_tick < RECENT_GYR)
            galaxy->traits.rate += population_suns(stars, lot) / (float)RECENT_GYR;
    }
}

static void end_galaxies_without_wells(const tracker *tracker)
{
    galaxies *galaxies = tracker->galaxies;
    for (uint32_t member = 0; member < galaxies->totals.records; member++) {
        galaxy *galaxy = &galaxies->records[member];
        if (!galaxy_lasts(galaxy) || well_slot(tracker->matter, member) != VACANT) continue;
        galaxy->end.tick = tracker->tick;
    }
}

void galaxies_reconcile(tracker tracker)
{
    galaxies *galaxies = tracker.galaxies;
    const bool afresh = galaxies->totals.records == 0;
    end_galaxies_without_wells(&tracker);
    tracker_add_wells(&tracker);
    for_each_band(&tracker, recount_band);
    if (!afresh || galaxies->lasting == 0) return;
    enter_old_lots(&tracker);
    for_each_band(&tracker, settle_band);
}

void galaxies_forget(galaxies *galaxies)
{
    galaxies->totals = (galaxies_totals){0};
    galaxies->lasting = 0;
}

void galaxies_forget_stars(galaxies *galaxies)
{
    for (uint32_t member = 0; member < galaxies->totals.records; member++) {
        galaxy *galaxy = &galaxies->records[member];
        memset(galaxy->own, 0, sizeof galaxy->own);
        memset(galaxy->accreted, 0, sizeof galaxy->accreted);
        memset(galaxy->birth_metals, 0, sizeof galaxy->birth_metals);
        galaxy->traits.formed_suns = galaxy->traits.disk_suns = galaxy->traits.rate = 0;
        galaxy->earlier = galaxy->traits;
        galaxy->owed_cells = 0;
    }
}
