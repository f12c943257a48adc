/* How far a moment is through the galaxies' histories and mergers. */
#ifndef BPT_SCENE_GALAXIES_MODEL_CLOCKS_H
#define BPT_SCENE_GALAXIES_MODEL_CLOCKS_H

#include "scene/galaxies/model/catalog.h"

/* In lives. */
#define INFALL_TIME 0.1
#define TAIL_TIME 0.2

static inline double ticks_a_bin(const moment *moment)
{
    return (double)moment->capture->timeline.life_ticks / GALAXY_AGE_BINS;
}

/* Lives since a tick. It stands still from the final well on. */
static inline double lives_since(const moment *moment, uint32_t tick)
{
    return moment->life -
           ((double)tick - PHYSICAL_NOVA_TICK) / moment->capture->timeline.life_ticks;
}

/* The births shown at a moment, in bins of the history. */
static inline double births_shown(const moment *moment)
{
    const uint32_t survey_ticks = galaxy_survey_ticks(moment->capture->timeline.life_ticks);
    return moment->life * GALAXY_AGE_BINS - 1 - survey_ticks / ticks_a_bin(moment);
}

/* How far a galaxy has fallen into its heir, 0 to 1. */
static inline double infall_progress(const galaxy *record, const moment *moment)
{
    if (record->end.into == NO_GALAXY) return 0;
    return progress(lives_since(moment, record->end.tick), 0, INFALL_TIME);
}

/* The same for the time after a merger in which its tails spread and fade. */
static inline double tail_progress(const galaxy *record, const moment *moment)
{
    return progress(lives_since(moment, record->end.tick), 0, TAIL_TIME);
}

/* The share of its stars that an infalling galaxy still has. */
static inline double unstripped(const galaxy *record, const moment *moment)
{
    return 1 - smooth_progress(infall_progress(record, moment), 0.35, 1);
}

#endif
