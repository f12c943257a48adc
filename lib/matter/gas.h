/* Gas moving between the bodies of a cloud, their stars, and its well. Each call touches one
 * cloud alone, so different clouds may be worked on at once. */
#ifndef BPT_MATTER_GAS_H
#define BPT_MATTER_GAS_H

#include "matter/bodies.h"

/* The bodies of a cloud, with the tick that decides whose gas is cold. */
typedef struct gas_cloud {
    slot_range slots;
    uint32_t tick;
} gas_cloud;

static inline gas_cloud gas_cloud_at(const matter *matter, uint32_t cloud, uint32_t tick)
{
    return (gas_cloud){bodies_in_cloud(matter, cloud), tick};
}

/* The share of metals in the cold gas, without the background. */
double gas_metals(const matter *matter, gas_cloud cloud);

/* Lines the cold gas up for gas_pick, in the bodies' scratch.
 * @return Whether there is any. */
bool gas_line_up(matter *matter, gas_cloud cloud);
/* The slot that held the cold gas at `share` of the way along the line, from 0 to below 1. */
uint32_t gas_pick(const matter *matter, gas_cloud cloud, double share);

/* Brings the host's gas up to `cells`, to within rounding. The other bodies give in proportion to
 * their cold gas, which takes its momentum, metals and colour with it.
 * @return False, with nothing moved, if the cloud has too little. */
bool gas_gather(matter *matter, gas_cloud cloud, uint32_t host, double cells);

/* Gas into stars, stars back into gas, and gas into a well's store. Each moves `cells`, or all
 * that the body has; the first returns how much. */
double gas_lock(matter *matter, uint32_t slot, double cells);
void gas_unlock(matter *matter, uint32_t slot, double cells, double metals);
void gas_store(matter *matter, uint32_t slot, double cells, uint32_t well_slot);

/* Spreads `metal_cells` of metals evenly through a cloud's gas, hot and cold. */
void gas_enrich(matter *matter, slot_range cloud, double metal_cells);
/* All of a cloud's gas, hot and cold. */
double gas_total(const matter *matter, slot_range cloud);

#endif
