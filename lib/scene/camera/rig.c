/* The camera stands over an anchor on the skin. From afar it faces the anchor but centres the whole
 * universe; as it closes in, the anchor slides to the middle. */
#include "scene/camera/rig.h"

#include "core/math/exact.h"

#include <bpt/camera.h>

/* The picture's shorter side spans 28 degrees. */
static const double SHORTER_HALF_TAN = 0.25;
/* The line of sight keeps this slope clear of the skin. */
static const double CLEARANCE = 0.08;
/* The share of the shorter side that a framed thing fills. */
static const double FRAMED_SHARE = 0.85;
enum { LEAN_BISECTIONS = 24, FINEST_STEPS = 4096 };

rig rig_of(const moment *moment, uint32_t width, uint32_t height)
{
    const double tan_per_pixel = SHORTER_HALF_TAN / min_u32(width, height);
    return (rig){moment, width, height, width * tan_per_pixel, height * tan_per_pixel};
}

double rig_fov_y(const rig *rig)
{
    return 2 * TWO_PI * turns_toward(1, rig->tan_y);
}

double zoom_progress(double zoom, double from, double to)
{
    return smooth_progress(exact_log(zoom / from), 0, exact_log(to / from));
}

static vec3 mixed(vec3 a, double of_a, vec3 b, double of_b)
{
    return vec3_step(vec3_scaled(a, of_a), b, of_b);
}

/* Axes that look down on a place, then turn and lean. */
static pinhole axes_over(const rig *rig, double ring, double tube, double heading, double tilt)
{
    const placement_axes place = placement_axes_at(&rig->moment->placement, ring, tube);
    const double sine = exact_sin(heading), cosine = exact_cos(heading);
    const vec3 ahead = mixed(place.tube, -cosine, place.ring, -sine);
    return (pinhole){.right = mixed(place.ring, cosine, place.tube, -sine),
                     .up = mixed(ahead, exact_cos(tilt), place.normal, exact_sin(tilt)),
                     .back = mixed(place.normal, exact_cos(tilt), ahead, -exact_sin(tilt))};
}

/* How far back the eye must be for one edge of the picture to clear the fattest torus that the
 * moment's radius holds. Every other skin lies within that torus's outline. */
static double distance_to_clear(const rig *rig, vec3 back, vec3 outward, double tan)
{
    const vec3 normal = vec3_step(outward, back, tan);
    const double reach = vec3_length(normal) + vec3_length((vec3){normal.x, 0, normal.z});
    return reach * rig->moment->radius / (2 * tan);
}

/* Where the eye stands, along these axes, for the universe to fit the picture. */
static vec3 fitting_eye(const rig *rig, const pinhole *axes)
{
    const vec3 back = axes->back;
    const double top = distance_to_clear(rig, back, axes->up, rig->tan_y);
    const double bottom = distance_to_clear(rig, back, vec3_scaled(axes->up, -1), rig->tan_y);
    const double right = distance_to_clear(rig, back, axes->right, rig->tan_x);
    const double left = distance_to_clear(rig, back, vec3_scaled(axes->right, -1), rig->tan_x);
    const vec3 aside = mixed(axes->right, (right - left) * rig->tan_x / 2, axes->up,
                             (top - bottom) * rig->tan_y / 2);
    return vec3_step(aside, back, max_f64(top + bottom, right + left) / 2);
}

/* `lean` runs from 0, which always sees the anchor, to 1, which is what the stance asks for. From
 * afar, a place inside the ring is seen along the axis, since the far side hides it face on. */
