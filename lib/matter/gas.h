/* Gas moving between bodies, their stars, and wells. A call touches only the cloud, body or well
 * that it is given, unless it says otherwise, so different ones may be worked on at once. */
#ifndef BPT_MATTER_GAS_H
#define BPT_MATTER_GAS_H

#include "matter/bodies.h"

/* The most of its cold gas that a body gives to another's star. Draining bodies would leave
 * thousands without mass. */
#define GAS_MOST_GIVEN 0.5

/* The bodies of a cloud, with the tick that decides whose gas is cold. */
typedef struct gas_cloud {
    slot_range slots;
    uint32_t tick;
} gas_cloud;

static inline gas_cloud gas_cloud_at(const matter *matter, uint32_t cloud, uint32_t tick)
{
    return (gas_cloud){bodies_in_cloud(matter, cloud), tick};
}

/* Whether the cold gas holds at least `metal_cells` of metals, without the background. */
bool gas_holds_metals(const matter *matter, gas_cloud cloud, double metal_cells);

/* Lines the cold gas up for gas_pick, in the bodies' scratch.
 * @return How much there is. */
double gas_line_up(matter *matter, gas_cloud cloud);
/* The slot that held the cold gas at `share` of the way along the line, from 0 to below 1. */
uint32_t gas_pick(const matter *matter, gas_cloud cloud, double share);

/* Brings the host's gas up to `cells`, to within rounding. As few of the cloud's other bodies as
 * will do each give the same share of their cold gas, with its momentum, metals and colour.
 * @return False, with nothing moved, if the cloud has too little. */
bool gas_gather(matter *matter, gas_cloud cloud, uint32_t host, double cells);
/* The same from as many clouds round the host as it takes. Not for a task. */
bool gas_gather_widely(matter *matter, uint32_t host, double cells, uint32_t tick,
                       const workers *workers);
/* The reverse: shares `cells` of a body's gas as widely, among hot gas and cold. The body keeps it
 * if the whole field has too little to mix it with. Not for a task. */
void gas_scatter(matter *matter, uint32_t slot, double cells, const workers *workers);

/* Gas into stars, stars back into gas, and gas into a well's store. Each moves `cells`, or all
 * that the body has; the first and the last return how much. */
double gas_lock(matter *matter, uint32_t slot, double cells);
void gas_unlock(matter *matter, uint32_t slot, double cells, double metals);
double gas_store(matter *matter, uint32_t slot, double cells, uint32_t well_slot);

/* Raises the share of metals in all of a cloud's gas, hot and cold, by `metals`. */
void gas_enrich(matter *matter, slot_range cloud, float metals);
/* All of a cloud's gas, hot and cold. */
double gas_total(const matter *matter, slot_range cloud);

#endif
