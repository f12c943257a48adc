/* Gas as soft puffs, one for each body or for each node of a level of the gas grid. */
#include "scene/capture/gas/grid_vector.h"
#include "scene/points/visibility_vector.h"
#include "scene/points/web/plan.h"

/* A node's side over its level's spacing: where gas is dense, and where it must look even. Between
 * those it is this many times what a body's side is over the finest spacing. */
#define KNOT_NODE_SIDE 2.2F
#define EVEN_NODE_SIDE 3.1F
#define NODE_OVER_BODY 2.5F
/* A puff fades as it grows between these shares of the picture's height. */
#define HUGE_BEGINS 0.7F
#define HUGE_ENDS 1.6F
/* Gas is this blue by kind, and by lineage has this much of it over the data's colour: more
 * close by, where it would stain the galaxies. */
static const float GAS_HUE[3] = {0.5F, 0.65F, 1};
#define FAR_TINT 0.2F
#define NEAR_TINT 0.5F

enum { BATCH_VECTORS = BATCH_ROOM / LANES };

typedef struct puffs {
    const web_plan *plan;
    gas_layer layer;
    point_sink sink;
    uint32_t count;
    uint32_t items[BATCH_ROOM]; /* In words, into the capture's motions. */
} puffs;

/* Each stage is a short loop of its own: one long chain of them all would outrun the processor. */
static void draw_batch(puffs *batch)
{
    const moment *moment = batch->plan->moment;
    const capture *capture = moment->capture;
    const uint32_t count = batch->count, vectors = (count + LANES - 1) / LANES;
    batch->count = 0;
    if (sink_only_counts(&batch->sink, moment, count)) return;
    store_uints(&batch->items[count], (uints){0});

    const layer_floats layer = layer_of(moment);
    floats motions[BATCH_VECTORS][4], side[BATCH_VECTORS], gain[BATCH_VECTORS], seen[BATCH_VECTORS];
    for (uint32_t v = 0; v < vectors; v++)
        gather_quads(motions[v], (const float *)capture->at.motions, &batch->items[v * LANES]);
    grid_spots on_grid[BATCH_VECTORS];
    for (uint32_t v = 0; v < vectors; v++)
        on_grid[v] = finest_spots_at(&capture->gas, capture->at.gas_rows, (uints)motions[v][0],
                                     (uints)motions[v][1]);
    for (uint32_t v = 0; v < vectors; v++) {
        const puff_looks looks = puff_looks_at(capture->at.puff_looks, on_grid[v]);
        side[v] = looks.side;
        gain[v] = looks.gain;
    }
    if (batch->layer.level != BODY_LEVEL) {
        const float spacing = (float)capture->gas.levels[batch->layer.level].spacing;
        const float per_side = NODE_OVER_BODY / (float)capture->gas.levels[0].spacing;
        for (uint32_t v = 0; v < vectors; v++) {
            side[v] = max_floats(
                side[v], spacing * within(side[v] * per_side, KNOT_NODE_SIDE, EVEN_NODE_SIDE));
            gain[v] = splat(1);
        }
    }

    for (uint32_t v = 0; v < vectors; v++) glide_motions(&layer, motions[v]);
    const frustum_floats view = frustum_floats_of(moment);
    triples at[BATCH_VECTORS];
    for (uint32_t v = 0; v < vectors; v++) {
        sink_prefetch(&batch->sink, v * LANES);
        const skin_spots spots = skin_spots_at(&layer, (uints)motions[v][0], (uints)motions[v][1]);
        at[v] = spots.at;
        seen[v] = splat(1);
        if (!view.camera) continue;
        const floats depth = along(at[v], view.forward), size = side[v] * layer.cell;
        const floats height = 2 * view.tan_y * max_floats(depth, splat(view.near_clip));
        seen[v] = visibility(&view, at[v], spots.normal, depth, size) *
                  ramps(size / height, HUGE_ENDS, HUGE_BEGINS);
    }

    const float light = batch->layer.light;
    const float tint = moment->view.colour_by == BPT_COLOUR_BY_KIND
                           ? 1
                           : FAR_TINT + (NEAR_TINT - FAR_TINT) * (float)moment->galaxy_share;
    point_sink sink = batch->sink;
    for (uint32_t v = 0; v < vectors; v++) {
        const uint32_t *items = &batch->items[v * LANES];
        const floats gas = (floats)gather_beside(capture->at.gas, items);
        const uints colours = gather_beside(capture->at.colours, items);
        const floats glow = (gas * light) * (gain[v] * seen[v]) / (side[v] * side[v]);
        lane_points points =
            plain_points(at[v], side[v] * layer.cell, BPT_SHAPE_HAZE, BPT_POINT_GAS);
        if (sink.sources && batch->layer.level == BODY_LEVEL)
            points.id = gather_beside(capture->at.ids, items);
        UNROLLED
        for (int c = 0; c < 3; c++)
            points.colour[c] =
                glow * linear_light(lineage_channels(colours, c) * (1 - tint) + GAS_HUE[c] * tint);
        put_points(&sink, &points, (seen[v] > 0) & lanes_before(v * LANES, count));
    }
    batch->sink.count = sink.count;
}

static void list_puffs(puffs *batch, slot_range run)
{
    const capture_arrays at = batch->plan->moment->capture->at;
    const bool drawing = !sink_is_counting(&batch->sink, batch->plan->moment);
    for (uint32_t first = run.begin; first < run.end; first += LANES) {
        prefetch_item(at.gas, first + BATCH_POINTS);
        if (drawing) {
            prefetch_items(at.motions, first + BATCH_POINTS, LANES);
            prefetch_item(at.colours, first + BATCH_POINTS);
        }
        batch->count +=
            list_lanes(&batch->items[batch->count], first, 4,
                       (load_floats(&at.gas[first]) > 0) & lanes_before(first, run.end));
        if (batch->count >= BATCH_POINTS) draw_batch(batch);
    }
}

/* A node belongs to the cloud that holds its place on the grid. */
static void list_nodes(puffs *batch, uint32_t band, slot_range clouds)
{
    const capture *capture = batch->plan->moment->capture;
    const int index = batch->layer.level;
    const gas_level *level = &capture->gas.levels[index];
    const uint32_t side = capture->count.cloud_side;
    const uint32_t from = clouds.begin - band * side, to = clouds.end - band * side;
    for (uint32_t i = capture->at.bands[band].first_row[index];
         i < capture->at.bands[band].end_row[index]; i++) {
        const gas_row row = capture->at.gas_rows[level->first_row + i];
        const uint32_t first = capture->count.slots + level->first_node + row.first_node;
        const uint32_t columns = (uint32_t)row.columns;
        list_puffs(batch, (slot_range){first + (from * columns + side - 1) / side,
                                       first + (to * columns + side - 1) / side});
    }
}

void KERNEL(draw_gas)(const web_plan *plan, gas_layer layer, uint32_t band, point_sink *sink)
{
    const capture *capture = plan->moment->capture;
    puffs batch = {.plan = plan, .layer = layer, .sink = *sink};
    slot_range clouds = {.end = band * capture->count.cloud_side};
    while (next_clouds_in_view(plan, band, &clouds)) {
        if (layer.level == BODY_LEVEL)
            list_puffs(&batch, capture_slots_in(capture, clouds.begin, clouds.end));
        else
            list_nodes(&batch, band, clouds);
    }
    draw_batch(&batch);
    sink->count = batch.sink.count;
}
