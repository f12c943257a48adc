/* Laying the lattice over each galaxy, and sharing its points among the workers. */
#include "scene/galaxies/haze/haze.h"

#include "core/math/exact.h"
#include "scene/galaxies/haze/rays.h"
#include "scene/galaxies/sight/silhouette.h"
#include "scene/galaxies/tiles.h"

#include <math.h>

enum { AREA_PROBES = 24, SPACING_ROUNDS = 4, TASKS_A_THREAD = 16 };

/* The lattice's points fall on an outline's edge by chance, so some of the budget is held back. */
static const double BUDGET_USED = 0.95;

static extent widest(extent a, extent b)
{
    if (!(a.from < a.to)) return b;
    if (!(b.from < b.to)) return a;
    return (extent){min_f64(a.from, b.from), max_f64(a.to, b.to)};
}

/* The part of the picture that a galaxy's lattice covers. */
typedef struct footprint {
    double step; /* Between its points, as a tangent. */
    extent rows;
    silhouette disk, bulge;
} footprint;

static footprint footprint_of(const shown_galaxy *galaxy)
{
    const galaxy_shape *shape = &galaxy->model.shape;
    const sight *sight = &galaxy->sight;
    /* Points beyond the picture's edge shine into it. */
    const double step = galaxy->spacing / sight->focal_pixels, margin = 2 * step;
    const double disk[3] = {DISK_REACH, DISK_REACH,
                            1.4 * DISK_DEPTH * shape->height[COMPONENT_OLD] +
                                margin * sight->distance};
    const bool merged = rgb_mean(galaxy->luminosity.total[COMPONENT_SPHEROID]) > 0;
    double bulge[3];
    for (int axis = 0; axis < 3; axis++)
        bulge[axis] =
            SPHEROID_REACH * max_f64(shape->core[axis], merged ? shape->spheroid[axis] : 0);
    return (footprint){step, sphere_rows(sight, model_reach(&galaxy->model), margin),
                       silhouette_of(sight, disk, margin), silhouette_of(sight, bulge, margin)};
}

static extent row_extent(const footprint *footprint, double row)
{
    return widest(silhouette_row(&footprint->disk, row), silhouette_row(&footprint->bulge, row));
}

static double area_of(const shown_galaxy *galaxy)
{
    const footprint footprint = footprint_of(galaxy);
    const extent rows = footprint.rows;
    if (!(rows.from < rows.to)) return 0;
    const double step = (rows.to - rows.from) / AREA_PROBES;
    double length = 0;
    for (int probe = 0; probe < AREA_PROBES; probe++) {
        const extent columns = row_extent(&footprint, rows.from + (probe + 0.5) * step);
        length += max_f64(0, columns.to - columns.from);
    }
    return length * step * galaxy->sight.focal_pixels * galaxy->sight.focal_pixels;
}

/* A small galaxy gets a finer lattice than a large one: its points go as its area^(3/4). */
static double spacing_at(double area, double coarseness)
{
    return max_f64(FINEST_SPACING, coarseness * exact_sqrt(exact_sqrt(exact_sqrt(area))));
}

/* Each round comes closer to the budget, from below. */
static void share_out(shown_galaxy *galaxies, uint32_t count, double budget)
{
    double coarseness = 1e6;
    for (int round = 0; round < SPACING_ROUNDS; round++) {
        double points = 0;
        for (uint32_t i = 0; i < count; i++) {
            const double spacing = spacing_at(galaxies[i].area, coarseness);
            points += galaxies[i].area / (spacing * spacing);
        }
        coarseness *= exact_sqrt(points / budget);
    }
    for (uint32_t i = 0; i < count; i++)
        galaxies[i].spacing = spacing_at(galaxies[i].area, coarseness);
}

void haze_measure(shown_galaxy *galaxy)
{
    galaxy->spacing = FINEST_SPACING;
    galaxy->area = area_of(galaxy);
}

void haze_space(shown_galaxy *galaxies, uint32_t count, double budget)
{
    budget = max_f64(1, BUDGET_USED * budget);
    share_out(galaxies, count, budget);
    /* A coarser lattice needs a wider margin. */
    for (uint32_t i = 0; i < count; i++)
        if (galaxies[i].spacing > FINEST_SPACING) galaxies[i].area = area_of(&galaxies[i]);
    share_out(galaxies, count, budget);
}

/* ---- The lattice ---- */

/* The whole multiples of a step that lie in an extent. */
typedef struct multiples {
    int32_t first, end;
} multiples;

static multiples multiples_in(extent extent, double step)
{
    if (!(extent.from < extent.to)) return (multiples){0, 0};
    return (multiples){(int32_t)ceil(extent.from / step), (int32_t)ceil(extent.to / step)};
}

static multiples row_columns(const footprint *footprint, int32_t row)
{
    return multiples_in(row_extent(footprint, row * footprint->step), footprint->step);
}

/* A mixture of stars is nearly white. Its colour is deepened, as in a photograph. */
static void store_haze_colour(linear_rgb stars, component component, linear_rgb tint,
                              float colour[3])
{
    static const linear_rgb CASTS[COMPONENTS] = {
        {0.5, 0.92, 1.5}, {1.3, 0.98, 0.72}, {1.42, 0.97, 0.58}, {1.42, 0.98, 0.6}};
    static const double OWN_SHARES[COMPONENTS] = {0.2, 0.3, 0.2, 0.25};
    const linear_rgb own =
        rgb_mean(stars) > 0 ? rgb_scaled(stars, 1 / rgb_mean(stars)) : CASTS[component];
    const linear_rgb mixed = rgb_lerp(CASTS[component], own, OWN_SHARES[component]);
    rgb_store((linear_rgb){mixed.red * tint.red, mixed.green * tint.green, mixed.blue * tint.blue},
              &colour[0], &colour[1], &colour[2]);
}

