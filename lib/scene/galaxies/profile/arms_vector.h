/* Where a galaxy's young stars lie. The haze and the resolved stars both follow this pattern. */
#ifndef BPT_SCENE_GALAXIES_PROFILE_ARMS_VECTOR_H
#define BPT_SCENE_GALAXIES_PROFILE_ARMS_VECTOR_H

#include "scene/galaxies/profile/profile_vector.h"

/* Two independent values from -1 to 1, each with a variance of NOISE_VARIANCE. */
typedef struct noises {
    floats first, second;
} noises;

#define NOISE_VARIANCE 0.184F

INLINE noises corner_noises(uints column, uints row)
{
    uints bits = column ^ row;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
    return (noises){to_floats((ints)bits), to_floats((ints)((bits << 16) ^ bits))};
}

/* A place on a grid of unit squares: its square's lower left corner, hashed, and the eased way to
 * the other three. */
typedef struct noise_cells {
    uints left, low;
    floats across, along;
} noise_cells;

#define NOISE_COLUMN_STEP GOLDEN_STEP
#define NOISE_ROW_STEP 0x7feb352dU

/* For coordinates below 2^22. */
INLINE noise_cells noise_cells_at(floats x, floats y, uint32_t key)
{
    const floats column = round_floats(x), row = round_floats(y);
    const floats u = x - column + 0.5F, v = y - row + 0.5F;
    return (noise_cells){(uints)to_ints(column) * NOISE_COLUMN_STEP + key,
                         (uints)to_ints(row) * NOISE_ROW_STEP + (key >> 7),
                         u * u * (3.0F - 2.0F * u), v * v * (3.0F - 2.0F * v)};
}

INLINE floats blended(const noise_cells *at, floats a, floats b, floats c, floats d)
{
    return lerp_floats(lerp_floats(a, b, at->across), lerp_floats(c, d, at->across), at->along) *
           0x1p-31F;
}

/* Value noise. */
INLINE noises noises_in(const noise_cells *at)
{
    const uints right = at->left + NOISE_COLUMN_STEP, high = at->low + NOISE_ROW_STEP;
    const noises a = corner_noises(at->left, at->low), b = corner_noises(right, at->low);
    const noises c = corner_noises(at->left, high), d = corner_noises(right, high);
    return (noises){blended(at, a.first, b.first, c.first, d.first),
                    blended(at, a.second, b.second, c.second, d.second)};
}

INLINE noises noises_at(floats x, floats y, uint32_t key)
{
    const noise_cells cells = noise_cells_at(x, y, key);
    return noises_in(&cells);
}

/* The angle of (x, y) in turns, within 2e-5. */
INLINE floats turns_of(floats x, floats y)
{
    const floats wide = abs_floats(x), tall = abs_floats(y);
    const floats t = (tall - wide) / (tall + wide + 1e-20F), t2 = t * t;
    const floats quadrant =
        0.125F + t * (0.15903F + t2 * (-0.05112F + t2 * (0.02328F - t2 * 0.0062F)));
    const floats half = select_floats(x < 0, 0.5F - quadrant, quadrant);
    return (floats)((ints)half ^ ((ints)y & INT32_MIN));
}

/* A ridge at each whole number, of height 1 and mean `width` * 16 / 15. `width` is at most 0.5. */
INLINE floats ridges(floats phase, floats width)
{
    const floats off = (phase - round_floats(phase)) * (1.0F / width);
    const floats bump = positive_parts(1.0F - off * off);
    return bump * bump;
}

typedef struct arm_places {
    floats phase;     /* Whole on an arm, and growing outward and the way that the galaxy turns. */
    floats branch;    /* The same for the second set of arms. */
    floats folds;     /* Of the radius, by e. */
    phasors trailing; /* Of an angle in which noise trails as the arms do. */
    floats x, y;      /* At that angle. */
    noises broad, patchy;
    noise_cells cells; /* Scratch. */
} arm_places;

