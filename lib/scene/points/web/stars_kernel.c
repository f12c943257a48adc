/* The stars of the lots, as points that circle their bodies.
 *
 * A lot's first points are its drawn stars; any more are fainter ones of the true stars that those
 * stand for. A point's orbit follows from its lot and its number alone, so no change of budget,
 * camera, kind or mass moves it. */
#include "scene/capture/lots_vector.h"
#include "scene/looks.h"
#include "scene/points/visibility_vector.h"
#include "scene/points/web/plan.h"

/* Cells: the widest orbit of a drawn star, and what a lot's last companion has more. */
#define ORBIT_CELLS 1.5F
#define COMPANION_CELLS 1.7F
/* Radians a flip at one cell. It falls by Kepler's law, and is level within CORE_CELLS. */
#define ORBIT_RATE 0.2F
#define CORE_CELLS 0.48F
/* The height of an orbit above or below the layer, over its radius, at most. */
#define THICKNESS 0.3F

/* A point comes in as the detail grows by this share. */
#define DETAIL_FADE 0.5F
/* The light of a lot's first companion, which the rest fall from as 1 / n, and their size. */
#define COMPANION_LIGHT 0.3F
#define COMPANION_SIZE 0.016F
/* Where only some stars are drawn they carry the light of the rest, up to this many times theirs.
 */
#define MAX_CARRIED 6.0F
#define EDGE_CELLS 1.5F
#define PULSE_LIGHT 4.0F
#define PULSE_SIZE 2.5F

enum { BATCH_VECTORS = BATCH_ROOM / LANES };

/* Candidates are listed this many at a time. Each one's lot is fetched twice FETCH_AHEAD before its
 * turn, and its body once, since neither lies where the processor would look. */
enum { MAX_CANDIDATES = 2048, FETCH_AHEAD = 96 };
enum { ONSETS_AHEAD = 512, LOT_WORDS = sizeof(drawn_lot) / 4 };

/* Lots that may have points, and then the points themselves. Lots are listed in words. */
typedef struct stars_batch {
    const web_plan *plan;
    point_sink sink;
    uint32_t candidate_count, count;
    uint32_t candidates[MAX_CANDIDATES + 2 * MAX_LANES];
    uint32_t lots[BATCH_ROOM], numbers[BATCH_ROOM];
} stars_batch;

/* The first half of a vector of drawn lots, at the frame's detail. */
typedef struct claims {
    floats points; /* A point is drawn if its number plus the rank is below this. */
    floats rank, count;
    uints kind;
    floats light;
} claims;

INLINE claims claims_of(const web_plan *plan, const uint32_t *indices)
{
    const moment *moment = plan->moment;
    floats lot[4];
    gather_quads(lot, &moment->capture->at.lots->weight, indices);
    const uints bytes = (uints)lot[2];
    const floats cover = texel_channels(bytes, 1);
    const floats uncovered = moment->view.host_draws_galaxies
                                 ? mask_floats(cover == 0, splat(1))
                                 : 1.0F - cover * (float)moment->galaxy_share;
    const floats kept = uncovered * lerp_floats(texel_channels(bytes, 2), texel_channels(bytes, 3),
                                                splat((float)moment->view.glide));
    const floats points = lot[0] * plan->detail;
    return (claims){points * kept, ranks_of((uints)lot[3], plan->rank_key), lot[1],
                    bytes & UINT8_MAX,
                    kept * within(lot[1] / max_floats(points, splat(FLT_EPSILON)), 1, MAX_CARRIED)};
}

/* ---- Drawing. Each stage is a short loop over columns in the first-level cache. ---- */

typedef struct columns {
    uint32_t vectors;
    uint32_t bodies[BATCH_ROOM], looks[BATCH_ROOM]; /* In words. */
    uints lot[BATCH_VECTORS], seed[BATCH_VECTORS];
    floats luminosity[BATCH_VECTORS];
    floats companion[BATCH_VECTORS]; /* From 1 on for a lot's companions, by their number. */
    floats by_ring[BATCH_VECTORS], by_tube[BATCH_VECTORS], by_normal[BATCH_VECTORS]; /* Cells. */
    floats size[BATCH_VECTORS], light[BATCH_VECTORS], seen[BATCH_VECTORS];
    uints hue[BATCH_VECTORS], shape[BATCH_VECTORS];
    triples at[BATCH_VECTORS];
} columns;

