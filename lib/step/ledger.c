/* The audit of a universe's mass. */
#include "step/ledger.h"

/* Stars are counted from their lots, not from their bodies' `locked`, so that a slip between the
 * two modules would show. */
bpt_ledger ledger_count(const matter *held, const stars *stars)
{
    bpt_ledger ledger = {.size = sizeof ledger,
                         .initial = held->totals.initial,
                         .added = held->totals.added,
                         .radiated = held->totals.radiated,
                         .vacuum = held->totals.vacuum};
    if (!held->totals.condensed) return ledger;
    for (uint32_t member = 0; member < bodies_count(held).members; member++)
        ledger.gas += body_slot(held, member) == VACANT ? 0 : body_record_of(held, member)->gas;
    for (uint32_t member = 0; member < wells_count(held).members; member++)
        if (well_slot(held, member) != VACANT)
            ledger.wells +=
                well_record_of(held, member)->mass + well_record_of(held, member)->store;
    for (uint32_t index = 0; index < stars->totals.lots; index++) {
        const lot counted = lot_at(stars, index);
        if (counted.count == 0) continue;
        if (kind_is_remnant(counted.kind))
            ledger.remnants += counted.cells;
        else
            ledger.stars += counted.cells;
    }
    return ledger;
}
