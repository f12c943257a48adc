/* The search for pairs of bodies that can merge. */
#ifndef BPT_MATTER_MERGERS_PAIRS_H
#define BPT_MATTER_MERGERS_PAIRS_H

#include "core/math/exact.h"
#include "matter/store/particles.h"

/* A body looks at this many slots of a band at most, so that a million bodies in one spot do not
 * cost a million squared. */
enum { MOST_CANDIDATES = 4096 };

/* Keeps reaches on the safe side of rounding, and under half a turn. */
#define REACH_MARGIN 1.001F
#define MOST_REACH 0x1.fp30F

/* Two bodies merge if they are within `radius`, together weigh under `mass_limit`, and their
 * momenta for each unit of mass differ by a square of at most `binding` times their mass. */
typedef struct pair_search {
    const particles *bodies;
    const cloud_grid *grid;
    float radius, mass_limit, binding;
    float radius_steps; /* The radius, over the radians of a step in angle. */
    float tube_radius, throat;
    float usual_mass;
    uint32_t in_bucket;  /* The bits of a ring angle that the sort leaves out of order. */
    uint32_t tube_reach; /* The radius as an angle. */
} pair_search;

/* One band's part of the scratch, by slot. Each list may be read SCRATCH_GAP items past the band.
 */
typedef struct band_lists {
    float *axis; /* The distance from the axis; negative once the body is in a pair. */
    uint32_t *signatures, *tolerances, *last_rings; /* During the search ahead. */
    uint32_t *low, *high; /* After it, in place of the first two: those at the edges, in order. */
} band_lists;

static inline band_lists band_lists_of(const particles *bodies, uint32_t band)
{
    const column_group group = bodies->groups[GROUP_SCRATCH];
    uint32_t *first = group.words + (size_t)band * SCRATCH_GAP, *second = first + group.stride;
    return (band_lists){(float *)(second + group.stride),  first, second,
                        second + (size_t)2 * group.stride, first, second};
}

static inline bool can_merge(const pair_search *search, slot_pair pair, float one_axis,
                             float other_axis)
{
    const particle_columns *at = &search->bodies->at;
    const float p_ring = at->p_ring[pair.other] - at->p_ring[pair.one];
    const float p_tube = at->p_tube[pair.other] - at->p_tube[pair.one];
    const float mass = at->mass[pair.other] + at->mass[pair.one];
    const float round = (float)(int32_t)(at->ring[pair.other] - at->ring[pair.one]);
    const float up =
        (float)(int32_t)(at->tube[pair.other] - at->tube[pair.one]) * search->tube_radius;
    const float apart = up * up + __builtin_fabsf((round * one_axis) * (round * other_axis));
    return (p_ring * p_ring + p_tube * p_tube <= mass * search->binding) &
           (mass < search->mass_limit) & (apart < search->radius_steps * search->radius_steps);
}

/* Marks both bodies, unless either is in a pair already. */
static inline bool claim_pair(float *one_axis, float *other_axis)
{
    if (*one_axis < 0 || *other_axis < 0) return false;
    *one_axis = -*one_axis;
    *other_axis = -*other_axis;
    return true;
}

/* Lists the pairs within a band in `pairs`, from the band's first slot on, and those left at its
 * edges. It counts all three in the band's traffic. */
DECLARE_KERNEL(void, find_pairs, (const pair_search *search, uint32_t band));

/* Adds to the band's pairs those that reach past its seam or upper edge. They may share bodies. */
void find_edge_pairs(const pair_search *search, uint32_t band);

#endif
