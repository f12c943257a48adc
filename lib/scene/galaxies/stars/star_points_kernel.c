/* A star is a point a few pixels wide that holds all its light. A bright one grows, and then gains
 * rays; only the light of a very near one is compressed. */
#include "scene/galaxies/search/search_vector.h"
#include "scene/galaxies/sight/sight_vector.h"
#include "scene/galaxies/stars/star_points.h"
#include "scene/galaxies/tiles.h"

enum { VECTORS = SAMPLE_BATCH / LANES };

/* The side of a nebula's square, over its radius. */
static const float SIDES[BPT_SHAPE_COUNT] = {[BPT_SHAPE_HAZE] = 4.5F, [BPT_SHAPE_SHELL] = 2.3F};

#define STAR_PIXELS 4.6F
/* Fluxes are light summed over pixels. Rays appear from the first, and the second is compressed. */
#define RAYS_FROM_FLUX 14.0F
#define COMPRESSED_FLUX 250.0F
#define RAYS_SHARE 0.4F

typedef struct sheet {
    uint32_t vectors;
    floats depth[VECTORS], flux[VECTORS];
    floats radius[VECTORS]; /* In pixels. */
    floats rayed[VECTORS], dust[VECTORS], pixels[VECTORS], peak[VECTORS];
    disk_samples samples;
} sheet;

/* The share of its light that is in its rays. */
INLINE floats rayed_shares(const star_stage *stage, floats flux)
{
    if (stage->shape != BPT_SHAPE_STAR) return splat(0);
    return RAYS_SHARE * positive_parts(1.0F - RAYS_FROM_FLUX / (flux + 1e-20F));
}

static void measure(const star_search *search, const star_batch *batch, sheet *restrict sheet)
{
    const sight *sight = search->sight;
    const stage_end *ends = search->run->stage->ends;
    const float gain = (float)(shown_flux_gain(search->galaxy) * search->galaxy->detail);
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const ints used = lanes_before(v * LANES, batch->count);
        const floats depth =
            select_floats(used, dots(batch_places(batch, v), triples_of(sight->forward)), splat(1));
        const floats radius = lerp_floats(splat(ends[0].radius), splat(ends[1].radius),
                                          load_floats(&batch->way[v * LANES]));
        floats flux =
            mask_floats(used, load_floats(&batch->light[v * LANES]) * gain / (depth * depth));
        if (search->run->stage->shape == BPT_SHAPE_STAR && any(flux > COMPRESSED_FLUX)) {
            const floats folds = logarithms(max_floats(flux * (1 / COMPRESSED_FLUX), splat(1)));
            flux = select_floats(flux > COMPRESSED_FLUX, COMPRESSED_FLUX * (1.0F + folds), flux);
        }
        sheet->depth[v] = depth;
        sheet->flux[v] = flux;
        sheet->rayed[v] = rayed_shares(search->run->stage, flux);
        sheet->radius[v] =
            mask_floats(used, radius * (search->to_own_units * sight->focal_pixels) / depth);
    }
}

/* The dust in front of each is taken as it is halfway through. */
static void find_dust(const star_search *search, const star_batch *batch, sheet *restrict sheet)
{
    const sight sight = *search->sight;
    const galaxy_shape *shape = &search->galaxy->model.shape;
    const float step = (float)search->galaxy->spacing / sight.focal_pixels;
    const float height = DUST_HEIGHT * shape->height[COMPONENT_YOUNG];
    triples direction[VECTORS];
    floats distance[VECTORS];
    disk_paths paths[VECTORS];
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const triples at = batch_places(batch, v);
        distance[v] = sqrt_floats(dots(at, at) + 1e-30F);
        direction[v] = triples_scaled(at, 1.0F / distance[v]);
    }
    for (uint32_t v = 0; v < sheet->vectors; v++)
        paths[v] = disk_paths_of(sight.eye, direction[v], distance[v], shape->height);
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const disk_paths *path = &paths[v];
        const floats lifted = (sight.dust_lift - path->eye_z) / path->rise;
        distance[v] = lerp_floats(min_floats(max_floats(lifted, path->enter), path->leave),
                                  distances_along(path, 0.5F),
                                  within(1.5F - 5.0F * abs_floats(path->rise), 0, 1));
    }
    for (uint32_t v = 0; v < sheet->vectors; v++)
        sight_place_samples(&sight, &paths[v], direction[v], distance[v], splat(0.3F), step,
                            &sheet->samples, v * LANES);
    KERNEL(sample_dust)(shape, &sheet->samples, batch->count);
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const disk_paths *path = &paths[v];
        const floats eye_z = path->eye_z - sight.dust_lift;
        const floats crossed = shares_below(eye_z + path->rise * path->leave, height) -
                               shares_below(eye_z + path->rise * path->enter, height);
        sheet->dust[v] = positive_parts(0.5F * crossed / path->rise) *
                         load_floats(&sheet->samples.dust[v * LANES]);
    }
}