/* `radius` is counted from the rim of the young disk's hole. The arms leave it along the x axis.
 * Each stage is a short loop, so that many places are in flight at once. */
INLINE void find_arm_places(const galaxy_shape *shape, const floats *radius, const floats *turns,
                            uint32_t vectors, arm_places *restrict places)
{
    const float softening = 0.6F, straight = 0.45F, trail = 0.13F, branch_winding = 0.62F;
    for (uint32_t v = 0; v < vectors; v++)
        places[v].folds =
            logarithms(radius[v] * radius[v] / (softening * (radius[v] + straight)) + 1.0F);
    for (uint32_t v = 0; v < vectors; v++) {
        places[v].trailing = phasors_of(angles_of(turns[v] + places[v].folds * trail));
        places[v].x = radius[v] * places[v].trailing.cosine;
        places[v].y = radius[v] * places[v].trailing.sine;
    }
    for (arm_places *at = places; at < places + vectors; at++)
        at->cells = noise_cells_at(at->x * 0.7F + 0.3F, at->y * 0.7F + 0.2F, shape->key);
    for (arm_places *at = places; at < places + vectors; at++) at->broad = noises_in(&at->cells);
    for (arm_places *at = places; at < places + vectors; at++)
        at->cells = noise_cells_at(at->x * 1.1F + at->y * 1.2F + at->broad.second,
                                   at->y * 1.1F - at->x * 1.2F, shape->key + 1);
    for (arm_places *at = places; at < places + vectors; at++) at->patchy = noises_in(&at->cells);
    for (uint32_t v = 0; v < vectors; v++) {
        arm_places *at = &places[v];
        const floats wander = (at->broad.first + 0.4F * at->patchy.first) * shape->roughness *
                              min_floats(radius[v], splat(1.5F));
        at->phase = shape->arms * (turns[v] + at->folds * shape->winding * 1.25F) + wander;
        at->branch =
            (shape->arms + 3) * (turns[v] + at->folds * (shape->winding * branch_winding)) -
            2.0F * wander;
    }
}

INLINE arm_places arm_places_of(const galaxy_shape *shape, floats radius, floats turns)
{
    arm_places places;
    find_arm_places(shape, &radius, &turns, 1, &places);
    return places;
}

/* These two give the share of places that hold a young star, from 0 to 1 and YOUNG_FILLING on
 * average. `blur` is in the arms' spacing. */
INLINE floats arm_fillings(const galaxy_shape *shape, const arm_places *places, floats radius,
                           floats blur)
{
    const float arm_width = 0.22F, between_arms = 0.025F;
    const floats width = min_floats(sqrt_floats(arm_width * arm_width + blur * blur), splat(0.5F));
    const floats arms =
        ridges(places->phase, width) * (arm_width / width) * (0.62F + 0.3F * places->patchy.second);
    const floats branches = ridges(places->branch, splat(0.3F)) *
                            within(0.5F + 1.2F * places->broad.second, 0, 1) *
                            within(radius * 0.6F - 0.3F, 0, 1) * shape->branching;
    return min_floats(between_arms + arms + branches, splat(1));
}

typedef struct patch_places {
    floats x, y;
    noises broad;
} patch_places;

INLINE patch_places patch_places_of(const galaxy_shape *shape, floats radius, floats turns)
{
    const phasors round = phasors_of(angles_of(turns));
    const floats x = radius * round.cosine, y = radius * round.sine;
    return (patch_places){x, y, noises_at(0.6F * x + 0.5F * y, 0.8F * y - 0.4F * x, ~shape->key)};
}

/* An irregular's lie in patches, more on one side, and do not trail. */
INLINE floats patch_fillings(const galaxy_shape *shape, patch_places at, floats radius)
{
    const noises fine =
        noises_at(1.9F * at.x + at.broad.second, 1.9F * at.y + at.broad.first, ~shape->key + 1);
    const floats patches = within(
        0.6F + 0.45F * at.broad.first + 0.5F * fine.first + 0.1F * at.x - 0.14F * radius, 0, 1);
    return patches * patches;
}

#endif
