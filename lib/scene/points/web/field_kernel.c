/* Field stars: the skin's tiny stars as points, which take over as the skin fades.
 *
 * Each cloud has an endless list of them at hashed places, each fainter than the last. The budget
 * says how far down the list to go, and all brighten as the camera nears and where gas gathers. */
#include "scene/capture/gas/grid_vector.h"
#include "scene/looks.h"
#include "scene/points/visibility_vector.h"
#include "scene/points/web/plan.h"

#define FIELD_STAR_SIZE 0.014F
/* Cells from the layer of points. */
#define LOWEST (-1.0F)
#define HIGHEST 2.5F
/* Those in the last share of the list are fading in. */
#define LIST_FADE 0.4F
/* They thin out within this many cells of the axis, where the throat would bunch them. */
#define THROAT_CELLS 12.0F

enum { BATCH_VECTORS = BATCH_POINTS / LANES };

static void draw_run(const web_plan *plan, uint32_t cloud, uint32_t first, uint32_t count,
                     point_sink *sink)
{
    const capture *capture = plan->moment->capture;
    const uint32_t side = capture->count.cloud_side, vectors = (count + LANES - 1) / LANES;
    const band *band = &capture->at.bands[cloud / side];
    const uint32_t ring_step = UINT32_MAX / side + 1,
                   key = (uint32_t)random_mix(plan->field_key + ((uint64_t)cloud << 32));
    const float first_tube = (float)band->first_tube,
                tubes = (float)(band->last_tube - band->first_tube);
    const layer_floats layer = layer_of(plan->moment);
    const frustum_floats view = frustum_floats_of(plan->moment);

    uints seed[BATCH_VECTORS], ring[BATCH_VECTORS], tube[BATCH_VECTORS];
    floats size[BATCH_VECTORS], seen[BATCH_VECTORS];
    triples at[BATCH_VECTORS];
    for (uint32_t v = 0; v < vectors; v++) {
        seed[v] = hashes(key + (first + v * LANES + (uints)LANE_NUMBERS) * GOLDEN_STEP);
        ring[v] = cloud % side * ring_step + (seed[v] >> __builtin_ctz(side));
        seed[v] = hashes(seed[v]);
        tube[v] = angles_of(first_tube + tubes * shares_of(seed[v]));
    }
    for (uint32_t v = 0; v < vectors; v++) {
        const skin_spots spots = skin_spots_at(&layer, ring[v], tube[v]);
        const floats height = LOWEST + (HIGHEST - LOWEST) * shares_of(seed[v] * GOLDEN_STEP);
        at[v] = triples_step(spots.at, spots.normal, height * layer.cell);
        const floats depth = along(at[v], view.forward);
        size[v] = FIELD_STAR_SIZE * look_units(&layer, depth);
        seen[v] = mask_floats(lanes_before(v * LANES, count),
                              visibility(&view, at[v], spots.normal, depth, size[v]));
    }
    for (uint32_t v = 0; v < vectors; v++) {
        if (!any(seen[v] > 0)) continue;
        const uints number = first + v * LANES + (uints)LANE_NUMBERS;
        const floats rank = to_floats((ints)number) + shares_of(seed[v] << 24 | 0x100U),
                     heat = shares_of(seed[v] << 16);
        const grid_spots on_grid =
            finest_spots_at(&capture->gas, capture->at.gas_rows, ring[v], tube[v]);
        const floats crowding = (float)capture->gas.levels[0].spacing /
                                puff_looks_at(capture->at.puff_looks, on_grid).side;
        const floats wide =
            min_floats(axis_distances(layer.skin, tube[v]) * (1 / THROAT_CELLS), splat(1));
        const floats light =
            min_floats(plan->full_field_stars * (wide * wide) * crowding * crowding / rank,
                       splat(1)) *
            within((1.0F - to_floats((ints)number + 1) / plan->field_stars) * (1 / LIST_FADE), 0,
                   1) *
            seen[v] * plan->field_light;
        lane_points points = plain_points(at[v], size[v], BPT_SHAPE_STAR, BPT_POINT_FIELD_STAR);
        points.index = number;
        UNROLLED
        for (int c = 0; c < 3; c++)
            points.colour[c] = light * linear_light(lerp_floats(splat(COOL_TINY_STAR[c]),
                                                                splat(HOT_TINY_STAR[c]), heat));
        put_points(sink, &points, seen[v] > 0);
    }
}

void KERNEL(draw_field_stars)(const web_plan *plan, uint32_t band, point_sink *sink)
{
    const uint32_t count = (uint32_t)plan->field_stars;
    slot_range clouds = {.end = band * plan->moment->capture->count.cloud_side};
    while (next_clouds_in_view(plan, band, &clouds))
        for (uint32_t cloud = clouds.begin; cloud < clouds.end; cloud++)
            for (uint32_t first = 0; first < count; first += BATCH_POINTS)
                draw_run(plan, cloud, first, min_u32(BATCH_POINTS, count - first), sink);
}
