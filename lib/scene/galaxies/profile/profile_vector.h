/* The smooth profiles of a galaxy's components, each two ways: as a density for the haze, and as
 * the place of the star that has a given share of the others inside or below it. */
#ifndef BPT_SCENE_GALAXIES_PROFILE_PROFILE_VECTOR_H
#define BPT_SCENE_GALAXIES_PROFILE_PROFILE_VECTOR_H

#include "scene/galaxies/model/shape.h"
#include "scene/math/vector_math.h"

INLINE floats positive_parts(floats x)
{
    return max_floats(x, splat(0));
}

/* e^-x, for any x that is not negative. */
INLINE floats decays(floats x)
{
    return exponentials(-min_floats(x, splat(40)));
}

/* ---- Radii ---- */

/* A share e^-x of the stars lies beyond the radius root * sqrt(x) + linear * x, up to x = 5. */
typedef struct radial_law {
    float root, linear;
} radial_law;

#define OUTERMOST_SHARE 0.006737947F /* e^-5 */
#define YOUNG_LAW ((radial_law){2.1F, 0.25F})
/* Nearly an exponential disk. */
#define OLD_LAW ((radial_law){1.3F, 0.62F})
/* Fitted to the sum of SPHEROID_TERMS. */
#define SPHEROID_LAW ((radial_law){0.15F, 0.8F})

/* The x of the star that has a share of the others inside it, and its square root. */
typedef struct radial_ranks {
    floats x, root;
} radial_ranks;

INLINE radial_ranks radial_ranks_of(floats share)
{
    const floats x = positive_parts(-logarithms(1.0F - share * (1 - OUTERMOST_SHARE)));
    return (radial_ranks){x, sqrt_floats(x)};
}

INLINE floats radii_of(radial_law law, radial_ranks ranks)
{
    return law.root * ranks.root + law.linear * ranks.x;
}

/* The share of a disk's stars in a unit of area. */
INLINE floats surface_densities(radial_law law, floats radius)
{
    const floats rise =
        0.5F * (sqrt_floats(law.root * law.root + 4 * law.linear * radius) - law.root);
    const floats x = rise * rise * (1 / (law.linear * law.linear));
    return positive_parts(decays(x) - OUTERMOST_SHARE) * (1.04F / (float)TWO_PI) /
           ((law.root + rise) * (0.5F * law.root + rise));
}

/* The young disk is pushed out to make its hole, whose rim is softened by this share of it. */
#define HOLE_SOFTNESS 0.4F

INLINE floats radii_round_hole(float hole, floats from_rim)
{
    return sqrt_floats(from_rim * (from_rim + 2 * HOLE_SOFTNESS * hole) + hole * hole);
}

/* The inverse, from the square of the radius. It is 0 within the hole. */
INLINE floats radii_from_rim(float hole, floats square)
{
    const float soft = HOLE_SOFTNESS * hole;
    return sqrt_floats(positive_parts(square - hole * hole) + soft * soft) - soft;
}

INLINE floats young_densities(float hole, floats from_rim)
{
    return surface_densities(YOUNG_LAW, from_rim) * positive_parts(from_rim) /
           (from_rim + HOLE_SOFTNESS * hole);
}

/* No star lies at the very centre, where all the boxes of the search would meet. */
#define CENTRAL_CAVITY 0.025F

INLINE floats spheroid_radii(radial_ranks ranks)
{
    return radii_of(SPHEROID_LAW, ranks) + CENTRAL_CAVITY;
}

/* ---- Heights ---- */

/* tanh(z / height): twice the share of a disk's stars below z, less 1. */
INLINE floats shares_below(floats z, float height)
{
    const floats fall = decays(abs_floats(z) * (2 / height));
    return (floats)((ints)((1.0F - fall) / (1.0F + fall)) | ((ints)z & INT32_MIN));
}

/* The inverse, which stays within DISK_DEPTH heights. */
INLINE floats heights_of(floats below, float height)
{
    const floats inside = below * 0.998F;
    return (0.5F * height) * logarithms((1.0F + inside) / (1.0F - inside));
}

/* A disk that is thinner than the rays are close would fall between them. */
INLINE float blurred_height(float height, float blur)
{
    return __builtin_sqrtf(height * height + blur * blur);
}

/* ---- Rays through the disks ---- */

/* The stretch of each ray that lies in the disks, divided so that each part holds a like share of
 * them. The division follows z / sqrt(z^2 + height^2), which stays precise far from the plane. */
typedef struct disk_paths {
    floats enter, leave; /* Distances from the eye; equal if the ray misses. */
    floats rise;         /* The direction's z, which is kept from 0. */
    floats first, span;  /* That function where it enters, and its change along the stretch. */
    floats eye_z;        /* Moved to make up for any change to `rise`. */
    float height;
} disk_paths;

