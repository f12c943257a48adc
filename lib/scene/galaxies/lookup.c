/* Reading galaxies and stars with the same arithmetic that draws them. */
#include "scene/galaxies/lookup.h"

#include "core/math/exact.h"

#include <inttypes.h>

/* The radius that a camera should frame, in a galaxy's units. */
static const double FRAMED_RADIUS = 5;

/* ---- Galaxies ---- */

static bpt_status find_member(const galaxy_layer *layer, uint32_t id, uint32_t *member)
{
    if (id != BPT_NO_ID) {
        *member = catalog_find(&layer->catalog, id);
        return *member != NO_GALAXY
                   ? BPT_OK
                   : FAIL(BPT_ERROR_NOT_FOUND, "no galaxy has the id %" PRIu32, id);
    }
    for (uint32_t i = 0; i < layer->outlines.count; i++) {
        *member = layer->outlines.at[i].member;
        if (!layer->outlines.at[i].infalling) return BPT_OK;
    }
    return FAIL(BPT_ERROR_NOT_FOUND, "there is no galaxy with stars at this tick");
}

bpt_drawn_galaxy describe_galaxy(const galaxy_layer *layer, const moment *moment, uint32_t member)
{
    const galaxy_catalog *catalog = &layer->catalog;
    galaxy_model model;
    model_of(catalog, moment, member, &model);
    const galaxy_pose own = model.pose;
    const galaxy *record = catalog_record(catalog, member);
    const double fallen = infall_progress(record, moment);
    while (record->end.into != NO_GALAXY)
        record = catalog_record(catalog, member = record->end.into);
    if (member != model.member) model_of(catalog, moment, member, &model);

    const double unit = model.pose.unit;
    bpt_drawn_galaxy galaxy = {
        .id = model.id,
        .morphology = record->morphology,
        .radius = FRAMED_RADIUS * (own.unit + (unit - own.unit) * fallen),
        .light = model.light * unit * unit,
        .stars = min_f64(BPT_MAX_GALAXY_STARS, layer->stages->stars_per_sun * model.suns)};
    vec3_write(own.centre, galaxy.position);
    vec3_write(model.pose.axes[2], galaxy.axis);
    return galaxy;
}

bpt_status lookup_galaxy(const galaxy_layer *layer, const moment *moment, uint32_t id,
                         bpt_drawn_galaxy *galaxy)
{
    uint32_t member;
    TRY(find_member(layer, id, &member));
    *galaxy = describe_galaxy(layer, moment, member);
    return BPT_OK;
}

bool lookup_galaxy_along(const galaxy_layer *layer, const moment *moment, vec3 origin,
                         vec3 direction, double angle, bpt_drawn_galaxy *galaxy)
{
    uint32_t best = NO_GALAXY;
    double best_miss = 1;
    for (uint32_t i = 0; i < layer->outlines.count && moment->fade < 0.5; i++) {
        const galaxy_outline *outline = &layer->outlines.at[i];
        const vec3 centre = outline_centre(outline, moment),
                   to_centre = vec3_step(centre, origin, -1);
        const double along = max_f64(0, vec3_dot(to_centre, direction));
        const double radius = FRAMED_RADIUS * outline->unit * moment->placement.scale;
        const double miss =
            vec3_length(vec3_step(to_centre, direction, -along)) / (radius + angle * along);
        if (miss >= best_miss || moment_skin_hides(moment, centre, radius)) continue;
        best = outline->member;
        best_miss = miss;
    }
    if (best != NO_GALAXY) *galaxy = describe_galaxy(layer, moment, best);
    return best != NO_GALAXY;
}

/* ---- One star ---- */

static star_place place_of(const star_series *series, const galaxy_model *model, uint32_t rank)
{
    const double birth = series_birth(series, rank);
    const star_placing placing =
        series_placing(series, model, series_span(series, model, birth, birth));
    star_place place = place_star_4(&placing, &model->shape, rank);
    place.exists &= birth < model->now;
    return place;
}

/* Those of the last stars that the galaxy had formed by then. An accreted star is given the same.
 */
static double metals_at(const galaxy *record, int bin)
{
    while (bin > 0 && record->own[bin] == 0) bin--;
    return record->birth_metals[bin];
}