static void read_lots(const stars_batch *batch, columns *restrict columns)
{
    const web_plan plan = *batch->plan;
    const capture_arrays at = plan.moment->capture->at;
    for (uint32_t v = 0; v < columns->vectors; v++) {
        const claims claim = claims_of(&plan, &batch->lots[v * LANES]);
        const floats number = to_floats(load_ints((const int32_t *)&batch->numbers[v * LANES]));
        const floats due = number + claim.rank;
        const floats fade = min_floats((claim.points - due) / (DETAIL_FADE * due), splat(1));
        store_uints(&columns->looks[v * LANES], claim.kind * 4);
        columns->companion[v] = number / claim.count;
        columns->light[v] = claim.light * fade * plan.star_light;
    }
    for (uint32_t v = 0; v < columns->vectors; v++) {
        floats lot[4];
        gather_quads(lot, &at.lots->weight + LOT_WORDS - 4, &batch->lots[v * LANES]);
        store_uints(&columns->bodies[v * LANES], (uints)lot[2] * 4);
        columns->lot[v] = (uints)lot[1];
        columns->luminosity[v] = lot[3];
        columns->seed[v] = hashes(((uints)lot[1] ^ plan.scatter_key) +
                                  load_uints(&batch->numbers[v * LANES]) * GOLDEN_STEP);
    }
}

static void find_orbits(const web_plan *plan, columns *restrict columns)
{
    const float turns = (float)(ORBIT_RATE * plan->orbit_flips / TWO_PI);
    floats radius[BATCH_VECTORS];
    uints angle[BATCH_VECTORS];
    for (uint32_t v = 0; v < columns->vectors; v++) {
        const floats share = shares_of(columns->seed[v]), companion = columns->companion[v];
        radius[v] =
            share * sqrt_floats(share) * (ORBIT_CELLS + COMPANION_CELLS * ramps(companion, 1, 8));
        const floats r = max_floats(radius[v], splat(CORE_CELLS));
        angle[v] = (columns->seed[v] << 16) + angles_of(turns / (r * sqrt_floats(r)));
    }
    for (uint32_t v = 0; v < columns->vectors; v++) {
        const phasors round = phasors_of(angle[v]);
        columns->by_ring[v] = radius[v] * round.cosine;
        columns->by_tube[v] = radius[v] * round.sine;
        columns->by_normal[v] =
            radius[v] * (2 * THICKNESS) * (shares_of(columns->seed[v] * GOLDEN_STEP) - 0.5F);
    }
}

/* O and B stars are sized by their light. */
INLINE floats sizes_of(uints kinds, floats luminosity, floats by_kind)
{
    const ints blue = (ints)kinds <= BPT_KIND_B;
    if (!any(blue)) return by_kind;
    const floats decades = logarithms(1.0F + luminosity) * LOG10_E;
    return select_floats(blue, min_floats(1.35F * (0.018F + 0.012F * decades), splat(0.12F)),
                         by_kind);
}

static void shade_stars(const web_plan *plan, columns *restrict columns)
{
    const bpt_view *view = &plan->moment->view;
    for (uint32_t v = 0; v < columns->vectors; v++) {
        floats look[4];
        gather_quads(look, &LOOKS->size, &columns->looks[v * LANES]);
        const uints kinds = load_uints(&columns->looks[v * LANES]) / 4;
        const ints drawn = columns->companion[v] < 1;
        const floats size = sizes_of(kinds, columns->luminosity[v], look[0]);
        const floats dimming = COMPANION_LIGHT / max_floats(columns->companion[v], splat(1));
        columns->size[v] = select_floats(drawn, size, min_floats(size, splat(COMPANION_SIZE)));
        columns->light[v] *= look[1] * select_floats(drawn, splat(1), dimming);
        columns->hue[v] = (uints)look[2];
        columns->shape[v] = (uints)select_ints(drawn, (ints)look[3], BPT_SHAPE_STAR + (ints){0});
        FOR_EACH_LANE (lane, kinds == BPT_KIND_NEUTRON_STAR)
            if (pulsar_is_lit(hashes(columns->seed[v] ^ plan->pulsar_key)[lane], view->pulsar_share,
                              view->seconds)) {
                columns->light[v][lane] *= PULSE_LIGHT;
                columns->size[v][lane] *= PULSE_SIZE;
            }
    }
}

/* On the flat skin, a body that leaves by one edge comes in at the other. */
INLINE floats edge_fades(const layer_floats *layer, uints ring, uints tube)
{
    const floats from_edge =
        min_floats(abs_floats(to_floats((ints)ring)), abs_floats(to_floats((ints)tube)));
    return min_floats(from_edge * (0x1p-32F * layer->square_side / (EDGE_CELLS * layer->cell)),
                      splat(1));
}

