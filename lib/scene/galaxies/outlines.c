/* Listing the outlines once for each capture, and drawing them. */
#include "scene/galaxies/outlines.h"

#include "core/math/exact.h"
#include "scene/galaxies/tiles.h"

/* The side of an outline's point, in its galaxy's units. */
static const double OUTLINE_SIDE = 13;
/* From afar a galaxy is drawn brighter than it is, to stand out among the web's stars. */
static const double FAR_GAIN = 3;
static const linear_rgb OLD_GALAXY = {1.36, 0.97, 0.67}, YOUNG_GALAXY = {0.85, 0.96, 1.19};

/* A core at the Eddington rate gives this share of its galaxy's light. */
static const double CORE_LIGHT = 0.35, LEAST_EDDINGTON = 0.002;
static const linear_rgb CORE = {0.95, 0.95, 1.1};

static bool brighter(const galaxy_outline *a, const galaxy_outline *b)
{
    return a->light != b->light ? a->light > b->light : a->member < b->member;
}

/* Shell's sort: it needs no memory, and the lists are short. */
static void sort_outlines(outline_list *list)
{
    uint32_t gap = 1;
    while (gap < list->count / 3) gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3)
        for (uint32_t i = gap; i < list->count; i++) {
            const galaxy_outline moved = list->at[i];
            uint32_t to = i;
            for (; to >= gap && brighter(&moved, &list->at[to - gap]); to -= gap)
                list->at[to] = list->at[to - gap];
            list->at[to] = moved;
        }
}

void outlines_list(const galaxy_catalog *catalog, const capture *capture, outline_list *list)
{
    list->count = 0;
    moment moment;
    if (!catalog->count || moment_of(capture, NULL, &moment) != BPT_OK) return;
    moment.placement.scale = 1;
    moment.cell = moment.placement.cell;
    moment.fade = 0;
    for (uint32_t member = 0; member < catalog->count; member++)
        list->count += outline_of(catalog, &moment, member, &list->at[list->count]);
    sort_outlines(list);
}

static void put_point(const frustum *frustum, vec3 at, double side, linear_rgb colour,
                      bpt_shape shape, bpt_point_source source, point_sink *sink)
{
    bpt_point point = {.size = (float)side, .shape = shape};
    vec3_store(frustum_relative(frustum, at), &point.x, &point.y, &point.z);
    rgb_store(colour, &point.red, &point.green, &point.blue);
    sink_put(sink, point, source);
}

/* Like a star's, a core's flux is compressed when the eye is near. */
static double core_flux(double galaxy_flux, double eddington)
{
    const double compressed_flux = 5000;
    const double whole = CORE_LIGHT * galaxy_flux * max_f64(eddington - LEAST_EDDINGTON, 0);
    const double flux = whole / exact_sqrt(1 + whole / compressed_flux);
    return flux / (1 + flux / (8 * compressed_flux));
}

/* A spark that grows with its flux. `light` is its galaxy's. */
static void draw_core(const moment *moment, vec3 at, double light, nucleus nucleus, uint32_t id,
                      point_sink *sink)
{
    if (max_f64(nucleus.from, nucleus.to) <= LEAST_EDDINGTON) return;
    const frustum *frustum = &moment->frustum;
    const double pixels = frustum_pixels_per_unit(frustum, frustum_depth(frustum, at));
    const double flux = light * pixels * pixels;
    const double held = nucleus_ease(nucleus, moment->view.glide, core_flux(flux, nucleus.from),
                                     core_flux(flux, nucleus.to));
    if (!(held > 0)) return;
    const double side = 8 + 9 * exact_sqrt(held / (1 + exact_sqrt(exact_sqrt(held)) / 4));
    if (!frustum_sees(frustum, at, side / pixels) ||
        (frustum->present && frustum_depth(frustum, at) < frustum->near_clip))
        return;
    put_point(frustum, at, side / pixels,
              rgb_scaled(CORE, held / (side * side * TILE_MEANS[BPT_SHAPE_SPARK])), BPT_SHAPE_SPARK,
              (bpt_point_source){.id = id, .kind = BPT_POINT_WELL, .lot = BPT_NO_ID}, sink);
}

static linear_rgb outline_colour(const galaxy_outline *outline, const bpt_view *view)
{
    const linear_rgb own = rgb_lerp(OLD_GALAXY, YOUNG_GALAXY, outline->youth);
    if (view->colour_by != BPT_COLOUR_BY_LINEAGE) return own;
    return (linear_rgb){own.red * outline->lineage[0], own.green * outline->lineage[1],
                        own.blue * outline->lineage[2]};
}

void draw_outlines(const outline_list *list, uint32_t first_id, const moment *moment,
                   const shown_galaxy *shown, uint32_t shown_count, uint32_t budget,
                   point_sink *sink)
{
    const frustum *frustum = &moment->frustum;
    const double scale = moment->placement.scale;
    const double gain = galaxy_exposure(moment) * lerp(FAR_GAIN, 1, moment->galaxy_share) *
                        (1 - smooth_progress(moment->fade, 0.25, 0.5));
    const uint32_t most = sink->count + budget;
    const shown_galaxy *const shown_end = shown + shown_count;
    for (uint32_t i = 0; i < list->count && sink->count + 2 <= most; i++) {
        const galaxy_outline *outline = &list->at[i];
        const galaxy_model *model = shown < shown_end && shown->outline == i ? &shown->model : NULL;
        const double left = model ? 1 - (shown++)->detail : 1;
        const vec3 at = model ? model->pose.centre : outline_centre(outline, moment);
        const double side = OUTLINE_SIDE * outline->unit * scale;
        if (!frustum_sees(frustum, at, side) || moment_skin_hides(moment, at, side)) continue;

        const double fade = min_f64(1, 5.0 * (most - 1 - sink->count) / budget);
        const double light = outline->light * scale * scale * gain * fade;
        const uint32_t id = first_id + outline->member;
        if (left > 0)
            put_point(frustum, at, side,
                      rgb_scaled(outline_colour(outline, &moment->view),
                                 left * light / (side * side * TILE_MEANS[BPT_SHAPE_STAR])),
                      BPT_SHAPE_STAR,
                      (bpt_point_source){.id = id, .kind = BPT_POINT_GALAXY, .lot = BPT_NO_ID},
                      sink);
        draw_core(moment, at, light, outline->nucleus, id, sink);
    }
}