static bpt_status read_star(const galaxy_layer *layer, const moment *moment,
                            const galaxy_model *model, uint64_t address, bpt_star *star)
{
    const stage_table *table = layer->stages;
    const uint32_t rank = (uint32_t)address, class = (address >> 32) % (1 << CLASS_BITS);
    const uint64_t family = address >> (32 + CLASS_BITS);
    star_series series;
    if (family < FAMILY_DISK || family >= FAMILY_END || class >= table->class_count ||
        table->classes[class].nebula ||
        !series_of(table, model, class, (star_family)family, &series))
        return FAIL(BPT_ERROR_NOT_FOUND, "%" PRIu64 " is not the address of a star", address);
    const double birth = series_birth(&series, rank);
    if (birth >= model->now)
        return FAIL(BPT_ERROR_NOT_FOUND, "star %" PRIu64 " of galaxy %" PRIu32 " has not been born",
                    address, model->id);
    const star_place place = place_of(&series, model, rank);
    if (!place.exists)
        return FAIL(BPT_ERROR_NOT_FOUND, "%" PRIu64 " is not the address of a star", address);

    const star_class *own = series.class;
    const double suns = class_birth_suns(own, place.variety),
                 age = (model->now - birth) * table->gyr_per_bin;
    const star_look look = class_look(own, place.variety, age, layer->catalog.well_share);
    *star = (bpt_star){
        .galaxy = model->id,
        .kind = look.kind,
        .address = address,
        .radius = star_drawn_radius(look) * moment->placement.scale,
        .birth_mass = suns,
        .mass = look.suns,
        .age_gyr = age,
        .lifetime_gyr = own->knots ? own->life[own->knots - 1].shown_gyr
                                   : main_sequence_gyr(suns) * (1 + GIANT_SHARE_OF_LIFETIME),
        .temperature = look.kelvin,
        .luminosity = look.luminosity,
        .solar_radii = star_solar_radii(look),
        .metals = metals_at(catalog_record(&layer->catalog, model->member), (int)birth)};
    vec3_write(pose_to_scene(&model->pose, place.at), star->position);
    return BPT_OK;
}

/* The best placed of a batch of ranks: in the outer disk, on an arm, and a little above the dust.
 */
static bool best_placed(const star_series *series, const galaxy_model *model, uint32_t first,
                        uint32_t *best)
{
    const double wanted_radius = 2.2, wanted_height = 0.07;
    double best_score = 0;
    for (uint32_t batch = 0; batch < 4; batch++, first += SAMPLE_BATCH) {
        disk_samples samples = {0};
        bool exists[SAMPLE_BATCH];
        float heights[SAMPLE_BATCH];
        for (uint32_t i = 0; i < SAMPLE_BATCH; i++) {
            const star_place place = place_of(series, model, first + i);
            exists[i] = place.exists;
            vec3_store(place.at, &samples.x[i], &samples.y[i], &heights[i]);
            samples.blur[i] = 1;
        }
        sample_disk_4(&model->shape, &samples, SAMPLE_BATCH);
        for (uint32_t i = 0; i < SAMPLE_BATCH; i++) {
            const double out =
                exact_sqrt(samples.x[i] * samples.x[i] + samples.y[i] * samples.y[i]) -
                wanted_radius;
            const double up = (heights[i] - wanted_height) / wanted_height;
            const double score = (1e-3 + samples.young[i]) / ((1 + 4 * out * out) * (1 + up * up));
            if (!exists[i] || score <= best_score) continue;
            best_score = score;
            *best = first + i;
        }
    }
    return best_score > 0;
}

/* It tries the heaviest class that outlasts the universe and then the lighter, from the first stars
 * that are still in the disk and then from any. 0 if the galaxy has none of them. */
static uint64_t star_to_visit(const stage_table *table, const galaxy_model *model)
{
    int disk_from = 0;
    while (disk_from < GALAXY_AGE_BINS && model->scattered[disk_from] > 0) disk_from++;
    const bool has_disk = model->puffed == 0;
    for (uint32_t class = table->class_count; class -- > 0;) {
        const star_class *own = &table->classes[class];
        if (own->nebula || main_sequence_gyr(own->heaviest) < GALAXY_AGE_BINS * table->gyr_per_bin)
            continue;
        for (star_family family = FAMILY_DISK; family < FAMILY_END; family++) {
            star_series series;
            uint32_t rank = 0;
            if (!series_of(table, model, class, family, &series)) continue;
            const double first = family == FAMILY_DISK && has_disk
                                     ? series.per_sun * births_before(series.births, disk_from) + 1
                                     : 0;
            if (best_placed(&series, model, (uint32_t)first, &rank) ||
                best_placed(&series, model, 0, &rank))
                return star_address(&series, rank);
        }
    }
    return 0;
}

