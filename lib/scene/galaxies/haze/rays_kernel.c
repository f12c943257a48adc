/* Summing the light along rays: a few steps through the disks, where dust dims what lies behind it,
 * and the core and the spheroid in closed form. */
#include "scene/galaxies/haze/rays.h"
#include "scene/galaxies/sight/sight_vector.h"

enum { VECTORS = SAMPLE_BATCH / LANES, STEPS = 3 };

enum { LAYER_YOUNG = COMPONENT_YOUNG, LAYER_OLD = COMPONENT_OLD, LAYER_DUST, LAYERS };

typedef struct sheet {
    uint32_t vectors;
    float heights[LAYERS], lifts[LAYERS];
    sight_rays rays[VECTORS];
    disk_paths paths[VECTORS];
    floats behind[LAYERS][VECTORS], crossed[LAYERS][VECTORS]; /* As shares_below() counts. */
    floats distance[VECTORS];                                 /* Of this step's sample. */
    floats light[3][VECTORS], clearness[3][VECTORS];
    /* Distances summed by the light that comes from them, and by the light that dust takes. */
    floats lit_distance[VECTORS], lit[VECTORS], dust_distance[VECTORS];
    disk_samples samples;
} sheet;

/* The unresolved light of a pair of components, at the squares of distances. */
INLINE void find_unresolved(const ray_plan *plan, int pair, const floats *squares, uint32_t vectors,
                            floats (*restrict light)[2])
{
    if (!plan->galaxy->luminosity.stages) {
        for (uint32_t v = 0; v < vectors; v++) {
            light[v][0] = splat(plan->light[pair][0][0]);
            light[v][1] = splat(plan->light[pair][0][2]);
        }
        return;
    }
    const float limit = (float)plan->galaxy->limit;
    uint32_t rows[SAMPLE_BATCH];
    floats onward[VECTORS];
    for (uint32_t v = 0; v < vectors; v++) {
        const floats level =
            within(logarithms(squares[v] + 1e-20F) * (1 / LN_2) + limit, 0, LIGHT_LEVELS - 1);
        store_uints(&rows[v * LANES], (uints)to_ints(level) * 4);
        onward[v] = level - to_floats(to_ints(level));
    }
    for (uint32_t v = 0; v < vectors; v++) {
        floats found[4];
        gather_quads(found, &plan->light[pair][0][0], &rows[v * LANES]);
        light[v][0] = found[0] + found[1] * onward[v];
        light[v][1] = found[2] + found[3] * onward[v];
    }
}

static void begin_rays(const ray_plan *plan, const ray_batch *batch, sheet *restrict sheet)
{
    const sight *sight = &plan->galaxy->sight;
    const float *own = plan->galaxy->model.shape.height;
    const float blur = 0.6F * plan->step * sight->distance;
    sheet->heights[LAYER_YOUNG] = blurred_height(own[COMPONENT_YOUNG], blur);
    sheet->heights[LAYER_OLD] = blurred_height(own[COMPONENT_OLD], blur);
    sheet->heights[LAYER_DUST] = blurred_height(DUST_HEIGHT * own[COMPONENT_YOUNG], blur);
    sheet->lifts[LAYER_YOUNG] = sheet->lifts[LAYER_OLD] = 0;
    sheet->lifts[LAYER_DUST] = sight->dust_lift;
    for (uint32_t v = 0; v < sheet->vectors; v++)
        sheet->rays[v] = sight_rays_of(sight, load_floats(&batch->column[v * LANES]),
                                       load_floats(&batch->row[v * LANES]));
    for (uint32_t v = 0; v < sheet->vectors; v++)
        sheet->paths[v] = disk_paths_of(sight->eye, sheet->rays[v].direction,
                                        splat(sight->distance + DISK_REACH), sheet->heights);
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const floats z = sheet->paths[v].eye_z + sheet->paths[v].rise * sheet->paths[v].enter;
        UNROLLED
        for (int layer = 0; layer < LAYERS; layer++)
            sheet->behind[layer][v] = shares_below(z - sheet->lifts[layer], sheet->heights[layer]);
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
    const sight sight = plan->galaxy->sight;
    const float middle = ((float)step + 0.5F) / STEPS, apart = plan->step;
    for (uint32_t v = 0; v < sheet->vectors; v++)
        sheet->distance[v] = distances_along(&sheet->paths[v], middle);
    for (uint32_t v = 0; v < sheet->vectors; v++)
        sight_place_samples(&sight, &sheet->paths[v], sheet->rays[v].direction, sheet->distance[v],
                            splat(SHELLS[step]), apart, &sheet->samples, v * LANES);
}

