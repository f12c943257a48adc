/* Wells wake, and eat the gas that they have set aside in episodes. */
#ifndef BPT_MATTER_FEEDING_H
#define BPT_MATTER_FEEDING_H

#include "core/math/exact.h"
#include "matter/matter.h"

/* The shares of the Eddington rate from which a well is a Seyfert, and a quasar. */
#define SEYFERT_EDDINGTON 0.01
#define QUASAR_EDDINGTON 0.1

typedef struct feeding_census {
    uint32_t awake;
    uint32_t feeding; /* From SEYFERT_EDDINGTON up. */
} feeding_census;

bool feeding_has_sleepers(const matter *matter, uint32_t cloud);
/* Wakes the sites of a cloud that has passed the gate. */
void feeding_wake(matter *matter, uint32_t cloud, events *events);

/* Passes over all wells are cut into this many tasks, whatever the threads. */
enum { WELL_TASKS = 16 };

static inline slot_range wells_of_task(const matter *matter, uint32_t task)
{
    const uint32_t slots = wells_count(matter).slots;
    const uint32_t each = (slots / (WELL_TASKS * MAX_LANES) + 1) * MAX_LANES;
    return (slot_range){min_u32(task * each, slots), min_u32((task + 1) * each, slots)};
}

/* One tick of every episode. What is radiated enters the ledger. */
feeding_census feeding_advance(matter *matter, const workers *workers);

#endif
