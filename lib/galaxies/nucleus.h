/* A galaxy's nucleus as it is shown. No physics reads this.
 *
 * Wells are all fed at the surveys, and eat that within a tick or two. Shown as they are, they
 * would flash in step. So each nucleus waits for a few ticks that its id decides, and then takes a
 * whole survey to ease from one survey's rate to the next. */
#ifndef BPT_GALAXIES_NUCLEUS_H
#define BPT_GALAXIES_NUCLEUS_H

#include "core/math/exact.h"
#include "galaxies/galaxy.h"

typedef struct survey_clock {
    uint32_t last_tick; /* Of the latest survey. */
    uint32_t ticks;     /* From one to the next. */
} survey_clock;

/* Surveys end with the life. A galaxy that merges does so just before one, and misses it. */
static inline survey_clock survey_clock_of(const galaxy *galaxy, uint32_t tick, uint32_t first_tick,
                                           uint32_t life_ticks)
{
    const uint32_t ticks = galaxy_survey_ticks(life_ticks);
    tick = min_u32(tick, first_tick + life_ticks);
    if (galaxy_has_merged(galaxy)) tick = min_u32(tick, galaxy->end.tick - 1);
    return (survey_clock){tick - tick % ticks, ticks};
}

/* When it begins to ease toward the latest survey's rate: before the next survey. */
static inline uint32_t nucleus_onset(uint32_t id, survey_clock clock)
{
    return clock.last_tick + id % clock.ticks;
}

/* It holds from one tick to the next. */
typedef struct nucleus {
    float from, to; /* Shares of the Eddington rate. */
    float progress; /* From the one to the other, 0 to 1. */
    float per_tick; /* What a tick adds to that. */
} nucleus;

/* After its last survey a merged galaxy's nucleus goes out, and any other stays as it is. */
static inline nucleus nucleus_at(const galaxy *galaxy, uint32_t id, survey_clock clock,
                                 uint32_t tick)
{
    const float *fed = galaxy->eddington;
    const float rates[] = {fed[2], fed[1], fed[0], galaxy_has_merged(galaxy) ? 0 : fed[0]};
    const uint32_t since = tick + clock.ticks - nucleus_onset(id, clock);
    const uint32_t span = min_u32(since / clock.ticks, NUCLEUS_SURVEYS - 1);
    const float per_tick = 1 / (float)clock.ticks;
    return (nucleus){rates[span], rates[span + 1],
                     (float)min_u32(since - span * clock.ticks, clock.ticks) * per_tick, per_tick};
}

/* Eases between what its two rates would show, `glide` of a tick later. Easing the rate itself
 * would pop, since little of it is enough to look bright. */
static inline double nucleus_ease(nucleus nucleus, double glide, double shown_from, double shown_to)
{
    const double x = min_f64(nucleus.progress + glide * nucleus.per_tick, 1);
    return shown_from + (shown_to - shown_from) * x * x * (3 - 2 * x);
}

#endif