/* The stars of bodies that have just merged set out from where the last tick left them. */
static void slide_motions(const moment *moment, const layer_floats *layer, uints lots,
                          floats motion[4])
{
    const capture *capture = moment->capture;
    ints ring = {0}, tube = {0};
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        const slide slide = capture->at.slides[lots[lane] - capture->first_lot];
        ring[lane] = (int32_t)slide.ring;
        tube[lane] = (int32_t)slide.tube;
    }
    shift_motions(layer, to_floats(ring), to_floats(tube),
                  (float)((1 - moment->view.glide) / (TWO_PI * SLIDE_STEPS_A_CELL)), motion);
}

static void place_stars(const stars_batch *batch, columns *restrict columns)
{
    const moment *moment = batch->plan->moment;
    const layer_floats layer = layer_of(moment);
    const frustum_floats view = frustum_floats_of(moment);
    const float gain = batch->plan->star_size;
    floats motions[BATCH_VECTORS][4];
    for (uint32_t v = 0; v < columns->vectors; v++) {
        gather_quads(motions[v], (const float *)moment->capture->at.motions,
                     &columns->bodies[v * LANES]);
        if (moment->capture->sliding) slide_motions(moment, &layer, columns->lot[v], motions[v]);
        glide_motions(&layer, motions[v]);
    }
    for (uint32_t v = 0; v < columns->vectors; v++) {
        const floats *motion = motions[v];
        sink_prefetch(&batch->sink, v * LANES);
        const skin_spots spots = skin_spots_at(&layer, (uints)motion[0], (uints)motion[1]);
        const triples level =
            triples_step(triples_step(spots.at, spots.ring, columns->by_ring[v] * layer.cell),
                         spots.tube, columns->by_tube[v] * layer.cell);
        columns->at[v] = triples_step(level, spots.normal, columns->by_normal[v] * layer.cell);
        if (layer.flat) columns->light[v] *= edge_fades(&layer, (uints)motion[0], (uints)motion[1]);
        const floats depth = along(columns->at[v], view.forward);
        columns->size[v] *= gain * look_units(&layer, depth);
        columns->seen[v] =
            view.camera ? visibility(&view, columns->at[v], spots.normal, depth, columns->size[v])
                        : splat(1);
    }
}

/* A kind's tint lies over the data's colour, or over white. */
static void write_stars(stars_batch *batch, uint32_t count, const columns *columns)
{
    const moment *moment = batch->plan->moment;
    const uint32_t white = moment->view.colour_by == BPT_COLOUR_BY_KIND ? UINT32_MAX : 0;
    point_sink sink = batch->sink;
    for (uint32_t v = 0; v < columns->vectors; v++) {
        const uint32_t *bodies = &columns->bodies[v * LANES];
        const uints colours = gather_beside(moment->capture->at.colours, bodies) | white;
        lane_points points = {.at = columns->at[v],
                              .size = columns->size[v],
                              .shape = columns->shape[v],
                              .index = load_uints(&batch->numbers[v * LANES]),
                              .kind = load_uints(&columns->looks[v * LANES]) / 4,
                              .lot = columns->lot[v],
                              .luminosity = columns->luminosity[v]};
        if (sink.sources) points.id = gather_beside(moment->capture->at.ids, bodies);
        const floats tint = texel_channels(columns->hue[v], 3),
                     light = columns->light[v] * columns->seen[v];
        UNROLLED
        for (int c = 0; c < 3; c++)
            points.colour[c] =
                light * linear_light(lerp_floats(lineage_channels(colours, c),
                                                 texel_channels(columns->hue[v], c), tint));
        put_points(&sink, &points, (columns->seen[v] > 0) & lanes_before(v * LANES, count));
    }
    batch->sink.count = sink.count;
}

static void draw_batch(stars_batch *batch)
{
    const uint32_t count = batch->count;
    batch->count = 0;
    if (sink_only_counts(&batch->sink, batch->plan->moment, count)) return;
    store_uints(&batch->lots[count], batch->lots[0] + (uints){0});
    store_uints(&batch->numbers[count], (uints){0});

    columns columns;
    columns.vectors = (count + LANES - 1) / LANES;
    read_lots(batch, &columns);
    find_orbits(batch->plan, &columns);
    shade_stars(batch->plan, &columns);
    place_stars(batch, &columns);
    write_stars(batch, count, &columns);
}

/* ---- Listing ---- */

INLINE const drawn_lot *lot_listed(const capture *capture, uint32_t words)
{
    return (const drawn_lot *)(&capture->at.lots->weight + words);
}

INLINE void prefetch_lots(const capture *capture, const uint32_t *candidates)
{
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        __builtin_prefetch(&lot_listed(capture, candidates[lane])->id);
}

INLINE void prefetch_bodies(const capture *capture, const uint32_t *candidates)
{
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        const uint32_t slot = lot_listed(capture, candidates[lane])->slot;
        prefetch_item(capture->at.motions, slot);
        prefetch_item(capture->at.colours, slot);
    }
}