bpt_status lookup_star(const galaxy_layer *layer, const moment *moment, uint32_t galaxy,
                       uint64_t address, bpt_star *star)
{
    uint32_t member;
    TRY(find_member(layer, galaxy, &member));
    const struct galaxy *record = catalog_record(&layer->catalog, member);
    while (address == 0 && record->end.into != NO_GALAXY)
        record = catalog_record(&layer->catalog, member = record->end.into);
    if (infall_progress(record, moment) == 1)
        return FAIL(BPT_ERROR_NOT_FOUND,
                    "galaxy %" PRIu32 " has merged into galaxy %" PRIu32
                    ", where its stars have new addresses",
                    galaxy, layer->catalog.first_id + record->end.into);
    galaxy_model model;
    model_of(&layer->catalog, moment, member, &model);
    if (address == 0) address = star_to_visit(layer->stages, &model);
    if (address == 0)
        return FAIL(BPT_ERROR_NOT_FOUND, "galaxy %" PRIu32 " has no star to visit yet", model.id);
    return read_star(layer, moment, &model, address, star);
}

/* ---- Picking a star ---- */

typedef struct picking {
    const stage_table *table;
    const moment *moment;
    const workers *workers;
    const shown_galaxy *galaxy;
    sight sight; /* Narrowed to the pick. */
    search_scratch *scratch;
    double best_score;
    const shown_galaxy *best_galaxy;
    uint64_t best_address;
} picking;

/* Nearness to the ray counts for most, and brightness decides between stars that are both near. */
static void weigh_stars(const star_search *search, const star_batch *batch)
{
    picking *job = search->context;
    const vec3 forward = vec3_load(job->sight.forward);
    for (uint32_t i = 0; i < batch->count; i++) {
        const vec3 at = {batch->x[i], batch->y[i], batch->z[i]};
        const double depth = vec3_dot(at, forward),
                     radius = search->run->stage->ends[0].radius * search->to_own_units;
        const double off = max_f64(0, vec3_length(vec3_step(at, forward, -depth)) - radius) /
                           (depth * job->sight.tan_x);
        const double flux = batch->light[i] * shown_flux_gain(search->galaxy) / (depth * depth);
        const double score = exact_sqrt(exact_sqrt(flux)) / (off + 0.02);
        if (off > 1 || score <= job->best_score) continue;
        job->best_score = score;
        job->best_galaxy = search->galaxy;
        job->best_address = star_address(&search->run->series, batch->rank[i]);
    }
}

static void pick_in_run(void *context, const star_run *run)
{
    picking *job = context;
    if (!run->stage->addressed) return;
    star_search search = resolve_search(job->table, job->moment, job->galaxy, run, job->scratch);
    search.sight = &job->sight;
    search.visit = weigh_stars;
    search.context = job;
    RUN_KERNEL(job->workers, search_run, &search);
}

bool lookup_star_toward(const galaxy_layer *layer, const moment *moment, const workers *workers,
                        vec3 direction, double angle, bpt_star *star)
{
    frustum narrow = moment->frustum;
    if (!narrow.present || vec3_dot(direction, narrow.forward) < 1e-3) return false;
    narrow.forward = direction;
    narrow.right = vec3_unit_across(narrow.right, direction);
    narrow.up = vec3_unit_across(vec3_unit_across(narrow.up, direction), narrow.right);
    narrow.tan_x = narrow.tan_y = clamp(angle, 1e-6, 1);

    point_sink nowhere = {0};
    const uint32_t count = galaxy_layer_draw(layer, moment, workers, &nowhere);
    picking job = {.table = layer->stages,
                   .moment = moment,
                   .workers = workers,
                   .scratch = layer->resolving.searches};
    for (job.galaxy = layer->shown; job.galaxy < layer->shown + count; job.galaxy++) {
        job.sight = sight_of(&narrow, &job.galaxy->model);
        resolve_runs(layer->stages, job.galaxy, pick_in_run, &job);
    }
    return job.best_galaxy &&
           read_star(layer, moment, &job.best_galaxy->model, job.best_address, star) == BPT_OK;
}
