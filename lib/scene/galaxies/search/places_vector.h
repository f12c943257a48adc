/* Where the star of a rank lies.
 *
 * A series fills a unit cube evenly, which is then bent into the galaxy's shape. Each bit of the
 * scrambled rank, from the lowest up, halves the cube along one axis. So the stars whose ranks
 * share their low bits share a box, and any run of ranks is a tree of boxes that need not be
 * stored. */
#ifndef BPT_SCENE_GALAXIES_SEARCH_PLACES_VECTOR_H
#define BPT_SCENE_GALAXIES_SEARCH_PLACES_VECTOR_H

#include "scene/galaxies/profile/arms_vector.h"
#include "scene/galaxies/profile/structure.h"
#include "scene/galaxies/stars/runs.h"

enum { AXIS_ANGLE, AXIS_RADIUS, AXIS_HEIGHT, AXES };

/* Clusters lie one to each square of this side. */
#define CLUSTER_SPACING 0.13F

/* The bits that halve each axis. The disk is thin, so the first few leave its height alone. */
static const uint32_t AXIS_BITS[AXES] = {0x4924922b, 0x24924954, 0x92492480};

/* How many of the lowest bits halve an axis. */
INLINE int bits_of_axis(int axis, int bits)
{
    return __builtin_popcount(AXIS_BITS[axis] & (uint32_t)((UINT64_C(1) << bits) - 1));
}

/* A shuffle in which each bit depends only on itself and those below it. */
INLINE uints scrambled(uints rank, uint32_t key)
{
    uints bits = rank + key;
    bits ^= bits * 0x3d20adeaU;
    bits += key >> 9;
    bits *= key >> 15 | 1;
    bits ^= bits * 0x6c8e9cf6U;
    return bits ^ bits * 0xb5297a4eU;
}

/* Takes `count` bits that are `stride` apart, from bit `first` up, and puts them in a row from bit
 * 31 - `filled` down. One product moves them all, while `count` is at most `stride` + 1. */
INLINE uints bits_reversed(uints bits, int first, int stride, int count, int filled)
{
    /* These low bits reach none that are kept. Without them gcc multiplies by shifts and sums. */
    uint32_t taken = 0, mover = 0x16b;
    UNROLLED
    for (int k = 0; k < count; k++) {
        taken |= 1U << k * stride;
        mover |= 1U << (31 - k - k * stride);
    }
    return ((bits >> first & taken) * mover & ~(UINT32_MAX >> count)) >> filled;
}

/* The corner of the smallest box of each rank, as 32-bit fractions of the cube's sides: each axis's
 * AXIS_BITS, with the lowest first. */
INLINE void box_corners(uints rank, uint32_t key, uints corner[AXES])
{
    const uints bits = scrambled(rank, key);
    corner[AXIS_ANGLE] = bits << 31 | bits_reversed(bits, 1, 2, 3, 1) |
                         bits_reversed(bits, 9, 3, 4, 4) | bits_reversed(bits, 21, 3, 4, 8);
    corner[AXIS_RADIUS] = bits_reversed(bits, 2, 2, 3, 0) | bits_reversed(bits, 8, 3, 4, 3) |
                          bits_reversed(bits, 20, 3, 4, 7);
    corner[AXIS_HEIGHT] =
        bits_reversed(bits, 7, 3, 4, 0) | bits_reversed(bits, 19, 3, 4, 4) | bits >> 31 << 23;
}

/* ---- From the cube to the galaxy ---- */

INLINE floats disk_radii(const star_placing *placing, const galaxy_shape *shape, radial_ranks ranks)
{
    return placing->on_arms ? radii_round_hole(shape->hole, radii_of(YOUNG_LAW, ranks))
                            : radii_of(OLD_LAW, ranks) + CENTRAL_CAVITY;
}

INLINE floats disk_heights(const star_placing *placing, const galaxy_shape *shape, floats below)
{
    return heights_of(below, shape->height[placing->on_arms ? COMPONENT_YOUNG : COMPONENT_OLD]);
}

/* A star's own, for whatever is random but its place in its box. */
INLINE uints star_hashes(const star_placing *placing, uints rank)
{
    return hashes(hashes(hashes(rank ^ placing->key) + GOLDEN_STEP) + GOLDEN_STEP);
}

/* Draws some of the stars in each square toward one spot in it, and more in some than in others. */
INLINE triples clustered(const star_placing *placing, const galaxy_shape *shape, triples at,
                         uints hash)
{
    const floats column = round_floats(at.x * (1 / CLUSTER_SPACING)),
                 row = round_floats(at.y * (1 / CLUSTER_SPACING));
    const uints square =
        hashes((uints)to_ints(column) * GOLDEN_STEP + hashes((uints)to_ints(row) + shape->key));
    const triples centre = {(column + texel_channels(square, 0) - 0.5F) * CLUSTER_SPACING,
                            (row + texel_channels(square, 1) - 0.5F) * CLUSTER_SPACING,
                            (texel_channels(square, 2) - 0.5F) * shape->height[COMPONENT_YOUNG]};
    const floats richness = texel_channels(square, 3), looseness = texel_channels(hash, 0);
    const ints joins = texel_channels(hash, 1) < richness * richness * placing->clustering;
    const floats pull = mask_floats(joins, 0.985F - 0.7F * looseness * looseness * looseness);
    return (triples){lerp_floats(at.x, centre.x, pull), lerp_floats(at.y, centre.y, pull),
                     lerp_floats(at.z, centre.z, pull)};
}