static void plan_rays(const shown_galaxy *galaxy, double step, ray_plan *plan)
{
    const luminosity *luminosity = &galaxy->luminosity;
    const linear_rgb tint = galaxy->model.tint;
    plan->galaxy = galaxy;
    plan->step = (float)step;
    plan->size = HAZE_OVERLAP * plan->step * galaxy->sight.unit;
    plan->gain =
        (float)(galaxy->detail / (HAZE_OVERLAP * HAZE_OVERLAP * TILE_MEANS[BPT_SHAPE_HAZE]));
    const double typical_level = galaxy->limit + 2 * exact_log2(max_f64(galaxy->sight.distance, 1));
    for (int i = 0; i < COMPONENTS; i++) {
        /* The whole gives the colour where nothing is left unresolved. */
        const linear_rgb left =
            rgb_lerp(luminosity_unresolved(luminosity, (component)i, typical_level),
                     luminosity->total[i], 0.01);
        store_haze_colour(left, (component)i, tint, plan->colour[i]);

        float above = (float)(luminosity->gain * rgb_mean(luminosity->total[i]));
        plan->shines[i] = above > 0;
        for (int level = luminosity->stages ? LIGHT_LEVELS - 1 : 0; level >= 0; level--) {
            float *pair = &plan->light[i / 2][level][i % 2 * 2];
            pair[0] = (float)(luminosity->gain *
                              rgb_mean(luminosity_unresolved_at(luminosity, (component)i, level)));
            pair[1] = above - pair[0];
            above = pair[0];
        }
    }
}

typedef struct hazing {
    shown_galaxy *galaxies;
    uint32_t tasks;
    const workers *workers;
    point_sink sink; /* From the first of the haze's points to the last that there is room for. */
} hazing;

static void count_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    shown_galaxy *galaxy = &((const hazing *)context)->galaxies[task];
    galaxy->haze_points = 0;
    if (galaxy->detail == 0 || galaxy->area == 0) return;
    const footprint footprint = footprint_of(galaxy);
    const multiples rows = multiples_in(footprint.rows, footprint.step);
    for (int32_t row = rows.first; row < rows.end; row++) {
        const multiples columns = row_columns(&footprint, row);
        galaxy->haze_points += (uint32_t)(columns.end - columns.first);
    }
}

/* Draws a galaxy's points from the one that the sink is at, up to its capacity. */
static void draw_part(const shown_galaxy *galaxy, const workers *workers, point_sink *sink)
{
    const footprint footprint = footprint_of(galaxy);
    ray_plan plan;
    plan_rays(galaxy, footprint.step, &plan);
    ray_batch batch = {0};
    uint32_t to_skip = sink->count - galaxy->haze_start;
    const multiples rows = multiples_in(footprint.rows, footprint.step);
    for (int32_t row = rows.first; row < rows.end && sink->count < sink->capacity; row++) {
        const multiples columns = row_columns(&footprint, row);
        const uint32_t skipped = min_u32(to_skip, (uint32_t)(columns.end - columns.first));
        to_skip -= skipped;
        for (int32_t column = columns.first + (int32_t)skipped; column < columns.end;) {
            const uint32_t room = min_u32(SAMPLE_BATCH, sink->capacity - sink->count);
            uint32_t count = batch.count;
            for (; count < room && column < columns.end; count++, column++) {
                batch.column[count] = (float)column * plan.step;
                batch.row[count] = (float)row * plan.step;
            }
            batch.count = count;
            if (count < room) break;
            RUN_KERNEL(workers, trace_rays, &plan, &batch, sink);
            batch.count = 0;
            if (sink->count == sink->capacity) return;
        }
    }
    if (batch.count) RUN_KERNEL(workers, trace_rays, &plan, &batch, sink);
}

/* Each task has an even share of the points. */
static void draw_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const hazing *job = context;
    const uint64_t points = job->sink.capacity - job->sink.count;
    point_sink sink = job->sink;
    sink.count += (uint32_t)(points * task / job->tasks);
    sink.capacity = job->sink.count + (uint32_t)(points * (task + 1) / job->tasks);
    for (const shown_galaxy *galaxy = job->galaxies; sink.count < sink.capacity; galaxy++)
        if (galaxy->haze_start + galaxy->haze_points > sink.count)
            draw_part(galaxy, job->workers, &sink);
}

uint32_t haze_count(shown_galaxy *galaxies, uint32_t count, const workers *workers)
{
    workers_run(workers, count, count_task, &(hazing){.galaxies = galaxies});
    uint32_t points = 0;
    for (uint32_t i = 0; i < count; i++) points += galaxies[i].haze_points;
    return points;
}

void haze_draw(shown_galaxy *galaxies, uint32_t count, const workers *workers, uint32_t budget,
               point_sink *sink)
{
    const uint32_t threads = workers->host.threads;
    hazing job = {galaxies, threads > 1 ? threads * TASKS_A_THREAD : 1, workers, *sink};
    uint32_t end = sink->count;
    for (shown_galaxy *galaxy = galaxies; galaxy < galaxies + count; galaxy++) {
        galaxy->haze_start = end;
        end += galaxy->haze_points;
    }
    sink->count = min_u32(end, sink->count + budget);
    job.sink.capacity = min_u32(sink->capacity, sink->count);
    if (job.sink.count < job.sink.capacity) workers_run(workers, job.tasks, draw_task, &job);
}
