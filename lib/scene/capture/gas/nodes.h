/* Copying the bodies, and summing their gas onto each level of the gas grid.
 *
 * A node takes gas by cloud-in-cell weights and lies at the centre of what it took. So it moves
 * smoothly as the bodies do, keeps to the filaments, and does not notice their mergers. */
#ifndef BPT_SCENE_CAPTURE_GAS_NODES_H
#define BPT_SCENE_CAPTURE_GAS_NODES_H

#include "scene/capture/capture.h"

/* The gas, and the gas times each of the rest. Places are in turns. */
enum { SUM_GAS, SUM_RING, SUM_TUBE, SUM_V_RING, SUM_V_TUBE, SUM_RED, SUM_CHANNELS = SUM_RED + 3 };
typedef struct node_sums {
    float of[SUM_CHANNELS];
} node_sums;

/* Scratch has the finest level's nodes, and these many more for each thread. */
enum { SPARE_NODES = 4 };

/* The rows of a level that one task sums. What falls on other rows goes to its spare nodes. */
typedef struct gas_strip {
    const gas_level *level;
    node_sums *sums;
    uint32_t first_row, end_row;
    uint32_t spare_node;
} gas_strip;

/* Adds a band of a universe's bodies to a strip, in order. If it `copies`, it fills in the
 * capture's columns for them too, while it has them at hand. */
DECLARE_KERNEL(void, deposit_bodies,
               (const capture *capture, const matter *matter, const gas_strip *strip,
                slot_range run, bool copies));
/* Adds a run of the capture's nodes. */
DECLARE_KERNEL(void, deposit_nodes,
               (const capture *capture, const gas_strip *strip, slot_range run));
/* Turns whole vectors of a level's sums into its nodes; at the finest, their
 * looks too. */
DECLARE_KERNEL(void, finish_nodes,
               (const capture *capture, uint32_t level, const node_sums *sums, slot_range nodes));

/* Copies the bodies and fills in the finest level. The bands and the grid must be in place. */
void take_bodies(const capture *capture, const matter *matter, node_sums *scratch,
                 const workers *workers);
/* Then fills in each other level from the last. It runs on the calling thread alone. */
void take_coarse_gas(const capture *capture, node_sums *scratch, const workers *workers);

#endif