enum { PLACED_VECTORS = (SAMPLE_BATCH + MAX_LANES) / LANES };

/* Each stage is a short loop, so that many stars are in flight at once. */
INLINE void place_ranks(const star_placing *placing, const galaxy_shape *shape,
                        const uint32_t *ranks, uint32_t vectors, triples *restrict at)
{
    uints cube[PLACED_VECTORS][AXES];
    floats share[PLACED_VECTORS], below[PLACED_VECTORS];
    radial_ranks out[PLACED_VECTORS];
    phasors round[PLACED_VECTORS];
    for (uint32_t v = 0; v < vectors; v++)
        box_corners(load_uints(&ranks[v * LANES]), placing->key, cube[v]);
    for (uint32_t v = 0; v < vectors; v++) {
        const uints first = hashes(load_uints(&ranks[v * LANES]) ^ placing->key),
                    second = hashes(first + GOLDEN_STEP);
        cube[v][AXIS_ANGLE] |= first >> bits_of_axis(AXIS_ANGLE, 32);
        share[v] = shares_of(cube[v][AXIS_RADIUS] | second >> bits_of_axis(AXIS_RADIUS, 32));
        below[v] = 2.0F * shares_of(cube[v][AXIS_HEIGHT] |
                                    (second << 16) >> bits_of_axis(AXIS_HEIGHT, 32)) -
                   1.0F;
    }
    for (uint32_t v = 0; v < vectors; v++) out[v] = radial_ranks_of(share[v]);
    for (uint32_t v = 0; v < vectors; v++) round[v] = phasors_of(cube[v][AXIS_ANGLE]);

    for (uint32_t v = 0; v < vectors; v++) {
        at[v] = (triples){{0}, {0}, {0}};
        if (placing->scattered == 1) continue;
        const floats radius = disk_radii(placing, shape, out[v]);
        at[v] = (triples){radius * round[v].cosine, radius * round[v].sine,
                          disk_heights(placing, shape, below[v])};
    }
    for (uint32_t v = 0; v < vectors && placing->scattered < 1 && placing->clustering > 0; v++)
        at[v] =
            clustered(placing, shape, at[v], star_hashes(placing, load_uints(&ranks[v * LANES])));
    for (uint32_t v = 0; v < vectors && placing->scattered > 0; v++) {
        const floats radius = spheroid_radii(out[v]) * placing->scattered;
        const floats wide = radius * sqrt_floats(1.0F - below[v] * below[v]);
        const triples kept = triples_scaled(at[v], splat(1 - placing->scattered));
        at[v] = (triples){kept.x + wide * round[v].cosine * placing->spheroid[0],
                          kept.y + wide * round[v].sine * placing->spheroid[1],
                          kept.z + radius * below[v] * placing->spheroid[2]};
    }
}

/* From 0 to 1: where a star lies in its class. */
INLINE floats star_varieties(const star_placing *placing, uints rank)
{
    const uints hash = star_hashes(placing, rank);
    return shares_of(hash << 8 ^ hash);
}

/* ---- Which ranks hold a star ----
 *
 * On the arms, a rank's own random number must be below the filling of its cell in a map of the
 * cube's face. That depends on nothing that changes. */

/* A star takes any of the four corners of its cell, which hides the cells' edges. */
INLINE uints arm_cells(uints rank, uint32_t key, uints hash)
{
    uints cube[AXES];
    box_corners(rank, key, cube);
    const uint32_t cell_bits = ~(UINT32_MAX >> ARM_MAP_BITS);
    const uints column = ((cube[AXIS_ANGLE] & cell_bits) >> (32 - ARM_MAP_BITS)) + (hash & 1);
    const uints row = ((cube[AXIS_RADIUS] & cell_bits) >> (32 - ARM_MAP_BITS)) + (hash >> 1 & 1);
    return row << ARM_MAP_BITS | (column & (ARM_MAP_SIDE - 1));
}

/* The filling of arms in the low byte, and of an irregular's patches in the next. */
INLINE uints arm_cell_fillings(const galaxy_shape *shape, uints cells)
{
    const floats share = to_floats((ints)(cells >> ARM_MAP_BITS)) * (1.0F / ARM_MAP_SIDE);
    const floats radius = radii_of(YOUNG_LAW, radial_ranks_of(share));
    const floats turns = to_floats((ints)(cells & (ARM_MAP_SIDE - 1))) * (1.0F / ARM_MAP_SIDE);
    const arm_places arms = arm_places_of(shape, radius, turns);
    const floats fillings[4] = {
        arm_fillings(shape, &arms, radius, splat(0)),
        patch_fillings(shape, patch_places_of(shape, radius, turns), radius)};
    return texels_of(fillings);
}

INLINE uints arm_hashes(uints rank, uint32_t key)
{
    return hashes(rank + key * GOLDEN_STEP);
}

INLINE ints arm_stars_exist(const star_placing *placing, uints hash, uints fillings)
{
    const floats filling = lerp_floats(texel_channels(fillings, 0), texel_channels(fillings, 1),
                                       splat(placing->disorder));
    return shares_of(hash) < (placing->on_ridges ? filling * filling : filling);
}

#endif