INLINE disk_paths disk_paths_of(const float eye[3], triples direction, floats furthest,
                                const float height[2])
{
    const float least_rise = 0.002F, depth = DISK_DEPTH * height[COMPONENT_OLD];
    disk_paths paths = {.height = height[COMPONENT_YOUNG] * 1.2F};
    paths.rise = (floats)((ints)max_floats(abs_floats(direction.z), splat(least_rise)) |
                          ((ints)direction.z & INT32_MIN));
    const floats closest = -dots(triples_of(eye), direction), per_rise = 1.0F / paths.rise;
    paths.eye_z = eye[2] + (direction.z - paths.rise) * positive_parts(closest);
    const floats plane = -paths.eye_z * per_rise, slab = depth * abs_floats(per_rise);

    const triples nearest = triples_step(triples_of(eye), direction, closest);
    const floats chord =
        sqrt_floats(positive_parts(DISK_REACH * DISK_REACH - dots(nearest, nearest)));
    paths.enter = min_floats(positive_parts(max_floats(plane - slab, closest - chord)), furthest);
    paths.leave =
        max_floats(paths.enter, min_floats(min_floats(plane + slab, closest + chord), furthest));

    const floats z_in = paths.eye_z + paths.rise * paths.enter,
                 z_out = paths.eye_z + paths.rise * paths.leave;
    paths.first = z_in / sqrt_floats(z_in * z_in + paths.height * paths.height);
    paths.span = z_out / sqrt_floats(z_out * z_out + paths.height * paths.height) - paths.first;
    return paths;
}

/* The distance at which a share of the stretch is behind. */
INLINE floats distances_along(const disk_paths *paths, float share)
{
    const floats c = paths->first + paths->span * share;
    const floats z = paths->height * c / sqrt_floats(max_floats(1.0F - c * c, splat(1e-6F)));
    return min_floats(max_floats((z - paths->eye_z) / paths->rise, paths->enter), paths->leave);
}

/* ---- Rays through a spheroid ---- */

/* Its density is the sum of weight / (r^2 + size^2)^1.5, whose integral along a ray is algebraic.
 * The weights sum to 0. Seen from outside, that is close to de Vaucouleurs's law. */
enum { SPHEROID_TERMS = 3 };

typedef struct spheroid_paths {
    floats closest;  /* Where each ray passes the centre, in the spheroid's own lengths. */
    floats miss;     /* The square of how far from it. */
    floats stretch;  /* The spheroid's lengths in one of the galaxy's. */
    floats strength; /* Makes the whole 1, and fades the rim. */
} spheroid_paths;

/* A spheroid seen with a blur, which widens its terms and keeps its light. */
typedef struct spheroid {
    float per_axis[3];
    float size_squared[SPHEROID_TERMS];
    float strength;
} spheroid;

INLINE spheroid spheroid_of(const float semi_axes[3], float blur)
{
    const float sizes[SPHEROID_TERMS] = {0.045F, 0.28F, 1.6F}, inner_weight = 0.22F;
    const float faded_rim = 0.86F; /* The share of the light that the fading leaves. */
    spheroid made = {.per_axis = {1 / semi_axes[0], 1 / semi_axes[1], 1 / semi_axes[2]}};
    const float own_blur = blur * made.per_axis[1];
    for (int term = 0; term < SPHEROID_TERMS; term++)
        made.size_squared[term] = sizes[term] * sizes[term] + own_blur * own_blur;
    const float *squares = made.size_squared;
    const floats outer = logarithms(splat(squares[2] / squares[1]));
    const floats inner = logarithms(splat(squares[1] / squares[0]));
    made.strength = made.per_axis[0] * made.per_axis[1] * made.per_axis[2] /
                    ((float)TWO_PI * faded_rim * (outer[0] + inner_weight * inner[0]));
    return made;
}

INLINE spheroid_paths spheroid_paths_of(const spheroid *spheroid, const float eye[3],
                                        triples direction)
{
    const float *per = spheroid->per_axis;
    const triples from = {splat(eye[0] * per[0]), splat(eye[1] * per[1]), splat(eye[2] * per[2])};
    const triples along = {direction.x * per[0], direction.y * per[1], direction.z * per[2]};
    spheroid_paths paths = {.stretch = sqrt_floats(dots(along, along))};
    const floats shrink = 1.0F / paths.stretch;
    paths.closest = -dots(from, along) * shrink;
    const triples nearest = triples_step(from, along, paths.closest * shrink);
    paths.miss = dots(nearest, nearest);
    const floats behind = min_floats(paths.closest, splat(0));
    const floats rim = positive_parts(1.0F - (paths.miss + behind * behind) *
                                                 (1 / (SPHEROID_REACH * SPHEROID_REACH)));
    paths.strength = rim * rim * shrink * spheroid->strength;
    return paths;
}

/* The share of its stars in a unit of area, along each ray from a distance onward. */
INLINE floats spheroid_beyond(const spheroid *spheroid, const spheroid_paths *paths,
                              floats distance)
{
    const float weights[SPHEROID_TERMS] = {0.22F, 0.78F, -1};
    const floats past = distance * paths->stretch - paths->closest;
    floats sum = {0};
    UNROLLED
    for (int term = 0; term < SPHEROID_TERMS; term++) {
        const floats aside = paths->miss + spheroid->size_squared[term];
        const floats away = sqrt_floats(aside + past * past), both = away + abs_floats(past);
        const ints before = past < 0;
        sum += select_floats(before, both, splat(1)) * weights[term] /
               (away * select_floats(before, aside, both));
    }
    return positive_parts(sum) * paths->strength;
}

#endif
