/* Summing the smooth profiles over a coarse grid of rays. */
#include "scene/galaxies/profile/arms_vector.h"
#include "scene/galaxies/search/search.h"
#include "scene/galaxies/sight/sight_vector.h"
#include "scene/galaxies/sight/silhouette.h"
#include "scene/galaxies/stars/census.h"

enum { GRID = MAX_LANES };
/* The innermost shell ends no nearer than this. */
#define NEAREST_SHELL 0.004

typedef struct census {
    const sight *sight;
    const galaxy_shape *shape;
    float nearness; /* From 0 to 1 as the eye comes from afar to the disk. */
    float heights[2];
    float edges[CENSUS_SHELLS + 1];
    spheroid spheroids[2];
    lane_sum sums[CENSUS_SHELLS][COMPONENTS];
} census;

/* With only a part of the disk in view, it matters whether that is on an arm. */
INLINE floats young_crowding(const census *census, triples at, floats radius)
{
    const galaxy_shape *shape = census->shape;
    const floats from_rim = radii_from_rim(shape->hole, radius * radius);
    const floats density = young_densities(shape->hole, from_rim);
    if (census->nearness == 0) return density;
    const floats turns = turns_of(at.x, at.y);
    const arm_places arms = arm_places_of(shape, from_rim, turns);
    floats filling = arm_fillings(shape, &arms, from_rim, splat(0.1F));
    if (shape->disorder > 0)
        filling = max_floats(
            filling, patch_fillings(shape, patch_places_of(shape, from_rim, turns), from_rim));
    return density * lerp_floats(splat(1), filling * (1 / YOUNG_FILLING), splat(census->nearness));
}

static void add_disks(census *census, const sight_rays *rays, floats solid_angle, int part)
{
    const float *eye = census->sight->eye, *heights = census->heights;
    const disk_paths paths =
        disk_paths_of(eye, rays->direction, splat(census->edges[CENSUS_SHELLS]), heights);
    const floats plane = -paths.eye_z / paths.rise;
    floats behind[2];
    for (int i = 0; i < 2; i++)
        behind[i] = shares_below(paths.eye_z + paths.rise * census->edges[0], heights[i]);
    for (int shell = 0; shell < CENSUS_SHELLS; shell++) {
        const float near = census->edges[shell], far = census->edges[shell + 1];
        const floats distance =
            within(plane, 0.75F * near + 0.25F * far, 0.25F * near + 0.75F * far);
        const triples at = triples_step(triples_of(eye), rays->direction, distance);
        const floats radius = sqrt_floats(at.x * at.x + at.y * at.y);
        const floats area = solid_angle * distance * distance * 0.5F / paths.rise;
        UNROLLED
        for (int i = 0; i < 2; i++) {
            const floats below = shares_below(paths.eye_z + paths.rise * far, heights[i]);

            const floats density = i == COMPONENT_YOUNG ? young_crowding(census, at, radius)
                                                        : surface_densities(OLD_LAW, radius);
            census->sums[shell][i].part[part] += (below - behind[i]) * area * density;
            behind[i] = below;
        }
    }
}

static void add_spheroids(census *census, const sight_rays *rays, floats solid_angle, int part)
{
    for (int i = 0; i < 2; i++) {
        const spheroid *spheroid = &census->spheroids[i];
        const spheroid_paths paths =
            spheroid_paths_of(spheroid, census->sight->eye, rays->direction);
        floats beyond = spheroid_beyond(spheroid, &paths, splat(census->edges[0]));
        for (int shell = 0; shell < CENSUS_SHELLS; shell++) {
            const float near = census->edges[shell], far = census->edges[shell + 1];
            const floats left = spheroid_beyond(spheroid, &paths, splat(far));
            census->sums[shell][COMPONENT_CORE + i].part[part] +=
                positive_parts(beyond - left) * solid_angle * (near * far);
            beyond = left;
        }
    }
}

void KERNEL(take_census)(shown_galaxy *galaxy)
{
    const double reach = model_reach(&galaxy->model);
    const sight sight = galaxy->sight;
    const double margin = 2 * STAR_MARGIN * sight.tan_y;
    const extent rows = sphere_rows(&sight, reach, margin),
                 columns = sphere_columns(&sight, reach, margin);
    const float width = (float)(max_f64(0, columns.to - columns.from) / GRID);
    const float height = (float)(max_f64(0, rows.to - rows.from) / GRID);
    const float blur = 0.4F * (width + height) * sight.distance;
    census census = {.sight = &sight,
                     .shape = &galaxy->model.shape,
                     .nearness = (float)(1 - progress(sight.distance, DISK_REACH, DISK_REACH)),
                     .spheroids = {spheroid_of(galaxy->model.shape.core, blur),
                                   spheroid_of(galaxy->model.shape.spheroid, blur)}};

    /* A thin disk would fall between the rays. */
    const float widening = 0.7F * blur * (1 - sight.immersion);
    for (int i = 0; i < 2; i++)
        census.heights[i] = blurred_height(galaxy->model.shape.height[i], widening);

    /* Shells grow evenly in the logarithm, from the nearest that the galaxy may be. */
    const double outside = max_f64(sight.distance - reach, __builtin_fabsf(sight.eye[2]) / 16);
    const double nearest = exact_log2(max_f64(outside, NEAREST_SHELL));
    const double step = (exact_log2(sight.distance + reach) - nearest) / CENSUS_SHELLS;
    for (int edge = 0; edge <= CENSUS_SHELLS; edge++)
        census.edges[edge] = (float)exact_exp2(nearest + edge * step);

    for (int row = 0; row < GRID; row++)
        for (int part = 0; part < SUM_PARTS; part++) {
            const floats column =
                (to_floats(LANE_NUMBERS + part * LANES) + 0.5F) * width + (float)columns.from;
            const sight_rays rays = sight_rays_of(
                &sight, column, splat((float)rows.from + ((float)row + 0.5F) * height));
            const floats solid_angle = rays.cosine * rays.cosine * rays.cosine * (width * height);
            add_disks(&census, &rays, solid_angle, part);
            add_spheroids(&census, &rays, solid_angle, part);
        }
    for (int shell = 0; shell < CENSUS_SHELLS; shell++) {
        galaxy->shells[shell].log2_square = (float)(2 * (nearest + (shell + 0.6) * step));
        for (int i = 0; i < COMPONENTS; i++)
            galaxy->shells[shell].share[i] = lane_sum_total(census.sums[shell][i]);
    }
}
