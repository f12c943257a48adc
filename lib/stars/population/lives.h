/* Lots as they age: when each changes, what it looks like meanwhile, and its end. */
#ifndef BPT_STARS_POPULATION_LIVES_H
#define BPT_STARS_POPULATION_LIVES_H

#include "stars/population/lots.h"

/* Notes when a lot will leave its present kind. Tasks may do so at once for different lots. */
void lot_schedule(stars *stars, uint32_t index);
/* Has the next stars_age look at the blocks from the one that holds `first` on. */
void lots_review_from(stars *stars, uint32_t first);
/* Schedules every lot afresh. */
void lots_reschedule(stars *stars, const workers *workers);

/* Turns stars into giants and giants into remnants, and returns their gas. */
void stars_age(stars *stars, matter *matter, uint32_t tick, const workers *workers, events *events);

/* What a lot is at any tick from its birth on; BPT_KIND_COUNT once nothing is left of it. */
bpt_kind lot_kind_at(const stars *stars, uint32_t index, uint32_t tick);
/* The temperature and luminosity of each of its stars then. */
star_light stars_light(const stars *stars, uint32_t index, uint32_t tick);

typedef struct old_lot {
    float luminosity;
    bool just_changed; /* Whether it took its kind in this tick. */
} old_lot;

/* What those two say of a giant or a remnant at the present tick, without the cost of both. */
old_lot old_lot_at(const stars *stars, uint32_t index, uint32_t tick);

/* A lot that is not empty, as a host reads it. */
bpt_lot stars_describe(const stars *stars, const matter *matter, uint32_t index, uint32_t tick);

#endif
