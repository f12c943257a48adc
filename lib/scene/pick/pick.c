/* From a ray or a pixel to what lies there, and from a place or a target to the scene. */
#include "core/arguments.h"
#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "core/sized.h"
#include "scene/pick/nearest.h"
#include "scene/pick/target.h"
#include "scene/scene.h"

#include <math.h>

/* Gas is smooth, so it is picked from as far as bodies lie apart, and stars from as far as a body's
 * are strewn. Nothing is picked from beyond the last of these. */
static const double GAS_REACH_CELLS = 3, STARS_REACH_CELLS = 2.6, LONGEST_REACH_CELLS = 16;
/* A galaxy's well can be picked once the galaxy is this many reaches in radius. */
static const double WELL_APART_REACHES = 12;
/* Its stars can once its radius is this share of half the picture. */
static const double STARS_APART_SHARE = 0.6;

static void locate(const moment *moment, place at, double position[3])
{
    vec3_write(placement_locate(&moment->placement, at), position);
}

static bpt_status land(const moment *moment, const bpt_ray *ray, place *at)
{
    const vec3 origin = vec3_of(ray->origin), direction = vec3_of(ray->direction);
    const double length = exact_sqrt(vec3_dot(direction, direction));
    if (!isfinite(vec3_dot(origin, origin)))
        return FAIL(BPT_ERROR_ARGUMENT, "ray.origin is not finite");
    if (!isfinite(length) || length == 0)
        return FAIL(BPT_ERROR_ARGUMENT, "ray.direction is zero or not finite");
    if (!(ray->reach >= 0))
        return FAIL(BPT_ERROR_ARGUMENT, "ray.reach is %g, and must be 0 or more", ray->reach);
    if (!placement_trace(&moment->placement, origin, vec3_scaled(direction, 1 / length), at))
        return FAIL(BPT_ERROR_NOT_FOUND, "the ray misses the skin");
    return BPT_OK;
}

bpt_status bpt_scene_pick_sized(const bpt_scene *scene, const bpt_view *view, const bpt_ray *ray,
                                bpt_pick *pick, size_t ray_size)
{
    EXACT_FLOATS;
    moment moment;
    place at;
    TRY(scene_moment(scene, view, &moment));
    TRY(STRUCT_CHECK(pick));
    TRY(RECORDS_CHECK(ray, ray_size, 1));
    bpt_ray own_ray;
    RECORD_GET(ray, ray_size, 0, &own_ray);
    TRY(land(&moment, &own_ray, &at));

    bpt_pick found = {.body = nearest_body(&moment, at, own_ray.reach),
                      .well = nearest_woken_well(&moment, at, own_ray.reach),
                      .ring = angle_turns(at.ring),
                      .tube = angle_turns(at.tube)};
    locate(&moment, at, found.position);
    return STRUCT_WRITE(pick, &found);
}

bpt_status bpt_scene_locate(const bpt_scene *scene, const bpt_view *view, double ring, double tube,
                            double position[3])
{
    EXACT_FLOATS;
    moment moment;
    TRY(scene_moment(scene, view, &moment));
    REQUIRE(position);
    if (!isfinite(ring) || !isfinite(tube))
        return FAIL(BPT_ERROR_ARGUMENT, "the place (%g, %g) is not finite", ring, tube);
    locate(&moment, (place){angle_of(ring), angle_of(tube)}, position);
    return BPT_OK;
}

/* ---- Targets ---- */

/* A cone from the eye. */
typedef struct pointer {
    vec3 eye, direction;
    double angle; /* Radians. */
} pointer;

