/* Where the star of a rank lies.
 *
 * A series fills a unit cube evenly, which is then bent into the galaxy's shape. Each bit of the
 * scrambled rank, from the lowest up, halves the cube along one axis. So the stars whose ranks
 * share their low bits share a box, and any run of ranks is a tree of boxes that need not be
 * stored. */
#ifndef BPT_SCENE_GALAXIES_STARS_PLACES_VECTOR_H
#define BPT_SCENE_GALAXIES_STARS_PLACES_VECTOR_H

#include "scene/galaxies/model/arms_vector.h"
#include "scene/galaxies/stars/runs.h"

#define UNROLLED_32 _Pragma("GCC unroll 32")

enum { AXIS_ANGLE, AXIS_RADIUS, AXIS_HEIGHT, AXES };

/* Clusters lie one to each square of this side. */
#define CLUSTER_SPACING 0.13F

/* The axis that a bit halves. The disk is thin, so the first few leave its height alone. */
INLINE int axis_of_bit(int bit)
{
    return bit < 7 ? (bit > 0 && bit % 2 == 0 ? AXIS_RADIUS : AXIS_ANGLE)
                   : AXIS_HEIGHT - (bit - 7) % 3;
}

/* How many of the lowest bits halve an axis. */
INLINE int bits_of_axis(int axis, int bits)
{
    int count = 0;
    UNROLLED_32
    for (int bit = 0; bit < 32; bit++) count += bit < bits && axis_of_bit(bit) == axis;
    return count;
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

/* The corner of the smallest box of each rank, as 32-bit fractions of the cube's sides. */
INLINE void box_corners(uints rank, uint32_t key, uints corner[AXES])
{
    const uints bits = scrambled(rank, key);
    corner[AXIS_ANGLE] = corner[AXIS_RADIUS] = corner[AXIS_HEIGHT] = (uints){0};
    int filled[AXES] = {0};
    UNROLLED_32
    for (int bit = 0; bit < 32; bit++) {
        const int axis = axis_of_bit(bit), to = 31 - filled[axis]++;
        corner[axis] |= (to > bit ? bits << (to - bit) : bits >> (bit - to)) & (1U << to);
    }
}

/* ---- From the cube to the galaxy ---- */

/* Counted from the rim of the hole, for the young disk. */
INLINE floats disk_radii(const star_placing *placing, floats share)
{
    return radii_of(placing->on_arms ? YOUNG_LAW : OLD_LAW, share);
}

INLINE floats round_the_hole(const star_placing *placing, const galaxy_shape *shape, floats radius)
{
    return placing->on_arms ? radii_round_hole(shape->hole, radius) : radius + CENTRAL_CAVITY;
}

INLINE floats disk_heights(const star_placing *placing, const galaxy_shape *shape, floats below)
{
    return heights_of(below, shape->height[placing->on_arms ? COMPONENT_YOUNG : COMPONENT_OLD]);
}

typedef struct star_places {
    triples at;
    uints hash; /* Its own, for whatever else is random. */

} star_places;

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
    return (triples){lerps(at.x, centre.x, pull), lerps(at.y, centre.y, pull),
                     lerps(at.z, centre.z, pull)};
}

INLINE star_places star_places_of(const star_placing *placing, const galaxy_shape *shape,
                                  uints rank)
{
    uints cube[AXES];
    box_corners(rank, placing->key, cube);
    const uints first = hashes(rank ^ placing->key), second = hashes(first + GOLDEN_STEP);
    star_places places = {.hash = hashes(second + GOLDEN_STEP)};
    const floats share = shares_of(cube[AXIS_RADIUS] | second >> bits_of_axis(AXIS_RADIUS, 32));
    const floats below =
        2.0F * shares_of(cube[AXIS_HEIGHT] | (second << 16) >> bits_of_axis(AXIS_HEIGHT, 32)) -
        1.0F;
    const phasors round = phasors_of(cube[AXIS_ANGLE] | first >> bits_of_axis(AXIS_ANGLE, 32));

    if (placing->scattered < 1) {
        const floats radius = round_the_hole(placing, shape, disk_radii(placing, share));
        places.at = (triples){radius * round.cosine, radius * round.sine,
                              disk_heights(placing, shape, below)};
        if (placing->clustering > 0) places.at = clustered(placing, shape, places.at, places.hash);
    }
    if (placing->scattered > 0) {
        const floats radius = spheroid_radii(share) * placing->scattered;
        const floats out = radius * sqrt_floats(1.0F - below * below);
        const triples kept = triples_scaled(places.at, splat(1 - placing->scattered));
        places.at = (triples){kept.x + out * round.cosine * placing->spheroid[0],
                              kept.y + out * round.sine * placing->spheroid[1],
                              kept.z + radius * below * placing->spheroid[2]};
    }
    return places;
}

/* From 0 to 1: where a star lies in its class. */
INLINE floats star_varieties(const star_places *places)
{
    return shares_of(places->hash << 8 ^ places->hash);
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
    const floats radius =
        radii_of(YOUNG_LAW, to_floats((ints)(cells >> ARM_MAP_BITS)) * (1.0F / ARM_MAP_SIDE));
    const floats turns = to_floats((ints)(cells & (ARM_MAP_SIDE - 1))) * (1.0F / ARM_MAP_SIDE);
    const arm_places arms = arm_places_of(shape, radius, turns);
    const floats fillings[4] = {arm_fillings(shape, &arms, radius, splat(0)),
                                patch_fillings(shape, radius, turns)};
    return texels_of(fillings);
}

INLINE uints arm_hashes(uints rank, uint32_t key)
{
    return hashes(rank + key * GOLDEN_STEP);
}

INLINE ints arm_stars_exist(const star_placing *placing, uints hash, uints fillings)
{

    const floats filling =
        lerps(texel_channels(fillings, 0), texel_channels(fillings, 1), splat(placing->disorder));
    return shares_of(hash) < (placing->on_ridges ? filling * filling : filling);
}

#endif
