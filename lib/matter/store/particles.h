/* Moving masses, kept in the order of their places. Bodies are one particle set and wells another.
 *
 * A band is one row of clouds, round the whole ring. A sort puts each member in its band, and
 * orders the band by ring angle, so that a cloud is a run of slots. Members keep their slot, and
 * so their cloud, until the next sort. A slot without a member is vacant: it has no mass and no
 * gas, so kernels sweep it with the rest. */
#ifndef BPT_MATTER_STORE_PARTICLES_H
#define BPT_MATTER_STORE_PARTICLES_H

#include "core/assert.h"
#include "core/math/kernel.h"
#include "core/math/skin.h"
#include "core/memory.h"
#include "core/state.h"
#include "core/system/workers.h"
#include "matter/views.h"

/* The clouds: `side` equal-area bands, each cut into `side` columns. */
typedef struct cloud_grid {
    skin skin;
    uint32_t side;
    uint32_t side_bits;
    uint32_t *band_edge; /* The tube angle at which each band begins, and 0 after the last. */
} cloud_grid;

/* A kernel may read MAX_LANES slots past the last. */
typedef struct particle_columns {
    uint32_t *ring, *tube;
    float *p_ring, *p_tube; /* a^2 dx/dt, short of the closing half kick. */
    float *mass, *gas;      /* Rounded copies of the records' exact amounts. */
    uint32_t *hot_until;    /* The first tick at which the gas is cold again. */
    uint32_t *member;       /* Its id less first_id: the index of its record. */
} particle_columns;

/* Four columns in one block, `stride` words apart. */
typedef struct column_group {
    uint32_t *words;
    uint32_t stride;
} column_group;

typedef enum group_role {
    GROUP_MOTIONS,  /* The first four of particle_columns. */
    GROUP_CONTENTS, /* The other four. */
    GROUP_SCRATCH,
    GROUP_COUNT
} group_role;

/* A scratch column has room for SCRATCH_GAP more items for each band. */
enum { GROUP_COLUMNS = 4, SCRATCH_GAP = 2 * MAX_LANES };

typedef struct slot_pair {
    uint32_t one, other;
} slot_pair;

/* What a sort, and the search for mergers after it, know of one band. Each has a cache line. */
typedef struct band_traffic {
    _Alignas(CACHE_LINE_BYTES) slot_range before;
    slot_range after;
    uint32_t staying, leaving, arriving, first_arrival;
    uint32_t inner_pairs, edge_pairs, lows, highs;
} band_traffic;

typedef struct particles {
    particle_counts count;
    particle_columns at;
    /* side + 1 entries a band: where each cloud begins, then where the last ends. Bands begin
     * at multiples of MAX_LANES. */
    uint32_t *cloud_start;
    uint32_t *slot_of; /* By member: its whereabouts. */

    uint32_t capacity; /* Members that there is room for. */
    column_group groups[GROUP_COUNT];

    /* Scratch. */
    slot_scratch scratch; /* Names for the columns of GROUP_SCRATCH. */
    uint32_t *new_slots;  /* By old slot, in a sort. */
    slot_pair *pairs;     /* A sort's arrivals, and then the mergers that follow it. */
    band_traffic *traffic;
    uint32_t *buckets;
} particles;

/* A fine sort cuts a cloud into at most 2^FINE_BITS buckets. */
enum { FINE_BITS = 7 };

static inline size_t grid_start_count(const cloud_grid *grid)
{
    return (size_t)grid->side * (grid->side + 1);
}

/* Room for one worker's buckets. */
static inline size_t grid_bucket_count(const cloud_grid *grid)
{
    return ((size_t)grid->side << FINE_BITS) + MAX_LANES;
}

uint32_t grid_band_of(const cloud_grid *grid, uint32_t tube);

static inline uint32_t grid_cloud_of(const cloud_grid *grid, place at)
{
    return grid_band_of(grid, at.tube) * grid->side + (at.ring >> (32 - grid->side_bits));
}

static inline particle_view particles_view(const particles *particles)
{
    const particle_columns *at = &particles->at;
    return (particle_view){at->ring, at->tube, at->p_ring,    at->p_tube,
                           at->mass, at->gas,  at->hot_until, at->member};
}

