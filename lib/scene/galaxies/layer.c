/* The layer's memory, and the division of a frame's budget. */
#include "scene/galaxies/layer.h"

#include "core/math/exact.h"
#include "scene/galaxies/haze/haze.h"
#include "scene/galaxies/stars/sphere.h"
#include "scene/galaxies/tiles.h"
#include "scene/galaxies/trails/trails.h"

/* Any more galaxies in one picture keep their outlines. */
enum { MOST_SHOWN = 1024 };

/* Shares of the budget. The stars have all that the others leave. */
static const double FAR_HAZE_BUDGET = 0.46, NEAR_HAZE_BUDGET = 0.3, TRAIL_BUDGET = 0.1,
                    OUTLINE_BUDGET = 0.15;
static const double FAR_SPHERE_BUDGET = 0.01, NEAR_SPHERE_BUDGET = 0.35;
/* A galaxy's haze takes over as its unit of length grows between these, in the haze's spacings. */
static const double DETAIL_FROM = 0.65, DETAIL_WHOLE = 1.3;

void galaxy_layer_lay_out(galaxy_layer *layer, uint32_t threads, arena *arena)
{
    if (!layer->room) return;
    CARVE(arena, layer->catalog.entries, layer->room);
    CARVE(arena, layer->outlines.at, layer->room);
    CARVE(arena, layer->stages, 1);
    CARVE(arena, layer->shown, min_u32(layer->room, MOST_SHOWN));
    CARVE(arena, layer->resolving.queue, RUN_QUEUE);
    CARVE(arena, layer->resolving.kept, threads > 1 ? KEPT_BATCHES : 0);
    CARVE(arena, layer->resolving.searches, threads);
    CARVE(arena, layer->resolving.tallies, threads);
}

void galaxy_layer_capture(galaxy_layer *layer, const bpt_universe *universe, const capture *capture,
                          const workers *workers)
{
    catalog_take(&layer->catalog, universe, workers);
    outlines_list(&layer->catalog, capture, &layer->outlines);
    if (layer->catalog.count) stages_tabulate(layer->stages, capture);
}

void galaxy_layer_light_wells(const galaxy_layer *layer, const capture *capture)
{
    drawn_well *wells = capture->at.wells;
    for (drawn_well *well = wells; well < wells + capture->count.wells; well++) {
        const uint32_t member = well->awake ? catalog_find(&layer->catalog, well->id) : NO_GALAXY;
        if (member != NO_GALAXY) well->nucleus = layer->catalog.entries[member].nucleus;
    }
}

uint32_t galaxy_layer_room(const galaxy_layer *layer, const moment *moment)
{
    if (moment->view.host_draws_galaxies || !layer->outlines.count) return 0;
    return moment->frustum.present ? moment->view.point_budget
                                   : min_u32(moment->view.point_budget, 2 * layer->outlines.count);
}

/* ---- Choosing the galaxies to show ---- */

typedef struct showing {
    const galaxy_layer *layer;
    const moment *moment;
    const workers *workers;
    light_by_birth light;
} showing;

static uint32_t choose_shown(const galaxy_layer *layer, const moment *moment)
{
    const frustum *frustum = &moment->frustum;
    if (!frustum->present || moment->galaxy_share == 0 || !layer->stages->stage_count) return 0;
    /* An outline's size is only near its model's, so this errs toward showing. */
    const double least_pixels = 0.8 * DETAIL_FROM * FINEST_SPACING;
    const double reach = TRAIL_REACH * moment->cell;
    uint32_t count = 0;
    for (uint32_t i = 0; i < layer->outlines.count && count < MOST_SHOWN; i++) {
        const galaxy_outline *outline = &layer->outlines.at[i];
        const vec3 centre = outline_centre(outline, moment);
        const double span = outline->unit * moment->placement.scale * frustum->focal_pixels;
        if (span > least_pixels * vec3_length(frustum_relative(frustum, centre)) &&
            frustum_sees(frustum, centre, reach) && !moment_skin_hides(moment, centre, reach))
            layer->shown[count++].outline = i;
    }
    return count;
}

/* As the eye does, it dims a galaxy whose crowded centre fills the picture. A mean light well below
 * the ceiling is left as it is. */
