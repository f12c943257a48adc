/* Aiming a camera, and flying it. */
#include "scene/camera/camera.h"

#include "core/arguments.h"
#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "core/sized.h"
#include "scene/camera/flight.h"

static const double MOST_SECONDS = 1e9;
/* How long the camera takes to cross from a body to the one that it has merged into. */
static const double HANDOVER_SECONDS = 0.6;
/* In `following`, while a star's galaxy stands in for it. */
static const uint32_t LOST_STAR = BPT_NO_ID - 1;

static const bpt_camera DEFAULT_CAMERA = {
    .size = sizeof(bpt_camera),
    .width = 1280,
    .height = 720,
    .following = BPT_NO_ID,
    .pose = {.zoom = 1, .elevation = DEFAULT_ELEVATION_DEGREES},
    .from = {.zoom = 1, .elevation = DEFAULT_ELEVATION_DEGREES},
    .flown = 1};

void bpt_camera_default_sized(bpt_camera *camera, size_t camera_size)
{
    struct_write_default(camera, camera_size, &DEFAULT_CAMERA, sizeof DEFAULT_CAMERA);
}

static bpt_status check_range(const char *name, double value, double most)
{
    if (value >= 0 && value <= most) return BPT_OK;
    return FAIL(BPT_ERROR_ARGUMENT, "%s is %g, and must be from 0 to %g", name, value, most);
}

static bpt_status read_camera(placed_camera *self, const bpt_camera *camera, const bpt_scene *scene,
                              const bpt_view *view)
{
    bpt_camera *own = &self->camera;
    *own = DEFAULT_CAMERA;
    TRY(STRUCT_READ(own, camera));
    TRY(check_sides("the camera's picture", own->width, own->height, BPT_MAX_VIEW_SIDE));
    TRY(pose_check(&own->pose));
    TRY(pose_check(&own->from));
    TRY(check_range("camera.flown", own->flown, 1));
    TRY(check_range("camera.flight_seconds", own->flight_seconds, MOST_SECONDS));

    /* Whatever pinhole the view has is about to be replaced. */
    bpt_view times = bpt_view_default();
    if (view) TRY(STRUCT_READ(&times, view));
    times.width = times.height = 0;
    TRY(scenery_of(scene, &times, &self->scenery));
    self->rig = rig_of(&self->scenery.moment, own->width, own->height);
    return BPT_OK;
}

/* Turns what would be a cut into a flight: from a body to its heir, from a star that is lost out to
 * its galaxy, and back. A galaxy needs none, since its merger plays out in the scene. */
static void hand_over(bpt_camera *camera, const bpt_target *before)
{
    if (before->kind != BPT_TARGET_BODY && before->kind != BPT_TARGET_STAR) return;
    camera->from = camera->pose;
    camera->from.target =
        (bpt_target){.kind = BPT_TARGET_PLACE, .ring = before->ring, .tube = before->tube};
    if (camera->following == LOST_STAR) camera->from.zoom = camera->from.height = 0;
    camera->flown = 0;
    camera->flight_seconds = before->kind == BPT_TARGET_BODY ? HANDOVER_SECONDS : 0;
}

static bpt_status place_camera(placed_camera *self, double seconds)
{
    bpt_camera *camera = &self->camera;
    const bpt_target before = camera->pose.target;
    TRY(pose_resolve(&self->scenery, &self->rig, &camera->pose, &self->found, &self->stance));
    const uint32_t following = !target_moves(&before)       ? BPT_NO_ID
                               : star_is_lost(&self->found) ? LOST_STAR
                                                            : self->found.now.id;
    if (seconds > 0 && camera->flown == 1 && target_was_seen(&before) &&
        camera->following != BPT_NO_ID && camera->following != following)
        hand_over(camera, &before);
    camera->following = following;
    if (camera->flown == 1) return BPT_OK;

    sighting left;
    stance from;
    TRY(pose_resolve(&self->scenery, &self->rig, &camera->from, &left, &from));
    if (camera->flight_seconds == 0)
        camera->flight_seconds =
            flight_natural_seconds(&self->scenery.moment, &from, &self->stance);
    camera->flown = min_f64(1, camera->flown + seconds / camera->flight_seconds);
    if (camera->flown < 1)
        self->stance = flight_stance(&self->scenery.moment, &from, &self->stance, camera->flown);
    return BPT_OK;
}

bpt_status camera_hold(placed_camera *self, const bpt_camera *camera, const bpt_scene *scene,
                       const bpt_view *view)
{
    TRY(read_camera(self, camera, scene, view));
    TRY(place_camera(self, 0));
    if (self->camera.flown == 1 && !star_is_lost(&self->found)) return BPT_OK;
    if (star_is_lost(&self->found)) self->camera.pose.target = self->found.now;
    self->camera.flown = 1;
    pose_take_stance(&self->rig, &self->camera.pose, &self->found, &self->stance);
    return place_camera(self, 0);
}

bpt_status bpt_camera_aim(bpt_camera *camera, const bpt_scene *scene, double seconds,
                          bpt_view *view)
{
    EXACT_FLOATS;
    placed_camera self;
    bpt_view aimed = bpt_view_default();
    TRY(STRUCT_READ(&aimed, view));
    TRY(check_range("seconds", seconds, MOST_SECONDS));
    TRY(read_camera(&self, camera, scene, view));
    TRY(place_camera(&self, seconds));

    const pinhole pinhole = rig_pinhole(&self.rig, &self.stance);
    vec3_write(pinhole.eye, aimed.eye);
    vec3_write(vec3_scaled(pinhole.back, -1), aimed.forward);
    vec3_write(pinhole.up, aimed.up);
    aimed.fov_y = rig_fov_y(&self.rig);
    aimed.focus = pinhole.focus;
    aimed.width = self.camera.width;
    aimed.height = self.camera.height;
    TRY(STRUCT_WRITE(view, &aimed));
    return STRUCT_WRITE(camera, &self.camera);
}

bpt_status bpt_camera_fly(bpt_camera *camera, const bpt_scene *scene, const bpt_view *view,
                          const bpt_pose *to, double seconds)
{
    EXACT_FLOATS;
    placed_camera self;
    sighting there;
    TRY(pose_check(to));
    TRY(check_range("seconds", seconds, MOST_SECONDS));
    TRY(camera_hold(&self, camera, scene, view));
    if (target_moves(&to->target)) TRY(target_find(&self.scenery, &to->target, &there));

    self.camera.from = self.camera.pose;
    self.camera.pose = *to;
    self.camera.flown = 0;
    self.camera.flight_seconds = seconds;
    TRY(place_camera(&self, 0));
    return STRUCT_WRITE(camera, &self.camera);
}
