/* One row of a host's table, as a body or as a well: its checks, and what it changes. */
#ifndef BPT_STEP_EDIT_ROWS_H
#define BPT_STEP_EDIT_ROWS_H

#include "step/universe.h"

/* Both begin with the id and the motion, so those may be read through `body`. */
typedef union host_row {
    bpt_body body;
    bpt_well well;
} host_row;

/* What tells bodies from wells. A `slot` of VACANT stands for a newcomer. */
typedef struct row_kind {
    const char *one, *many;
    uint32_t limit;
    size_t row_size;
    particle_counts (*count)(const matter *matter);
    uint32_t (*find)(const matter *matter, uint32_t id);
    particle_view (*view)(const matter *matter);
    /* Changes nothing, but tells whether writing would. */
    bpt_status (*check)(const bpt_universe *universe, const host_row *row, size_t index,
                        uint32_t slot, bool *changes);
    /* Room for so many members in all, as matter_reserve counts them. */
    bpt_status (*reserve)(bpt_universe *universe, uint32_t members);
    /* These two need synchronised momenta, and return the mass that they add. */
    double (*write)(bpt_universe *universe, const host_row *row, uint32_t slot);
    double (*remove)(bpt_universe *universe, const uint32_t *slots, uint32_t count);
    void (*clear)(bpt_universe *universe);
} row_kind;

extern const row_kind BODY_ROWS, WELL_ROWS;

#endif