/* How many points each of a vector of candidates has. */
INLINE ints point_counts(const web_plan *plan, const uint32_t *candidates)
{
    const claims claim = claims_of(plan, candidates);
    const floats limit = min_floats(claim.count * plan->max_copies,
                                    splat((float)plan->moment->view.max_body_points));
    const floats wanted = min_floats(claim.points, limit) - claim.rank;
    return (to_ints(max_floats(wanted, splat(0))) + 1) & (wanted >= 0);
}

/* It writes whole vectors, so a lot of a few points takes no branch. */
INLINE void list_points(stars_batch *batch, const uint32_t *lots, const int32_t *points,
                        uint32_t count)
{
    uint32_t listed = batch->count;
    for (uint32_t i = 0; i < count; i++) {
        int32_t number = 0;
        do {
            store_uints(&batch->lots[listed], lots[i] + (uints){0});
            store_uints(&batch->numbers[listed], (uints)(number + LANE_NUMBERS));
            listed += min_u32(LANES, (uint32_t)(points[i] - number));
            number += LANES;
            if (listed < BATCH_POINTS) continue;
            batch->count = listed;
            draw_batch(batch);
            listed = 0;
        } while (number < points[i]);
    }
    batch->count = listed;
}

static void count_candidates(stars_batch *batch, uint32_t count)
{
    const web_plan plan = *batch->plan;
    const uint32_t ahead = 4 * FETCH_AHEAD; /* A lot is counted far sooner than it is drawn. */
    ints points = {0};
    for (uint32_t first = 0, fetched = 0; first < count; first += LANES) {
        for (; fetched < min_u32(first + ahead, count); fetched += LANES)
            prefetch_lots(plan.moment->capture, &batch->candidates[fetched]);
        points += point_counts(&plan, &batch->candidates[first]) & lanes_before(first, count);
    }
    batch->sink.count += sum_lanes((uints)points);
}

static void draw_candidates(stars_batch *batch, uint32_t count)
{
    enum { STEP = 2 * MAX_LANES };
    const web_plan plan = *batch->plan;
    const capture *capture = plan.moment->capture;
    const uint32_t *candidates = batch->candidates;
    uint32_t lots_fetched = 0, bodies_fetched = 0;
    for (uint32_t first = 0; first < count; first += STEP) {
        const uint32_t end = min_u32(first + STEP, count);
        for (; lots_fetched < min_u32(end + 2 * FETCH_AHEAD, count); lots_fetched += LANES)
            prefetch_lots(capture, &candidates[lots_fetched]);
        for (; bodies_fetched < min_u32(end + FETCH_AHEAD, count); bodies_fetched += LANES)
            prefetch_bodies(capture, &candidates[bodies_fetched]);
        int32_t points[STEP];
        for (uint32_t i = first; i < end; i += LANES)
            store_ints(&points[i - first], point_counts(&plan, &candidates[i]));
        list_points(batch, &candidates[first], points, end - first);
    }
}

static void flush_candidates(stars_batch *batch)
{
    const uint32_t count = batch->candidate_count;
    if (!count) return;
    ASSERT(count < MAX_CANDIDATES + MAX_LANES);
    batch->candidate_count = 0;
    store_uints(&batch->candidates[count], batch->candidates[0] + (uints){0});
    if (sink_is_counting(&batch->sink, batch->plan->moment))
        count_candidates(batch, count);
    else
        draw_candidates(batch, count);
}

void KERNEL(draw_stars)(const web_plan *plan, uint32_t band, point_sink *sink)
{
    const capture *capture = plan->moment->capture;
    const float *onsets = capture->at.lot_onsets;
    stars_batch batch; /* Too large to clear for each band. */
    batch.plan = plan;
    batch.sink = *sink;
    batch.candidate_count = batch.count = 0;
    slot_range clouds = {.end = band * capture->count.cloud_side};
    while (next_clouds_in_view(plan, band, &clouds)) {
        const slot_range lots = capture_lots_in(capture, clouds.begin, clouds.end);
        for (uint32_t first = lots.begin; first < lots.end; first += LANES) {
            prefetch_item(onsets, first + ONSETS_AHEAD);
            batch.candidate_count += list_lanes(
                &batch.candidates[batch.candidate_count], first, LOT_WORDS,
                (load_floats(&onsets[first]) < plan->detail) & lanes_before(first, lots.end));
            if (batch.candidate_count >= MAX_CANDIDATES) flush_candidates(&batch);
        }
    }
    flush_candidates(&batch);
    draw_batch(&batch);
    sink->count = batch.sink.count;
}
