/* What a drag, a slide and a pinch do to a camera. */
#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "core/sized.h"
#include "scene/camera/camera.h"

#include <math.h>

/* A drag across the picture's shorter side. */
static const double TURNS_PER_SIDE = 150 / DEGREES_PER_TURN;
/* What lies deeper than this many times the anchor's depth is too near the horizon to zoom on. */
static const double DEEPEST_GRIP = 4;
/* One step of sliding goes no farther, in turns at a zoom of 1. */
static const double LONGEST_SLIDE = 0.25;
static const double PROBE_SLIDE = 1e-3;
enum { SLIDE_STEPS = 6, SLIDE_HALVINGS = 4 };

static bpt_status check_pixels(double x, double y)
{
    if (__builtin_fabs(x) <= 1e9 && __builtin_fabs(y) <= 1e9) return BPT_OK;
    return FAIL(BPT_ERROR_ARGUMENT, "(%g, %g) is no number of pixels", x, y);
}

static bpt_status finish(placed_camera *self, bpt_camera *camera)
{
    pose_take_stance(&self->rig, &self->camera.pose, &self->found, &self->stance);
    return STRUCT_WRITE(camera, &self->camera);
}

/* ---- Sliding the anchor until a position is drawn at a pixel ---- */

/* Follows the plane of the target, which may be a tilted disk. */
static stance slid(const placed_camera *self, double ring, double tube)
{
    const moment *moment = &self->scenery.moment;
    stance moved = self->stance;
    skin_point *anchor = &moved.anchor;
    anchor->ring += ring;
    anchor->tube += tube;
    if (moment->placement.flat) {
        anchor->ring = clamp(anchor->ring, 0, 1);
        anchor->tube = clamp(anchor->tube, 0, 1);
    }
    if (self->camera.pose.target.kind < BPT_TARGET_WELL) return moved;

    const vec3 up = placement_axes_at(&moment->placement, anchor->ring, anchor->tube).normal;
    const vec3 way = vec3_step(skin_point_position(moment, *anchor),
                               skin_point_position(moment, self->stance.anchor), -1);
    const double rise = -vec3_dot(way, self->found.normal) / vec3_dot(up, self->found.normal);
    if (__builtin_fabs(rise) < DEEPEST_GRIP * vec3_length(way))
        anchor->height += rise / moment->cell;
    return moved;
}

typedef struct grip {
    vec3 position;
    pixel wanted;
} grip;

static pixel miss_of(const rig *rig, stance stance, const grip *grip)
{
    const pinhole pinhole = rig_pinhole(rig, &stance);
    const pixel at = rig_project(rig, &pinhole, grip->position);
    return (pixel){at.x - grip->wanted.x, at.y - grip->wanted.y};
}

static double squared(pixel p)
{
    return p.x * p.x + p.y * p.y;
}

/* One step of Newton's method, shortened until it helps. */
static bool slide_nearer(placed_camera *self, const grip *grip)
{
    const rig *rig = &self->rig;
    const double probe = PROBE_SLIDE / self->stance.zoom;
    const pixel miss = miss_of(rig, self->stance, grip);
    pixel a = miss_of(rig, slid(self, probe, 0), grip),
          b = miss_of(rig, slid(self, 0, probe), grip);
    a = (pixel){a.x - miss.x, a.y - miss.y};
    b = (pixel){b.x - miss.x, b.y - miss.y};
    const double scale = probe / (a.x * b.y - a.y * b.x);
    const pixel step = {(miss.y * b.x - miss.x * b.y) * scale,
                        (miss.x * a.y - miss.y * a.x) * scale};
    if (!isfinite(squared(step)) || squared(step) == 0) return false;

    double share = min_f64(1, LONGEST_SLIDE / (self->stance.zoom * exact_sqrt(squared(step))));
    for (int i = 0; i < SLIDE_HALVINGS; i++, share /= 2) {
        const stance moved = slid(self, share * step.x, share * step.y);
        if (squared(miss_of(rig, moved, grip)) < squared(miss)) {
            self->stance = moved;
            return true;
        }
    }
    return false;
}

static void slide_to(placed_camera *self, grip grip)
{
    for (int i = 0; i < SLIDE_STEPS && slide_nearer(self, &grip); i++) continue;
}

/* ---- The gestures ---- */

/* From afar, turning the torus in the hand is moving the anchor over its outside. */
static void turn_universe(placed_camera *self, double across, double down)
{
    stance *stance = &self->stance;
    const double slower = max_f64(stance->zoom, 1), tube = signed_turns(stance->anchor.tube);
    const double sine = exact_sin(stance->heading), cosine = exact_cos(stance->heading);
    stance->anchor.ring -= (across * cosine + down * sine) / slower;
    stance->anchor.tube = clamp(tube - (down * cosine - across * sine) / slower,
                                min_f64(tube, -0.25), max_f64(tube, 0.25));
}

