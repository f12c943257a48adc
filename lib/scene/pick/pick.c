/* From a ray to what lies under it, and from a place to the scene. */
#include "core/arguments.h"
#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "scene/scene.h"

#include <math.h>

typedef struct nearest {
    const moment *moment;
    place to;
    double distance; /* Cells. It starts as the reach. */
    uint32_t id;
} nearest;

static void consider(nearest *nearest, motion motion, uint32_t id)
{
    const skin *skin = &nearest->moment->capture->skin;
    const double along_tube =
        angle_between(nearest->to.tube, motion.at.tube) * TWO_PI * skin->tube_radius;
    const double glide = __builtin_fabsf(motion.v_tube) * nearest->moment->glide_flips;
    if (id == BPT_NO_ID || __builtin_fabs(along_tube) - glide > nearest->distance) return;

    const offset apart = skin_offset(skin, nearest->to, moment_place(nearest->moment, motion));
    const double distance = exact_sqrt(apart.ring * apart.ring + apart.tube * apart.tube);
    if (distance <= nearest->distance) {
        nearest->distance = distance;
        nearest->id = id;
    }
}

static void locate(const moment *moment, place at, double position[3])
{
    const vec3 located = placement_locate(&moment->placement, at);
    position[0] = located.x;
    position[1] = located.y;
    position[2] = located.z;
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

    const capture *capture = &scene->capture;
    nearest body = {&moment, at, own_ray.reach, BPT_NO_ID}, well = body;
    for (uint32_t slot = 0; slot < capture->count.slots; slot++)
        consider(&body, capture->at.motions[slot], capture->at.makeups[slot].id);
    for (uint32_t i = 0; i < capture->count.wells; i++)
        if (capture->at.wells[i].awake)
            consider(&well, capture->at.wells[i].motion, capture->at.wells[i].id);
    bpt_pick found = {.body = body.id,
                      .well = well.id,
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