/* Finds the share of each layer that a step crosses. */
static void cross_layers(int step, sheet *restrict sheet)
{
    const float share = (float)(step + 1) / STEPS;
    floats z[VECTORS], slant[VECTORS];
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const disk_paths *paths = &sheet->paths[v];
        const floats end = step + 1 == STEPS ? paths->leave : distances_along(paths, share);
        z[v] = paths->eye_z + paths->rise * end;
        slant[v] = 0.5F / paths->rise;
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        const float lift = sheet->lifts[layer], height = sheet->heights[layer];
        for (uint32_t v = 0; v < sheet->vectors; v++) {
            const floats below = shares_below(z[v] - lift, height);
            sheet->crossed[layer][v] = positive_parts((below - sheet->behind[layer][v]) * slant[v]);
            sheet->behind[layer][v] = below;
        }
    }
}

/* Most of a step's light is taken to lie behind its dust. e^depth is to second order. */
static void add_samples(const ray_plan *plan, sheet *restrict sheet)
{
    static const float REDDEN[3] = REDDENING, GLOW[3] = {1.75F, 0.55F, 0.7F};
    floats squares[VECTORS], light[VECTORS][2];
    for (uint32_t v = 0; v < sheet->vectors; v++)
        squares[v] = sheet->distance[v] * sheet->distance[v];
    find_unresolved(plan, 0, squares, sheet->vectors, light);
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const floats distance = sheet->distance[v];
        const floats young = light[v][0] * sheet->crossed[LAYER_YOUNG][v] *
                             load_floats(&sheet->samples.young[v * LANES]);
        const floats old = light[v][1] * sheet->crossed[LAYER_OLD][v] *
                           load_floats(&sheet->samples.old[v * LANES]);
        const floats glow = load_floats(&sheet->samples.glow[v * LANES]);
        const floats dust =
            sheet->crossed[LAYER_DUST][v] * load_floats(&sheet->samples.dust[v * LANES]);
        const floats clear_before = sheet->clearness[1][v];
        UNROLLED
        for (int c = 0; c < 3; c++) {
            const floats depth = dust * REDDEN[c], escaping = 1.0F + 0.15F * depth;
            const floats through = sheet->clearness[c][v] / (1.0F + depth * (1.0F + 0.5F * depth));
            const floats hue =
                lerp_floats(splat(plan->colour[COMPONENT_YOUNG][c]), splat(GLOW[c]), glow);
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
    spheroid_paths paths[VECTORS];
    floats all[VECTORS], hidden[VECTORS], dusty[VECTORS], squares[VECTORS], light[VECTORS][2];
    for (uint32_t v = 0; v < sheet->vectors; v++)
        paths[v] = spheroid_paths_of(&spheroid, sight->eye, sheet->rays[v].direction);
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const floats ahead = positive_parts(paths[v].closest), behind = paths[v].closest - ahead;
        squares[v] = (ahead * ahead + 0.2F * (paths[v].miss + behind * behind)) /
                     (paths[v].stretch * paths[v].stretch);
        dusty[v] = sheet->dust_distance[v] / (1.000001F - sheet->clearness[1][v]);
    }
    for (uint32_t v = 0; v < sheet->vectors; v++)
        all[v] = spheroid_beyond(&spheroid, &paths[v], splat(0));
    for (uint32_t v = 0; v < sheet->vectors; v++)
        hidden[v] = min_floats(spheroid_beyond(&spheroid, &paths[v], dusty[v]), all[v]);
    find_unresolved(plan, 1, squares, sheet->vectors, light);
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const floats own = light[v][component % 2];
        UNROLLED
        for (int c = 0; c < 3; c++)
            sheet->light[c][v] += (all[v] - hidden[v] + hidden[v] * sheet->clearness[c][v]) * own *
                                  plan->colour[component][c];
        sheet->lit[v] += all[v] * own;
        sheet->lit_distance[v] += all[v] * own * sqrt_floats(squares[v]);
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
        cross_layers(step, &sheet);
        KERNEL(sample_disk)(shape, &sheet.samples, batch->count);
        add_samples(plan, &sheet);
    }
    add_spheroid(plan, COMPONENT_CORE, shape->core, &sheet);
    add_spheroid(plan, COMPONENT_SPHEROID, shape->spheroid, &sheet);
    write_points(plan, &sheet, batch->count, sink);
}
