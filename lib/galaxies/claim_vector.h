/* The rule of membership. A well's survey and a body's search both measure by it, so they agree to
 * the bit. */
#ifndef BPT_GALAXIES_CLAIM_VECTOR_H
#define BPT_GALAXIES_CLAIM_VECTOR_H

#include "core/math/skin_vector.h"
#include "galaxies/galaxies.h"

#define REACH_SQUARED (GALAXY_REACH_CELLS * GALAXY_REACH_CELLS)

/* So that a heap of wells in one spot does not cost the square of their number. */
enum { MOST_WELLS_SEEN = 4096 };

typedef struct claimant {
    place at;
    float axis; /* Its distance from the axis. */
    uint32_t member;
} claimant;

typedef struct places {
    uints ring, tube;
    floats axis;
} places;

/* From a well to many places. The ring's part is in radians. */
typedef struct ways {
    floats round, up, squared;
} ways;

INLINE claimant claimant_in(const matter *matter, skin_floats shape, uint32_t slot)
{
    const place at = well_place(matter, slot);
    return (claimant){at, axis_distances(shape, at.tube + (uints){0})[0],
                      well_member(matter, slot)};
}

INLINE places places_at(skin_floats shape, const uint32_t *ring, const uint32_t *tube)
{
    return (places){load_uints(ring), load_uints(tube), axis_distances(shape, load_uints(tube))};
}

INLINE ways ways_from(claimant well, skin_floats shape, places to)
{
    const floats round = to_floats((ints)(to.ring - well.at.ring)) * RADIANS_PER_STEP;
    const floats up =
        to_floats((ints)(to.tube - well.at.tube)) * (RADIANS_PER_STEP * shape.tube_radius);
    return (ways){round, up, (round * well.axis) * (round * to.axis) + up * up};
}

/* The nearer well wins, and of equals the elder. */
INLINE ints wins(floats squared, uint32_t member, floats other_squared, uints other_member)
{
    return (squared < other_squared) | ((squared == other_squared) & (member < other_member));
}

INLINE bool is_awake(const matter *matter, uint32_t slot)
{
    return well_member(matter, slot) != VACANT && well_record_in(matter, slot)->awake;
}

#endif