static double adaptation(const shown_galaxy *galaxy)
{
    const double ceiling = 0.5, over = resolve_mean_light(galaxy) / ceiling;
    return 1 / exact_sqrt(exact_sqrt(1 + over * over * over * over));
}

static void model_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const showing *job = context;
    const galaxy_layer *layer = job->layer;
    shown_galaxy *galaxy = &layer->shown[task];
    model_of(&layer->catalog, job->moment, layer->outlines.at[galaxy->outline].member,
             &galaxy->model);
    galaxy->sight = sight_of(&job->moment->frustum, &galaxy->model);
    galaxy->model.shape.edge_on = galaxy->sight.edge_on;
    luminosity_sum(layer->stages, &job->light, &galaxy->model, &galaxy->luminosity);
    haze_measure(galaxy);
    if (galaxy->area > 0) resolve_prepare(layer->stages, job->workers, galaxy);
    galaxy->luminosity.gain *= galaxy_exposure(job->moment) * adaptation(galaxy);
}

/* Among the stars less of the light is haze, and each ray costs more. */
static double haze_budget(const moment *moment)
{
    const double from_closeness = 60, to_closeness = 2000;
    return lerp(FAR_HAZE_BUDGET, NEAR_HAZE_BUDGET,
                moment_approach(moment, from_closeness, to_closeness));
}

/* The sphere's share grows as the camera's focus comes down to the size of a star. */
static uint32_t sphere_budget(const moment *moment)
{
    const double decades = -exact_log10(moment->frustum.focus / moment->placement.scale);
    return (uint32_t)(moment->galaxy_budget *
                      lerp(FAR_SPHERE_BUDGET, NEAR_SPHERE_BUDGET, progress(decades, 5, 3)));
}

/* Works out the shown galaxies, and how finely each is drawn. */
static uint32_t show_galaxies(const galaxy_layer *layer, const moment *moment,
                              const workers *workers, double for_haze)
{
    const uint32_t count = choose_shown(layer, moment);
    if (!count) return 0;
    showing job = {.layer = layer, .moment = moment, .workers = workers};
    light_by_birth_at(layer->stages, births_shown(moment), &job.light);
    workers_run(workers, count, model_task, &job);
    haze_space(layer->shown, count, for_haze);
    for (shown_galaxy *galaxy = layer->shown; galaxy < layer->shown + count; galaxy++) {
        const double pixels = galaxy->sight.focal_pixels / max_f64(galaxy->sight.distance, 1e-9);
        galaxy->detail = moment->galaxy_share *
                         smooth_progress(pixels / galaxy->spacing, DETAIL_FROM, DETAIL_WHOLE);
    }
    return count;
}

/* The haze comes after the stars, since it is the light that they leave. */
uint32_t galaxy_layer_draw(const galaxy_layer *layer, const moment *moment, const workers *workers,
                           point_sink *sink)
{
    if (!layer->outlines.count || !moment->galaxy_budget || moment->fade >= 0.5) return 0;
    const double share = moment->frustum.present ? moment->galaxy_share : 0;
    const uint32_t for_sphere = share > 0 ? sphere_budget(moment) : 0;
    const uint32_t budget = moment->galaxy_budget - for_sphere, end = sink->count + budget;
    const uint32_t count =
        show_galaxies(layer, moment, workers, share * haze_budget(moment) * budget);
    draw_outlines(&layer->outlines, layer->catalog.first_id, moment, layer->shown, count,
                  (uint32_t)(budget * (1 - share * (1 - OUTLINE_BUDGET))), sink);
    if (!count) return 0;
    draw_trails(&layer->catalog, moment, layer->shown, count, share * TRAIL_BUDGET * budget, sink);

    ASSERT(sink->count <= end);
    const uint32_t for_haze = min_u32(haze_count(layer->shown, count, workers), end - sink->count);
    const near_star nearest =
        resolve_draw(layer->stages, moment, layer->shown, count, layer->resolving, workers,
                     end - sink->count - for_haze, sink);
    haze_draw(layer->shown, count, workers, for_haze, sink);
    if (nearest.pixels > 0)
        RUN_KERNEL(workers, draw_sphere, &moment->frustum, &nearest, for_sphere, sink);
    return count;
}