static bpt_point_source source_of(const star_search *search, const star_batch *batch, uint32_t i)
{
    const galaxy_model *model = &search->galaxy->model;
    bpt_point_source source = {.id = model->id, .kind = BPT_POINT_NEBULA, .lot = BPT_NO_ID};
    if (!search->run->stage->addressed) return source;
    const star_series *series = &search->run->series;
    const double age = (model->now - series_birth(series, batch->rank[i])) *
                       ((const star_pen *)search->context)->table->gyr_per_bin;
    const star_look look = class_look(series->class, batch->way[i], max_f64(age, 0), 0);
    source.kind = look.kind;
    source.luminosity = look.luminosity;
    source.star = star_address(series, batch->rank[i]);
    return source;
}

/* Stars near the edge of the margin, and nebulae that would fill the picture, fade. */
INLINE floats edge_fades(const sight *sight, triples at, floats depth, floats radius)
{
    const float margin = 2 * STAR_MARGIN * sight->tan_y;
    const floats beyond =
        max_floats(abs_floats(dots(at, triples_of(sight->right))) / depth - sight->tan_x,
                   abs_floats(dots(at, triples_of(sight->up))) / depth - sight->tan_y);
    const floats size = radius * (1 / sight->focal_pixels);
    return within(1.0F - (beyond - 2.0F * size) * (1 / margin), 0, 1) *
           within(2.0F - size * (5 / sight->tan_y), 0, 1);
}

/* Each one's side in pixels, and its light at the centre before the dust. */
static void shape_points(const star_search *search, const star_batch *batch, sheet *restrict sheet)
{
    const sight sight = *search->sight;
    const bpt_shape shape = search->run->stage->shape;
    floats kept[VECTORS];
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const floats flux = sheet->flux[v], radius = sheet->radius[v];
        if (shape == BPT_SHAPE_STAR) {
            const floats glare = within((GLARE_GONE_PIXELS - radius) *
                                            (1 / (GLARE_GONE_PIXELS - SPHERE_WHOLE_PIXELS)),
                                        0, 1);
            sheet->pixels[v] = STAR_PIXELS * sqrt_floats(sqrt_floats(1.0F + flux * 0.45F));
            kept[v] = glare * (glare * glare);
        } else {
            const floats side = radius * SIDES[shape];
            sheet->pixels[v] = sqrt_floats(side * side + STAR_PIXELS * STAR_PIXELS);
            kept[v] = splat(1);
        }
    }
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const floats fade =
            edge_fades(&sight, batch_places(batch, v), sheet->depth[v], sheet->radius[v]);
        sheet->peak[v] = kept[v] * (fade * sheet->flux[v]) * (1.0F - sheet->rayed[v]) /
                         (sheet->pixels[v] * sheet->pixels[v] * TILE_MEANS[shape]);
    }
}

INLINE lane_points points_of(const star_search *search, const star_batch *batch, const sheet *sheet,
                             uint32_t v)
{
    static const float REDDEN[3] = REDDENING;
    const sight *sight = search->sight;
    const star_stage *stage = search->run->stage;
    const linear_rgb own = search->galaxy->model.tint;
    const float lineage[3] = {(float)own.red, (float)own.green, (float)own.blue};
    const floats way = load_floats(&batch->way[v * LANES]);
    lane_points points = {.at = sight_positions(sight, batch_places(batch, v)),
                          .size = sheet->pixels[v] * sheet->depth[v] *
                                  (sight->unit / sight->focal_pixels),
                          .shape = stage->shape + (uints){0}};
    UNROLLED
    for (int c = 0; c < 3; c++) {
        const floats depth = sheet->dust[v] * REDDEN[c];
        const floats tint =
            lerp_floats(splat(stage->ends[0].colour[c]), splat(stage->ends[1].colour[c]), way);
        points.colour[c] =
            tint * lineage[c] * sheet->peak[v] / (1.0F + depth * (1.0F + 0.5F * depth));
    }
    return points;
}

