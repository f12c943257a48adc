/* The lots, the bodies that hold them, and their census. */
#ifndef BPT_STARS_POPULATION_LOTS_H
#define BPT_STARS_POPULATION_LOTS_H

#include "stars/population/types.h"

static inline lot lot_at(const stars *stars, uint32_t index)
{
    ASSERT(index < stars->totals.lots);
    const lot_columns *at = &stars->lots;
    return (lot){at->cells[index], at->birth_suns[index], at->metals[index], at->count[index],
                 at->body[index],  at->born_tick[index],  at->kind[index],   at->metal_free[index]};
}

static inline uint32_t lot_id(const stars *stars, uint32_t index)
{
    return stars->totals.first_lot_id + index;
}

/* The drawn stars that shine in a body. */
static inline uint32_t stars_shining_in(const stars *stars, uint32_t member)
{
    return stars->in_body[member].shining;
}

static inline bool lot_is_new(const stars *stars, uint32_t index)
{
    return index - stars->first_new_lot < stars->totals.lots - stars->first_new_lot;
}

static inline bool stars_has_new_lots(const stars *stars, uint32_t member)
{
    return lot_is_new(stars, stars->in_body[member].newest_lot);
}

/* Runs the next statement for each of a body's new lots, newest first. */
#define FOR_EACH_NEW_LOT(index, stars, member)                                                     \
    for (uint32_t index = (stars)->in_body[member].newest_lot; lot_is_new(stars, index);           \
         (index) = (stars)->elder_lot[index])

/* Writes the columns, and nothing that is derived from them. */
void lot_write(stars *stars, uint32_t index, lot lot);
/* Enters a lot that has been written, and is not empty, in its body's stars and in `census`. Tasks
 * may do so at once for different bodies. */
void lot_enter(stars *stars, uint32_t index, stars_census *census);
void lot_become(stars *stars, uint32_t index, bpt_kind kind);
void lot_empty(stars *stars, uint32_t index);
void lot_report(const stars *stars, uint32_t index, bpt_event_kind kind, const matter *matter,
                events *events);

void census_add(stars_census *to, const stars_census *from);

/* The even share of the lots, in whole blocks, that the task of one band takes. */
slot_range lots_of_task(const stars *stars, uint32_t task);

/* Moves the lots of each body that was absorbed in this tick, and notes every lot's slide. */
void lots_follow_mergers(stars *stars, const matter *matter, uint32_t tick, const workers *workers);
/* Empties the lots of the bodies that have been swallowed or removed. */
void stars_drop_gone(stars *stars, const matter *matter, const workers *workers);
/* Works out the census and each body's stars afresh, as they stand at `tick`. */
void lots_recount(stars *stars, uint32_t tick, const workers *workers);

#endif