static bool pick_in_galaxies(const scenery *scenery, const workers *workers, pointer pointer,
                             bpt_target *target)
{
    const moment *moment = &scenery->moment;
    bpt_drawn_galaxy galaxy;
    if (!lookup_galaxy_along(scenery->galaxies, moment, pointer.eye, pointer.direction,
                             pointer.angle, &galaxy))
        return false;
    const vec3 to_centre = vec3_step(vec3_of(galaxy.position), pointer.eye, -1);
    const double along = vec3_dot(to_centre, pointer.direction), reach = pointer.angle * along;
    *target = (bpt_target){.kind = BPT_TARGET_GALAXY, .id = galaxy.id};

    bpt_star star;
    if (vec3_length(vec3_step(to_centre, pointer.direction, -along)) < reach) {
        if (galaxy.radius > WELL_APART_REACHES * reach) target->kind = BPT_TARGET_WELL;
    } else if (galaxy.radius > STARS_APART_SHARE * moment->frustum.tan_y * along &&
               lookup_star_toward(scenery->galaxies, moment, workers, pointer.direction,
                                  pointer.angle, &star)) {
        *target = (bpt_target){.kind = BPT_TARGET_STAR, .id = star.galaxy, .star = star.address};
    }
    return true;
}

static bool pick_on_skin(const moment *moment, pointer pointer, bpt_target *target)
{
    place at;
    if (!placement_trace(&moment->placement, pointer.eye, pointer.direction, &at)) return false;
    const double range =
        vec3_length(vec3_step(placement_locate(&moment->placement, at), pointer.eye, -1));
    const double reach = min_f64(pointer.angle * range / moment->cell, LONGEST_REACH_CELLS);
    *target = (bpt_target){.kind = BPT_TARGET_WELL, .id = nearest_woken_well(moment, at, reach)};
    if (target->id != BPT_NO_ID) return true;
    target->kind = BPT_TARGET_BODY;
    target->id = nearest_starry_body(moment, at, max_f64(reach, STARS_REACH_CELLS));
    if (target->id == BPT_NO_ID)
        target->id = nearest_body(moment, at, max_f64(reach, GAS_REACH_CELLS));
    return target->id != BPT_NO_ID;
}

bpt_status bpt_scene_target_at(bpt_scene *scene, const bpt_view *view, double x, double y,
                               double reach, bpt_target *target)
{
    EXACT_FLOATS;
    scenery scenery;
    bpt_ray ray;
    REQUIRE(target);
    TRY(scenery_of(scene, view, &scenery));
    TRY(bpt_view_ray(view, x, y, &ray));
    if (!(reach >= 0 && reach <= BPT_MAX_VIEW_SIDE))
        return FAIL(BPT_ERROR_ARGUMENT, "reach is %g, and must be from 0 to %d pixels", reach,
                    BPT_MAX_VIEW_SIDE);
    const pointer pointer = {vec3_of(ray.origin), vec3_of(ray.direction),
                             reach / scenery.moment.frustum.focal_pixels};
    bpt_target hit;
    sighting found;
    if (!pick_in_galaxies(&scenery, &scene->workers, pointer, &hit) &&
        !pick_on_skin(&scenery.moment, pointer, &hit))
        return FAIL(BPT_ERROR_NOT_FOUND, "there is nothing at that pixel");
    TRY(target_find(&scenery, &hit, &found));
    *target = found.named;
    return BPT_OK;
}

bpt_status bpt_scene_sight(const bpt_scene *scene, const bpt_view *view, const bpt_target *target,
                           bpt_sighting *sighting)
{
    EXACT_FLOATS;
    scenery scenery;
    struct sighting found;
    bpt_sighting own = {.fate = BPT_FATE_ABSENT};
    TRY(scenery_of(scene, view, &scenery));
    TRY(target_check(target));
    if (target->kind != BPT_TARGET_NONE && target_find(&scenery, target, &found) == BPT_OK) {
        own = (bpt_sighting){
            .fate = sighting_has_merged(&found) ? BPT_FATE_MERGED : BPT_FATE_PRESENT,
            .now = found.now,
            .radius = found.radius,
            .hidden = moment_skin_hides(&scenery.moment, found.position, found.radius)};
        vec3_write(found.position, own.position);
    }
    return STRUCT_WRITE(sighting, &own);
}
