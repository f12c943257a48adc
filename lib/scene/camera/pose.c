/* Between the poses that hosts keep and the stances that the rig takes. */
#include "scene/camera/pose.h"

#include "core/arguments.h"
#include "core/math/exact.h"

/* A camera that has panned this far from a thing no longer follows it. */
static const double FOLLOWING_CELLS = 12;
/* A lesser sine of the tilt is not worth turning the picture for. */
static const double LEAST_LEAN = 0.2;

#define MOST_DEGREES 1e9
#define SETTING(name, least, most)                                                                 \
    {                                                                                              \
#name, offsetof(bpt_pose, name), least, most                                               \
    }
const pose_setting POSE_SETTINGS[POSE_SETTING_COUNT] = {
    SETTING(zoom, BPT_MIN_ZOOM, BPT_MAX_ZOOM),
    SETTING(azimuth, -MOST_DEGREES, MOST_DEGREES),
    SETTING(elevation, -90, 90),
    SETTING(heading, -MOST_DEGREES, MOST_DEGREES),
    SETTING(tilt, 0, 180),
    SETTING(pan_ring, -1, 1),
    SETTING(pan_tube, -1, 1),
    SETTING(height, -MAX_HEIGHT_CELLS, MAX_HEIGHT_CELLS),
};

bpt_status pose_check(const bpt_pose *pose)
{
    REQUIRE(pose);
    TRY(target_check(&pose->target));
    bpt_pose own = *pose;
    if (own.zoom == 0) own.zoom = 1;
    for (const pose_setting *each = POSE_SETTINGS; each < POSE_SETTINGS + POSE_SETTING_COUNT;
         each++) {
        const double value = *pose_number(&own, each);
        if (!(value >= each->least && value <= each->most))
            return FAIL(BPT_ERROR_ARGUMENT, "the camera's %s is %g, and must be from %g to %g",
                        each->name, value, each->least, each->most);
    }
    return BPT_OK;
}

/* Without a target, the camera looks at the place on the torus that faces it squarely, or at the
 * middle of the flat skin. */
static void face_universe(const moment *moment, const bpt_pose *pose, sighting *found,
                          stance *stance)
{
    const double azimuth = pose->azimuth / DEGREES_PER_TURN;
    const double elevation = pose->elevation / DEGREES_PER_TURN;
    bpt_target faced = {.ring = azimuth, .tube = -elevation};
    if (moment->placement.flat) {
        faced.ring = faced.tube = 0.5;
        stance->heading += azimuth;
        stance->tilt = min_f64(stance->tilt + 0.25 - elevation, 0.5);
    }
    *found = target_place(moment, &faced);
}

static bpt_status find_or_await(const scenery *scenery, const bpt_target *target, sighting *found)
{
    const bpt_status status = target_find(scenery, target, found);
    if (status == BPT_OK || !target_was_seen(target)) return status;
    if (target->kind != BPT_TARGET_STAR) {
        *found = target_place(&scenery->moment, target);
        return BPT_OK;
    }
    bpt_target home = {BPT_TARGET_GALAXY, target->id, 0, target->ring, target->tube};
    TRY(find_or_await(scenery, &home, found));
    found->named.kind = BPT_TARGET_STAR;
    found->named.star = target->star;
    return BPT_OK;
}

static void stand_at_best_side(const moment *moment, const sighting *found, bpt_pose *pose)
{
    const placement_axes axes =
        placement_axes_at(&moment->placement, found->at.ring, found->at.tube);
    const double along_ring = vec3_dot(found->best_side, axes.ring);
    const double along_tube = vec3_dot(found->best_side, axes.tube);
    const double aside = vec3_length((vec3){along_ring, along_tube, 0});
    if (aside < LEAST_LEAN) return;
    const double tilt = turns_toward(vec3_dot(found->best_side, axes.normal), aside);
    pose->heading = signed_turns(turns_toward(along_tube, along_ring)) * DEGREES_PER_TURN;
    pose->tilt = min_f64(tilt * DEGREES_PER_TURN, MOST_TILT_DEGREES);
}