static bool is_far_from_torus(const placed_camera *self)
{
    return !self->scenery.moment.placement.flat && self->stance.zoom < CENTRED_ZOOM;
}

bpt_status bpt_camera_orbit(bpt_camera *camera, const bpt_scene *scene, const bpt_view *view,
                            double dx, double dy)
{
    EXACT_FLOATS;
    placed_camera self;
    TRY(check_pixels(dx, dy));
    TRY(camera_hold(&self, camera, scene, view));
    const double turns = TURNS_PER_SIDE / min_f64(self.rig.width, self.rig.height);
    if (is_far_from_torus(&self)) {
        turn_universe(&self, dx * turns, dy * turns);
    } else {
        /* The flat skin shows its stars from below, too. */
        const double most =
            self.scenery.moment.placement.flat ? 0.5 : MOST_TILT_DEGREES / DEGREES_PER_TURN;
        self.stance.heading -= dx * turns;
        self.stance.tilt = clamp(self.stance.tilt - dy * turns, 0, max_f64(most, self.stance.tilt));
    }
    return finish(&self, camera);
}

bpt_status bpt_camera_pan(bpt_camera *camera, const bpt_scene *scene, const bpt_view *view,
                          double dx, double dy)
{
    EXACT_FLOATS;
    placed_camera self;
    TRY(check_pixels(dx, dy));
    TRY(camera_hold(&self, camera, scene, view));
    const pinhole pinhole = rig_pinhole(&self.rig, &self.stance);
    const vec3 anchor = skin_point_position(&self.scenery.moment, self.stance.anchor);
    const pixel at = rig_project(&self.rig, &pinhole, anchor);
    const double turns = TURNS_PER_SIDE / min_f64(self.rig.width, self.rig.height);
    if (is_far_from_torus(&self))
        turn_universe(&self, dx * turns, dy * turns);
    else
        slide_to(&self, (grip){anchor, {at.x + dx, at.y + dy}});
    return finish(&self, camera);
}

/* What is drawn at a pixel: on the skin from afar, and in the target's plane close up. */
static bool grip_at(const placed_camera *self, pixel at, grip *grip)
{
    const moment *moment = &self->scenery.moment;
    const pinhole pinhole = rig_pinhole(&self->rig, &self->stance);
    const vec3 direction = rig_direction(&self->rig, &pinhole, at);
    const skin_point anchor = self->stance.anchor;
    grip->wanted = at;
    if (self->stance.zoom < OVERHEAD_ZOOM) {
        place hit;
        if (!placement_trace(&moment->placement, pinhole.eye, direction, &hit)) return false;
        grip->position = placement_locate(&moment->placement, hit);
        return true;
    }
    const vec3 normal = self->found.normal;
    const vec3 to_anchor = vec3_step(skin_point_position(moment, anchor), pinhole.eye, -1);
    const double depth = vec3_dot(to_anchor, normal) / vec3_dot(direction, normal);
    grip->position = vec3_step(pinhole.eye, direction, depth);
    return depth > 0 && depth < DEEPEST_GRIP * pinhole.focus;
}

/* On the way out the camera comes upright, so that the whole torus is seen the usual way up. */
static void straighten(stance *stance, double zoom_before)
{
    const double before = zoom_progress(zoom_before, 1, OVERHEAD_ZOOM);
    const double kept = before > 0 ? zoom_progress(stance->zoom, 1, OVERHEAD_ZOOM) / before : 0;
    stance->heading = signed_turns(stance->heading) * kept;
    stance->tilt *= kept;
    stance->anchor.height *= kept;
}

bpt_status bpt_camera_zoom(bpt_camera *camera, const bpt_scene *scene, const bpt_view *view,
                           double factor, double x, double y)
{
    EXACT_FLOATS;
    placed_camera self;
    TRY(check_pixels(x, y));
    if (!(factor > 0) || !isfinite(factor))
        return FAIL(BPT_ERROR_ARGUMENT, "factor is %g, and must be finite and above 0", factor);
    TRY(camera_hold(&self, camera, scene, view));

    grip grip;
    const double before = self.stance.zoom;
    const double after = clamp(before * factor, BPT_MIN_ZOOM, BPT_MAX_ZOOM);
    /* Zooming out to the whole universe centres it, wherever the pointer is. */
    const bool gripped = x >= 0 && self.camera.pose.target.kind != BPT_TARGET_STAR &&
                         after > (factor < 1 ? CENTRED_ZOOM : 1) &&
                         grip_at(&self, (pixel){x, y}, &grip);
    self.stance.zoom = after;
    if (after < before && !self.scenery.moment.placement.flat) straighten(&self.stance, before);
    if (gripped) slide_to(&self, grip);
    return finish(&self, camera);
}
