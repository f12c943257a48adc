/* What matter hands to other modules: runs of slots, and named columns with an item for each slot.
 * A view lasts until the next sort, and a kernel may read MAX_LANES slots past the last. */
#ifndef BPT_MATTER_VIEWS_H
#define BPT_MATTER_VIEWS_H

#include <stdint.h>

/* The member of a vacant slot, and the slot of a member that is gone. */
#define VACANT UINT32_MAX

/* A member's whereabouts are its slot while it lives. Then they are one of these two plus the
 * member of the body or well that took it, or VACANT if none did. */
#define MERGED_INTO 0x80000000U
#define SWALLOWED_BY 0xC0000000U
#define MOST_MEMBERS 0x20000000U

typedef struct slot_range {
    uint32_t begin, end;
} slot_range;

typedef void range_visitor(void *context, slot_range slots);

typedef struct particle_counts {
    uint32_t slots; /* Slots in use, vacant ones among them. */
    uint32_t living;
    uint32_t members; /* Records in use, of the living and the gone. */
    uint32_t first_id;
    double drift; /* No member has gone further than this many cells since the last sort. */
} particle_counts;

typedef struct particle_view {
    const uint32_t *ring, *tube;
    const float *p_ring, *p_tube; /* a^2 dx/dt, short of the closing half kick. */
    const float *mass, *gas;      /* Rounded copies of the records' exact amounts. */
    const uint32_t *hot_until;    /* The first tick at which the gas is cold again. */
    const uint32_t *member;
} particle_view;

/* The same, for those who move, push or heat. */
typedef struct motion_view {
    uint32_t *ring, *tube;
    float *p_ring, *p_tube;
    const float *mass, *gas;
    uint32_t *hot_until;
    const uint32_t *member;
} motion_view;

/* Nothing in it lasts from one phase of a tick to the next. A task that holds a run of slots may
 * use the same run of each list. */
typedef struct slot_scratch {
    uint32_t *slots, *targets;
    float *values;
} slot_scratch;

#endif