static inline motion_view particles_motion(particles *particles)
{
    const particle_columns *at = &particles->at;
    return (motion_view){at->ring, at->tube, at->p_ring,    at->p_tube,
                         at->mass, at->gas,  at->hot_until, at->member};
}

static inline place particles_place(const particles *particles, uint32_t slot)
{
    ASSERT(slot < particles->count.slots);
    return (place){particles->at.ring[slot], particles->at.tube[slot]};
}

static inline particle_columns columns_from(const particle_columns *at, size_t slot)
{
    return (particle_columns){at->ring + slot,      at->tube + slot,  at->p_ring + slot,
                              at->p_tube + slot,    at->mass + slot,  at->gas + slot,
                              at->hot_until + slot, at->member + slot};
}

/* The columns that gravity reads. The slot may be out of range. */
static inline __attribute__((always_inline)) void prefetch_motions(const particle_columns *at,
                                                                   size_t slot)
{
    prefetch_item(at->ring, slot);
    prefetch_item(at->tube, slot);
    prefetch_item(at->p_ring, slot);
    prefetch_item(at->p_tube, slot);
    prefetch_item(at->mass, slot);
}

/* Fills a slot with a member at rest and without mass. */
static inline void columns_start(const particle_columns *columns, uint32_t slot, uint32_t member,
                                 place at)
{
    columns->ring[slot] = at.ring;
    columns->tube[slot] = at.tube;
    columns->p_ring[slot] = columns->p_tube[slot] = columns->mass[slot] = columns->gas[slot] = 0;
    columns->hot_until[slot] = 0;
    columns->member[slot] = member;
}

static inline uint32_t particles_id(const particles *particles, uint32_t slot)
{
    return particles->count.first_id + particles->at.member[slot];
}

static inline slot_range particles_cloud(const particles *particles, const cloud_grid *grid,
                                         uint32_t cloud)
{
    ASSERT(cloud < grid->side * grid->side);
    const uint32_t *start = &particles->cloud_start[cloud + (cloud >> grid->side_bits)];
    return (slot_range){start[0], start[1]};
}

static inline slot_range particles_band(const particles *particles, const cloud_grid *grid,
                                        uint32_t band)
{
    const uint32_t *start = &particles->cloud_start[(size_t)band * (grid->side + 1)];
    return (slot_range){start[0], start[grid->side]};
}

static inline uint32_t whole_vectors(uint32_t slots)
{
    return (slots + MAX_LANES - 1) & ~(uint32_t)(MAX_LANES - 1);
}

/* The slots in bands. Members added since the last sort come after them. */
static inline uint32_t particles_sorted_slots(const particles *particles, const cloud_grid *grid)
{
    return whole_vectors(particles_band(particles, grid, grid->side - 1).end);
}

/* Lays out the arrays whose size the grid fixes. */
void particles_layout(particles *particles, const cloud_grid *grid, uint32_t threads, arena *arena);
/* The words that a column needs. */
uint32_t particles_stride(const cloud_grid *grid, uint32_t capacity);
/* Points `at` and `scratch` into the groups. */
void particles_name_columns(particles *particles);
/* Removes every member. Their ids stay used. */
void particles_clear(particles *particles, const cloud_grid *grid);
/* Adds a member at rest and without mass, outside the bands, and returns its slot. */
uint32_t particles_add(particles *particles, place at);

/* The cloud that a slot was sorted into. */
uint32_t particles_cloud_of(const particles *particles, const cloud_grid *grid, uint32_t slot);

/* Vacates a slot, and leaves the count to the caller. `fate` becomes the member's whereabouts. */
void particles_vacate(const particles *particles, uint32_t slot, uint32_t fate);

static inline void particles_remove(particles *particles, uint32_t slot, uint32_t fate)
{
    particles_vacate(particles, slot, fate);
    particles->count.living--;
}

/* VACANT once it is gone. */
static inline uint32_t particles_slot_of(const particles *particles, uint32_t member)
{
    ASSERT(member < particles->count.members);
    const uint32_t whereabouts = particles->slot_of[member];
    return whereabouts < MERGED_INTO ? whereabouts : VACANT;
}

/* Visits runs of slots that between them hold, once each, every member within `radius` cells of
 * a place now, and some others. The runs do not depend on the vector width. */
void particles_visit_near(const particles *particles, const cloud_grid *grid, place centre,
                          double radius, range_visitor *visit, void *context);

#endif