static void note_near_star(const star_search *search, const star_batch *batch, const sheet *sheet,
                           uint32_t i)
{
    star_pen *pen = search->context;
    const uint32_t v = i / LANES, lane = i % LANES;
    const float pixels = sheet->radius[v][lane];
    if (pixels <= pen->nearest.pixels) return;
    const stage_end *ends = search->run->stage->ends;
    const float way = batch->way[i];
    const triples at = sight_positions(search->sight, batch_places(batch, v));
    const double whole = exact_exp(search->log_gain + ends[0].log_light +
                                   (ends[1].log_light - ends[0].log_light) * way);
    pen->nearest =
        (near_star){.pixels = pixels,
                    .at = {at.x[lane], at.y[lane], at.z[lane]},
                    .radius = (double)pixels * sheet->depth[v][lane] * search->sight->unit /
                              search->sight->focal_pixels,
                    .colour = rgb_lerp(
                        (linear_rgb){ends[0].colour[0], ends[0].colour[1], ends[0].colour[2]},
                        (linear_rgb){ends[1].colour[0], ends[1].colour[1], ends[1].colour[2]}, way),
                    .fade = batch->light[i] / whole * search->galaxy->model.presence,
                    .source = source_of(search, batch, i)};
}

/* They follow the batch's stars, each as a second point of the same source. */
static void draw_rays(const star_search *search, const star_batch *batch, const sheet *sheet,
                      uint32_t v)
{
    point_sink *sink = &((star_pen *)search->context)->sink;
    const floats shares = sheet->rayed[v];
    if (!any(shares > 0)) return;
    const lane_points stars = points_of(search, batch, sheet, v);
    const floats wider =
        2.2F * sqrt_floats(sqrt_floats(sheet->flux[v] * (1 / RAYS_FROM_FLUX))) + 1.0F;
    const floats gain = shares / (1.0F - shares) *
                        (TILE_MEANS[BPT_SHAPE_STAR] / TILE_MEANS[BPT_SHAPE_SPARK]) /
                        (wider * wider);
    FOR_EACH_LANE (lane, shares > 0) {
        bpt_point_source source = source_of(search, batch, v * LANES + lane);
        source.index = 1;
        sink_put(sink,
                 (bpt_point){stars.at.x[lane], stars.at.y[lane], stars.at.z[lane],
                             stars.size[lane] * wider[lane], stars.colour[0][lane] * gain[lane],
                             stars.colour[1][lane] * gain[lane], stars.colour[2][lane] * gain[lane],
                             BPT_SHAPE_SPARK},
                 source);
    }
}

INLINE void tally_point(star_tally *tally, float above)
{
    if (tally) tally->points[min_u32((uint32_t)(above * TALLY_BINS_A_LEVEL), TALLY_BINS - 1)]++;
}

static uint32_t count_points(const star_search *search, const star_batch *batch, const sheet *sheet)
{
    star_tally *tally = ((star_pen *)search->context)->tally;
    uint32_t count = batch->count;
    for (uint32_t i = 0; i < batch->count; i++) tally_point(tally, batch->above[i]);
    for (uint32_t v = 0; v < sheet->vectors; v++)
        FOR_EACH_LANE (lane, sheet->rayed[v] > 0) {
            tally_point(tally, batch->above[v * LANES + lane]);
            count++;
        }
    return count;
}

void KERNEL(draw_resolved)(const star_search *search, const star_batch *batch)
{
    star_pen *pen = search->context;
    sheet sheet;
    sheet.vectors = (batch->count + LANES - 1) / LANES;
    measure(search, batch, &sheet);
    if (search->run->stage->shape == BPT_SHAPE_STAR)
        for (uint32_t v = 0; v < sheet.vectors; v++)
            FOR_EACH_LANE (lane, sheet.radius[v] > SPHERE_FROM_PIXELS)
                note_near_star(search, batch, &sheet, v * LANES + lane);

    const uint32_t all = count_points(search, batch, &sheet);
    if (pen->sink.count >= pen->sink.capacity) {
        pen->sink.count += all;
        return;
    }

    find_dust(search, batch, &sheet);
    shape_points(search, batch, &sheet);
    point_sink points = pen->sink;
    points.sources = NULL;
    for (uint32_t v = 0; v < sheet.vectors; v++) {
        const lane_points stars = points_of(search, batch, &sheet, v);
        put_points(&points, &stars, lanes_before(v * LANES, batch->count));
    }
    for (uint32_t i = 0;
         pen->sink.sources && i < batch->count && pen->sink.count + i < pen->sink.capacity; i++) {
        const bpt_point_source source = source_of(search, batch, i);
        RECORD_PUT(pen->sink.sources, pen->sink.source_size, pen->sink.count + i, &source);
    }
    pen->sink.count = points.count;
    for (uint32_t v = 0; v < sheet.vectors; v++) draw_rays(search, batch, &sheet, v);
}