static pinhole leaning(const rig *rig, const stance *stance, vec3 anchor, double lean)
{
    const double ring = stance->anchor.ring, tube = signed_turns(stance->anchor.tube);
    const double far_tube = clamp(tube, -0.25, 0.25);
    const double inward = lean * zoom_progress(stance->zoom, CENTRED_ZOOM, OVERHEAD_ZOOM);
    const double usual_tilt =
        rig->moment->placement.flat ? 0.25 - DEFAULT_ELEVATION_DEGREES / DEGREES_PER_TURN : 0;
    const pinhole upright = axes_over(rig, ring, far_tube, 0, usual_tilt);
    pinhole hole = axes_over(rig, ring, far_tube + inward * (tube - far_tube), stance->heading,
                             lean * stance->tilt);

    /* Close up, the distance is the upright one, so that circling the anchor keeps its size. */
    const double far = 1 - zoom_progress(stance->zoom, 1, CENTRED_ZOOM);
    const vec3 to_fitting = vec3_step(fitting_eye(rig, &hole), anchor, -1);
    const double depth = vec3_dot(to_fitting, hole.back);
    const double upright_depth =
        vec3_dot(vec3_step(fitting_eye(rig, &upright), anchor, -1), upright.back);
    hole.focus = (far * depth + (1 - far) * upright_depth) / stance->zoom;
    hole.eye = vec3_step(vec3_step(anchor, hole.back, hole.focus),
                         vec3_step(to_fitting, hole.back, -depth), far);
    return hole;
}

static double height_over_torus(const placement *placement, vec3 at)
{
    const double out =
        vec3_length((vec3){at.x, 0, at.z}) - placement->ring_radius * placement->scale;
    return vec3_length((vec3){out, at.y, 0}) - placement->tube_radius * placement->scale;
}

/* No step is longer than the way to the skin, so none passes through it. A star may lie a little
 * under the skin, which has faded by then: its line need only rise. */
static bool line_is_clear(const placement *placement, vec3 anchor, vec3 eye)
{
    if (placement->flat) return true;
    const vec3 way = vec3_step(eye, anchor, -1);
    const double length = vec3_length(way),
                 floor = min_f64(0, height_over_torus(placement, anchor));
    for (double gone = length / FINEST_STEPS;;) {
        const double gap =
            height_over_torus(placement, vec3_step(anchor, way, gone / length)) - floor;
        if (!(gap >= CLEARANCE * gone)) return false;
        if (gone == length) return true;
        gone = min_f64(length, gone + gap);
    }
}

pinhole rig_pinhole(const rig *rig, const stance *stance)
{
    const placement *placement = &rig->moment->placement;
    const vec3 anchor = skin_point_position(rig->moment, stance->anchor);
    const pinhole wanted = leaning(rig, stance, anchor, 1);
    if (line_is_clear(placement, anchor, wanted.eye)) return wanted;

    double clear = 0, blocked = 1;
    for (int i = 0; i < LEAN_BISECTIONS; i++) {
        const double lean = (clear + blocked) / 2;
        if (line_is_clear(placement, anchor, leaning(rig, stance, anchor, lean).eye))
            clear = lean;
        else
            blocked = lean;
    }
    return leaning(rig, stance, anchor, clear);
}

double rig_zoom_to_frame(const rig *rig, stance stance, double radius)
{
    stance.zoom = CENTRED_ZOOM;
    const vec3 anchor = skin_point_position(rig->moment, stance.anchor);
    const double seen = leaning(rig, &stance, anchor, 0).focus * SHORTER_HALF_TAN * FRAMED_SHARE;
    return clamp(CENTRED_ZOOM * seen / radius, 1, BPT_MAX_ZOOM);
}

pixel rig_project(const rig *rig, const pinhole *pinhole, vec3 position)
{
    const vec3 way = vec3_step(position, pinhole->eye, -1);
    const double scale = rig->height / (2 * rig->tan_y * -vec3_dot(way, pinhole->back));
    return (pixel){rig->width / 2 + scale * vec3_dot(way, pinhole->right),
                   rig->height / 2 - scale * vec3_dot(way, pinhole->up)};
}

vec3 rig_direction(const rig *rig, const pinhole *pinhole, pixel through)
{
    const vec3 aside = mixed(pinhole->right, (2 * through.x / rig->width - 1) * rig->tan_x,
                             pinhole->up, (1 - 2 * through.y / rig->height) * rig->tan_y);
    const vec3 way = vec3_step(aside, pinhole->back, -1);
    return vec3_scaled(way, 1 / vec3_length(way));
}
