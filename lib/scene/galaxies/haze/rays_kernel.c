/* Summing the light along rays: a few steps through the disks, where dust dims what lies behind it,
 * and the core and the spheroid in closed form. */
#include "scene/galaxies/haze/rays.h"
#include "scene/galaxies/model/sight_vector.h"

enum { VECTORS = SAMPLE_BATCH / LANES, STEPS = 3 };

/* The three thin layers, as shares_below() gives them at one height. */
typedef struct layers {
    floats young, old, dust;
} layers;

typedef struct sheet {
    uint32_t vectors;
    float young_height, old_height, dust_height, dust_lift;
    sight_rays rays[VECTORS];
    disk_paths paths[VECTORS];
    layers behind[VECTORS], crossed[VECTORS];
    floats distance[VECTORS]; /* Of this step's sample. */
    floats light[3][VECTORS], clearness[3][VECTORS];
    /* Distances summed by the light that comes from them, and by the light that dust takes. */
    floats lit_distance[VECTORS], lit[VECTORS], dust_distance[VECTORS];
    disk_samples samples;
} sheet;

INLINE layers layers_at(const sheet *sheet, const disk_paths *paths, floats distance)
{
    const floats z = paths->eye_z + paths->rise * distance;
    return (layers){shares_below(z, sheet->young_height), shares_below(z, sheet->old_height),
                    shares_below(z - sheet->dust_lift, sheet->dust_height)};
}

/* The unresolved light of a pair of components, at the square of a distance. */
INLINE void unresolved_at(const ray_plan *plan, int pair, floats square, floats light[2])
{
    if (!plan->galaxy->luminosity.stages) {
        light[0] = splat(plan->light[pair][0][0]);
        light[1] = splat(plan->light[pair][0][2]);
        return;
    }
    const floats level = within(
        logarithms(square + 1e-20F) * (1 / LN_2) + (float)plan->galaxy->limit, 0, LIGHT_LEVELS - 1);
    const ints below = to_ints(level);
    uint32_t rows[LANES];
    store_ints((int32_t *)rows, below);
    floats found[4];
    gather_records(found, plan->light[pair], rows);
    light[0] = found[0] + found[1] * (level - to_floats(below));
    light[1] = found[2] + found[3] * (level - to_floats(below));
}

static void begin_rays(const ray_plan *plan, const ray_batch *batch, sheet *restrict sheet)
{
    const sight *sight = &plan->galaxy->sight;
    const float *own = plan->galaxy->model.shape.height;
    const float blur = 0.6F * plan->step * sight->distance;
    const float heights[2] = {blurred_height(own[COMPONENT_YOUNG], blur),
                              blurred_height(own[COMPONENT_OLD], blur)};
    sheet->young_height = heights[COMPONENT_YOUNG];
    sheet->old_height = heights[COMPONENT_OLD];
    sheet->dust_lift = sight->dust_lift;
    sheet->dust_height = blurred_height(DUST_HEIGHT * own[COMPONENT_YOUNG], blur);
    for (uint32_t v = 0; v < sheet->vectors; v++)
        sheet->rays[v] = sight_rays_of(sight, load_floats(&batch->column[v * LANES]),
                                       load_floats(&batch->row[v * LANES]));
    for (uint32_t v = 0; v < sheet->vectors; v++)
        sheet->paths[v] = disk_paths_of(sight->eye, sheet->rays[v].direction,
                                        splat(sight->distance + DISK_REACH), heights);
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        sheet->behind[v] = layers_at(sheet, &sheet->paths[v], sheet->paths[v].enter);
        for (int c = 0; c < 3; c++) {
            sheet->light[c][v] = splat(0);
            sheet->clearness[c][v] = splat(1);
        }
        sheet->lit_distance[v] = sheet->lit[v] = sheet->dust_distance[v] = splat(0);
    }
}

static void place_samples(const ray_plan *plan, int step, sheet *restrict sheet)
{
    static const float SHELLS[STEPS] = {0.3F, 0.7F, 1.6F};
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        sheet->distance[v] = distances_along(&sheet->paths[v], ((float)step + 0.5F) / STEPS);
        sight_place_samples(&plan->galaxy->sight, &sheet->paths[v], sheet->rays[v].direction,
                            sheet->distance[v], splat(SHELLS[step]), plan->step, &sheet->samples,
                            v * LANES);
    }

    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const disk_paths *paths = &sheet->paths[v];
        const floats end =
            step + 1 == STEPS ? paths->leave : distances_along(paths, (float)(step + 1) / STEPS);
        const layers next = layers_at(sheet, paths, end), last = sheet->behind[v];
        const floats slant = 0.5F / paths->rise;
        sheet->crossed[v] = (layers){positive_parts((next.young - last.young) * slant),
                                     positive_parts((next.old - last.old) * slant),
                                     positive_parts((next.dust - last.dust) * slant)};
        sheet->behind[v] = next;
    }
}

