/* Laying the lattice over each galaxy, and sharing its rows among the workers. */
#include "scene/galaxies/haze/haze.h"

#include "core/math/exact.h"
#include "scene/galaxies/haze/rays.h"
#include "scene/galaxies/tiles.h"

#include <math.h>

enum { AREA_PROBES = 24, SPACING_ROUNDS = 4, LEAST_BAND_ROWS = 12 };

/* The lattice's points fall on an outline's edge by chance, so some of the budget is held back. */
static const double BUDGET_USED = 0.95;

static extent widest(extent a, extent b)
{
    if (!(a.from < a.to)) return b;
    if (!(b.from < b.to)) return a;
    return (extent){min_f64(a.from, b.from), max_f64(a.to, b.to)};
}

static extent row_extent(const shown_galaxy *galaxy, double row)
{
    const galaxy_shape *shape = &galaxy->model.shape;
    const double margin = 2 * galaxy->spacing * galaxy->sight.distance / galaxy->sight.focal_pixels;
    const double disk[3] = {DISK_REACH, DISK_REACH,
                            1.4 * DISK_DEPTH * shape->height[COMPONENT_OLD] + margin};
    const bool merged = rgb_mean(galaxy->luminosity.total[COMPONENT_SPHEROID]) > 0;
    double bulge[3];
    for (int axis = 0; axis < 3; axis++)
        bulge[axis] =
            SPHEROID_REACH * max_f64(shape->core[axis], merged ? shape->spheroid[axis] : 0);
    /* Points beyond the picture's edge shine into it. */
    sight wider = galaxy->sight;
    wider.tan_x += (float)(2 * galaxy->spacing / wider.focal_pixels);
    return widest(sight_row_of_ellipsoid(&wider, disk, row),
                  sight_row_of_ellipsoid(&wider, bulge, row));
}

static extent rows_extent(const shown_galaxy *galaxy)
{
    sight wider = galaxy->sight;
    wider.tan_y += (float)(2 * galaxy->spacing / wider.focal_pixels);
    return sight_rows(&wider, model_reach(&galaxy->model));
}

static double area_of(const shown_galaxy *galaxy)
{
    const extent rows = rows_extent(galaxy);
    if (!(rows.from < rows.to)) return 0;
    const double step = (rows.to - rows.from) / AREA_PROBES;
    double length = 0;
    for (int probe = 0; probe < AREA_PROBES; probe++) {
        const extent columns = row_extent(galaxy, rows.from + (probe + 0.5) * step);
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

static double step_of(const shown_galaxy *galaxy)
{
    return galaxy->spacing / galaxy->sight.focal_pixels;
}

static multiples band_rows(const shown_galaxy *galaxy, uint32_t band)
{
    if (galaxy->detail == 0 || galaxy->area == 0) return (multiples){0, 0};
    const multiples all = multiples_in(rows_extent(galaxy), step_of(galaxy));
    const uint32_t rows = (uint32_t)(all.end - all.first);
    const uint32_t each = max_u32(LEAST_BAND_ROWS, (rows + HAZE_BANDS - 1) / HAZE_BANDS);
    return (multiples){all.first + (int32_t)min_u32(band * each, rows),
                       all.first + (int32_t)min_u32((band + 1) * each, rows)};
}

static multiples row_columns(const shown_galaxy *galaxy, int32_t row)
{
    return multiples_in(row_extent(galaxy, row * step_of(galaxy)), step_of(galaxy));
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

static void plan_rays(const shown_galaxy *galaxy, ray_plan *plan)
{
    const luminosity *luminosity = &galaxy->luminosity;
    const linear_rgb tint = galaxy->model.tint;
    plan->galaxy = galaxy;
    plan->step = (float)step_of(galaxy);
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
        for (int level = LIGHT_LEVELS - 1; level >= 0; level--) {
            float *pair = &plan->light[i / 2][level][i % 2 * 2];
            pair[0] =
                !luminosity->stages
                    ? above
                    : (float)(luminosity->gain *
                              rgb_mean(luminosity_unresolved(luminosity, (component)i, level)));
            pair[1] = above - pair[0];
            above = pair[0];
        }
    }
}

typedef struct hazing {
    shown_galaxy *galaxies;
    const workers *workers;
    point_sink sink;
} hazing;

static void count_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    shown_galaxy *galaxy = &((const hazing *)context)->galaxies[task];
    for (uint32_t band = 0; band < HAZE_BANDS; band++) {
        const multiples rows = band_rows(galaxy, band);
        uint32_t count = 0;
        for (int32_t row = rows.first; row < rows.end; row++) {
            const multiples columns = row_columns(galaxy, row);
            count += (uint32_t)(columns.end - columns.first);
        }
        galaxy->band_starts[band + 1] = count;
    }
}

static void draw_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const hazing *job = context;
    const shown_galaxy *galaxy = &job->galaxies[task / HAZE_BANDS];
    const uint32_t band = task % HAZE_BANDS;
    point_sink sink = job->sink;
    sink.count = galaxy->band_starts[band];
    if (sink.count == galaxy->band_starts[band + 1] || sink.count >= sink.capacity) return;

    ray_plan plan;
    plan_rays(galaxy, &plan);
    ray_batch batch = {0};
    const multiples rows = band_rows(galaxy, band);
    for (int32_t row = rows.first; row < rows.end; row++) {
        const multiples columns = row_columns(galaxy, row);
        for (int32_t column = columns.first; column < columns.end; column++) {
            batch.column[batch.count] = (float)column * plan.step;
            batch.row[batch.count] = (float)row * plan.step;
            if (++batch.count < SAMPLE_BATCH) continue;
            RUN_KERNEL(job->workers, trace_rays, &plan, &batch, &sink);
            batch.count = 0;
        }
    }
    RUN_KERNEL(job->workers, trace_rays, &plan, &batch, &sink);
}

uint32_t haze_count(shown_galaxy *galaxies, uint32_t count, const workers *workers)
{
    workers_run(workers, count, count_task, &(hazing){.galaxies = galaxies});
    uint32_t points = 0;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t band = 0; band < HAZE_BANDS; band++)
            points += galaxies[i].band_starts[band + 1];
    return points;
}

void haze_draw(shown_galaxy *galaxies, uint32_t count, const workers *workers, uint32_t budget,
               point_sink *sink)
{
    hazing job = {galaxies, workers, *sink};

    const uint32_t most = sink->count + budget;
    for (shown_galaxy *galaxy = galaxies; galaxy < galaxies + count; galaxy++) {
        uint32_t *starts = galaxy->band_starts;
        starts[0] = sink->count;
        for (uint32_t band = 0; band < HAZE_BANDS; band++)
            starts[band + 1] = min_u32(starts[band] + starts[band + 1], most);
        sink->count = starts[HAZE_BANDS];
    }
    job.sink.capacity = min_u32(sink->capacity, sink->count);
    workers_run(workers, count * HAZE_BANDS, draw_task, &job);
}