bpt_status pose_resolve(const scenery *scenery, const rig *rig, bpt_pose *pose, sighting *found,
                        stance *stance)
{
    const bool aimless = pose->target.kind == BPT_TARGET_NONE;
    if (!aimless) {
        TRY(find_or_await(scenery, &pose->target, found));
        pose->target = found->named;
        if (pose->zoom == 0 && pose->heading == 0 && pose->tilt == 0)
            stand_at_best_side(rig->moment, found, pose);
    }
    *stance = (struct stance){.heading = pose->heading / DEGREES_PER_TURN,
                              .tilt = pose->tilt / DEGREES_PER_TURN};
    if (aimless) face_universe(rig->moment, pose, found, stance);
    stance->anchor = (skin_point){found->at.ring + pose->pan_ring, found->at.tube + pose->pan_tube,
                                  found->at.height + pose->height};
    if (pose->zoom == 0) pose->zoom = aimless ? 1 : rig_zoom_to_frame(rig, *stance, found->framing);
    stance->zoom = pose->zoom;
    if (star_is_lost(found))
        stance->zoom = min_f64(pose->zoom, rig_zoom_to_frame(rig, *stance, found->framing));
    return BPT_OK;
}

static bool keep_following(const moment *moment, bpt_pose *pose, const sighting *found,
                           skin_point anchor)
{
    const vec3 apart =
        vec3_step(skin_point_position(moment, anchor), skin_point_position(moment, found->at), -1);
    if (vec3_length(apart) > FOLLOWING_CELLS * moment->cell) return false;
    pose->pan_ring = signed_turns(anchor.ring - found->at.ring);
    pose->pan_tube = signed_turns(anchor.tube - found->at.tube);
    pose->height = clamp(anchor.height - found->at.height, -MAX_HEIGHT_CELLS, MAX_HEIGHT_CELLS);
    return true;
}

/* The inverse of face_universe(), where there is one. */
static bool keep_facing(const moment *moment, bpt_pose *pose, skin_point anchor)
{
    if (moment->placement.flat) {
        if (anchor.ring != 0.5 || anchor.tube != 0.5) return false;
        pose->azimuth = pose->heading;
        pose->elevation = 90 - pose->tilt;
        pose->heading = pose->tilt = 0;
        return true;
    }
    if (__builtin_fabs(signed_turns(anchor.tube)) > 0.25) return false;
    pose->azimuth = signed_turns(anchor.ring) * DEGREES_PER_TURN;
    pose->elevation = 0 - signed_turns(anchor.tube) * DEGREES_PER_TURN;
    return true;
}

void pose_take_stance(const rig *rig, bpt_pose *pose, const sighting *found, const stance *stance)
{
    const skin_point anchor = stance->anchor;
    *pose = (bpt_pose){.target = pose->target,
                       .zoom = clamp(stance->zoom, BPT_MIN_ZOOM, BPT_MAX_ZOOM),
                       .elevation = DEFAULT_ELEVATION_DEGREES,
                       .heading = signed_turns(stance->heading) * DEGREES_PER_TURN,
                       .tilt = clamp(stance->tilt, 0, 0.5) * DEGREES_PER_TURN,
                       .height = clamp(anchor.height, -MAX_HEIGHT_CELLS, MAX_HEIGHT_CELLS)};
    if (target_moves(&pose->target) && keep_following(rig->moment, pose, found, anchor)) return;
    if (pose->target.kind == BPT_TARGET_NONE && keep_facing(rig->moment, pose, anchor)) return;
    const bpt_target place = {.kind = BPT_TARGET_PLACE, .ring = anchor.ring, .tube = anchor.tube};
    pose->target = target_place(rig->moment, &place).named;
}
