/* From a view's pinhole to axes, clip distances and planes. */
#include "scene/frustum.h"

#include "core/math/exact.h"
#include "core/status.h"

static const double NEAR_OVER_FOCUS = 1.0 / 256;
static const double MIN_FOCUS = 1e-15, MAX_DISTANCE = 1e6;
static const double MIN_FOV = 1e-6, MAX_FOV = 3.1;
/* The picture that sets the level of detail without a camera: so high, and so many radii away. */
static const double NOMINAL_PIXELS = 720, NOMINAL_RADII = 3;

/* False if it is zero or not finite. */
static bool normalise(vec3 *v)
{
    const double length = vec3_length(*v);
    if (!(length > 1e-100 && length < 1e100)) return false;
    *v = vec3_scaled(*v, 1 / length);
    return true;
}

static bpt_status check_lens(const bpt_view *view)
{
    if (!view->width || !view->height || max_u32(view->width, view->height) > BPT_MAX_VIEW_SIDE)
        return FAIL(BPT_ERROR_ARGUMENT,
                    "the view is %u by %u pixels: both must be from 1 to %d, or both 0",
                    view->width, view->height, BPT_MAX_VIEW_SIDE);
    if (!(view->fov_y >= MIN_FOV && view->fov_y <= MAX_FOV))
        return FAIL(BPT_ERROR_ARGUMENT, "view.fov_y is %g, and must be from %g to %g radians",
                    view->fov_y, MIN_FOV, MAX_FOV);
    if (!(view->focus >= MIN_FOCUS && view->focus <= MAX_DISTANCE))
        return FAIL(BPT_ERROR_ARGUMENT, "view.focus is %g, and must be from %g to %g", view->focus,
                    MIN_FOCUS, MAX_DISTANCE);
    if (!(vec3_length(vec3_of(view->eye)) <= MAX_DISTANCE))
        return FAIL(BPT_ERROR_ARGUMENT, "view.eye must be within %g of the origin", MAX_DISTANCE);
    return BPT_OK;
}

static bpt_status find_axes(const bpt_view *view, frustum *frustum)
{
    vec3 up = vec3_of(view->up);
    frustum->forward = vec3_of(view->forward);
    if (!normalise(&frustum->forward))
        return FAIL(BPT_ERROR_ARGUMENT, "view.forward is zero or not finite");
    if (!normalise(&up)) return FAIL(BPT_ERROR_ARGUMENT, "view.up is zero or not finite");
    frustum->right = vec3_cross(frustum->forward, up);
    if (!normalise(&frustum->right))
        return FAIL(BPT_ERROR_ARGUMENT, "view.up is parallel to view.forward");
    frustum->up = vec3_cross(frustum->right, frustum->forward);
    return BPT_OK;
}

bpt_status frustum_of(const bpt_view *view, double radius, frustum *frustum)
{
    if (!view->width && !view->height) {
        *frustum = (struct frustum){.focus = NOMINAL_RADII * radius,
                                    .focal_pixels = NOMINAL_RADII * NOMINAL_PIXELS / 2};
        return BPT_OK;
    }
    TRY(check_lens(view));
    TRY(find_axes(view, frustum));
    const double half_turns = view->fov_y / (2 * TWO_PI);
    frustum->present = true;
    frustum->eye = vec3_of(view->eye);
    frustum->focus = view->focus;
    frustum->tan_y = exact_sin(half_turns) / exact_cos(half_turns);
    frustum->tan_x = frustum->tan_y * view->width / view->height;
    frustum->secant_x = exact_sqrt(1 + frustum->tan_x * frustum->tan_x);
    frustum->secant_y = exact_sqrt(1 + frustum->tan_y * frustum->tan_y);
    frustum->focal_pixels = view->height / (2 * frustum->tan_y);
    frustum->near_clip = NEAR_OVER_FOCUS * view->focus;
    /* The shell of space stays at full size round a small universe. */
    frustum->far_clip = max_f64(vec3_length(frustum->eye) + 2 * BPT_OUTER_RADIUS, 2 * view->focus);
    return BPT_OK;
}