/* Most of a step's light is taken to lie behind its dust. e^depth is to second order. */
static void add_samples(const ray_plan *plan, sheet *restrict sheet)
{
    static const float REDDEN[3] = REDDENING, GLOW[3] = {1.75F, 0.55F, 0.7F};
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const floats distance = sheet->distance[v];
        floats light[2];
        unresolved_at(plan, 0, distance * distance, light);
        const floats young =
            light[0] * sheet->crossed[v].young * load_floats(&sheet->samples.young[v * LANES]);
        const floats old =
            light[1] * sheet->crossed[v].old * load_floats(&sheet->samples.old[v * LANES]);
        const floats glow = load_floats(&sheet->samples.glow[v * LANES]);
        const floats dust = sheet->crossed[v].dust * load_floats(&sheet->samples.dust[v * LANES]);
        const floats clear_before = sheet->clearness[1][v];
        UNROLLED
        for (int c = 0; c < 3; c++) {
            const floats depth = dust * REDDEN[c], escaping = 1.0F + 0.15F * depth;
            const floats through = sheet->clearness[c][v] / (1.0F + depth * (1.0F + 0.5F * depth));
            const floats hue = lerp_floats(splat(plan->colour[COMPONENT_YOUNG][c]), splat(GLOW[c]), glow);
            sheet->light[c][v] +=
                (young * hue + old * plan->colour[COMPONENT_OLD][c]) * escaping * through;
            sheet->clearness[c][v] = through;
        }
        const floats lit = (young + old) * clear_before;
        sheet->lit[v] += lit;
        sheet->lit_distance[v] += lit * distance;
        sheet->dust_distance[v] += (clear_before - sheet->clearness[1][v]) * distance;
    }
}

/* What lies beyond the dust's mean distance is seen through all of it. */
static void add_spheroid(const ray_plan *plan, component component, const float semi_axes[3],
                         sheet *restrict sheet)
{
    const sight *sight = &plan->galaxy->sight;
    if (!plan->shines[component]) return;
    const spheroid spheroid = spheroid_of(semi_axes, 0.6F * plan->step * sight->distance);
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const spheroid_paths paths =
            spheroid_paths_of(&spheroid, sight->eye, sheet->rays[v].direction);
        const floats all = spheroid_beyond(&spheroid, &paths, splat(0));
        const floats dusty = sheet->dust_distance[v] / (1.000001F - sheet->clearness[1][v]);
        const floats hidden = min_floats(spheroid_beyond(&spheroid, &paths, dusty), all);

        const floats ahead = positive_parts(paths.closest), behind = paths.closest - ahead;
        const floats square = (ahead * ahead + 0.2F * (paths.miss + behind * behind)) /
                              (paths.stretch * paths.stretch);
        floats light[2];
        unresolved_at(plan, 1, square, light);
        const floats own = light[component % 2];
        UNROLLED
        for (int c = 0; c < 3; c++)
            sheet->light[c][v] +=
                (all - hidden + hidden * sheet->clearness[c][v]) * own * plan->colour[component][c];
        sheet->lit[v] += all * own;
        sheet->lit_distance[v] += all * own * sqrt_floats(square);
    }
}

static void write_points(const ray_plan *plan, const sheet *sheet, uint32_t count, point_sink *sink)
{
    const shown_galaxy *galaxy = plan->galaxy;
    const float faintest = 1e-12F;
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const sight_rays *rays = &sheet->rays[v];
        const floats lit_distance = (sheet->lit_distance[v] + faintest * galaxy->sight.distance) /
                                    (sheet->lit[v] + faintest);
        const floats distance =
            max_floats(lit_distance, 2 * galaxy->sight.near_clip / rays->cosine);
        lane_points points = {
            .at = sight_positions(&galaxy->sight, triples_scaled(rays->direction, distance)),
            .size = distance * rays->cosine * plan->size,
            .shape = BPT_SHAPE_HAZE + (uints){0},
            .id = galaxy->model.id + (uints){0},
            .index = (uints)LANE_NUMBERS + (sink->count - galaxy->haze_start),
            .kind = BPT_POINT_GALAXY + (uints){0}};
        for (int c = 0; c < 3; c++) points.colour[c] = sheet->light[c][v] * plan->gain;
        put_points(sink, &points, lanes_before(v * LANES, count));
    }
}

void KERNEL(trace_rays)(const ray_plan *plan, const ray_batch *batch, point_sink *sink)
{
    const galaxy_shape *shape = &plan->galaxy->model.shape;
    sheet sheet;
    sheet.vectors = (batch->count + LANES - 1) / LANES;
    begin_rays(plan, batch, &sheet);
    for (int step = 0; step < STEPS; step++) {
        place_samples(plan, step, &sheet);
        KERNEL(sample_disk)(shape, &sheet.samples, batch->count);
        add_samples(plan, &sheet);
    }
    add_spheroid(plan, COMPONENT_CORE, shape->core, &sheet);
    add_spheroid(plan, COMPONENT_SPHEROID, shape->spheroid, &sheet);
    write_points(plan, &sheet, batch->count, sink);
}
