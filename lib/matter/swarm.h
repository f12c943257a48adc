/* Moving masses, kept in the order of their places. Bodies are one swarm and wells another.
 *
 * A band is one row of clouds, round the whole ring. A sort puts each member in its band, and
 * orders the band by ring angle, so that a cloud is a run of slots. Members keep their slot, and
 * so their cloud, until the next sort. A slot without a member is vacant: it has no mass and no
 * gas, so kernels sweep it with the rest. */
#ifndef BPT_MATTER_SWARM_H
#define BPT_MATTER_SWARM_H

#include "core/kernel.h"
#include "core/memory.h"
#include "core/skin.h"
#include "core/state.h"
#include "core/workers.h"

/* The member of a vacant slot, and the slot of a member that is gone. */
#define VACANT UINT32_MAX

/* The clouds: `side` equal-area bands, each cut into `side` columns. */
typedef struct cloud_grid {
    skin skin;
    uint32_t side;
    uint32_t side_bits;
    uint32_t *band_edge; /* The tube angle at which each band begins. */
} cloud_grid;

/* A kernel may read MAX_LANES slots past the last. */
typedef struct swarm_columns {
    uint32_t *ring, *tube;
    float *p_ring, *p_tube; /* a^2 dx/dt, short of the closing half kick. */
    float *mass, *gas;      /* Rounded copies of the records' exact amounts. */
    uint32_t *hot_until;    /* The first tick at which the gas is cold again. */
    uint32_t *member;       /* Its id less first_id: the index of its record. */
} swarm_columns;

typedef struct slot_range {
    uint32_t begin, end;
} slot_range;

/* No member has moved further than this since the last sort, in turns. */
typedef struct band_drift {
    float ring, tube;
} band_drift;

typedef struct swarm_counts {
    uint32_t slots; /* Slots in use, vacant ones among them. */
    uint32_t living;
    uint32_t members; /* Records in use, of the living and the gone. */
    uint32_t first_id;
} swarm_counts;

typedef struct swarm {
    swarm_counts count;
    swarm_columns at;
    /* side + 1 entries a band: where each cloud begins, then where the last ends. Bands begin
     * at multiples of MAX_LANES. */
    uint32_t *cloud_start;
    band_drift *drift;

    /* Derived, and scratch. */
    uint32_t *slot_of;   /* By member. */
    uint32_t capacity;   /* Members that there is room for. */
    swarm_columns spare; /* Free for any use between sorts, at one item a slot. */
    struct swarm_sorter *sorter;
    void *block;
} swarm;

/* What a new member starts with. */
typedef struct swarm_entry {
    place at;
    float p_ring, p_tube, mass, gas;
} swarm_entry;

uint32_t grid_band_of(const cloud_grid *grid, uint32_t tube);

static inline uint32_t grid_cloud_of(const cloud_grid *grid, place at)
{
    return grid_band_of(grid, at.tube) * grid->side + (at.ring >> (32 - grid->side_bits));
}

static inline place swarm_place(const swarm *swarm, uint32_t slot)
{
    return (place){swarm->at.ring[slot], swarm->at.tube[slot]};
}

static inline uint32_t swarm_id(const swarm *swarm, uint32_t slot)
{
    return swarm->count.first_id + swarm->at.member[slot];
}

static inline slot_range swarm_cloud(const swarm *swarm, const cloud_grid *grid, uint32_t cloud)
{
    const uint32_t *start = &swarm->cloud_start[cloud + (cloud >> grid->side_bits)];
    return (slot_range){start[0], start[1]};
}

/* The cloud that a slot was sorted into. */
uint32_t swarm_cloud_of(const swarm *swarm, const cloud_grid *grid, uint32_t slot);

/* Vacates a slot. */
void swarm_remove(swarm *swarm, uint32_t slot);

typedef void range_visitor(void *context, slot_range slots);

/* Visits runs of slots that between them hold, once each, every member within `radius` cells of
 * a place now, and some others. The runs do not depend on the vector width. */
void swarm_visit_near(const swarm *swarm, const cloud_grid *grid, place centre, double radius,
                      range_visitor *visit, void *context);

#endif
