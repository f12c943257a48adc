/* Where a frame's positions land in the picture. */
#include "render/pinhole.h"

#include <float.h>

static const double HALF_TURN = 3.14159265358979323846;

/* Lambert's continued fraction, since libm's tangent differs between platforms. */
static double tangent(double radians)
{
    enum { LAST_ODD_NUMBER = 25 };
    double tail = LAST_ODD_NUMBER;
    for (int odd = LAST_ODD_NUMBER - 2; odd > 0; odd -= 2) tail = odd - radians * radians / tail;
    return radians / tail;
}

static double3 double3_of(const double v[3])
{
    return (double3){v[0], v[1], v[2]};
}

static double3 unit(double3 v)
{
    return scale3(v, 1 / __builtin_sqrt(dot3(v, v)));
}

bpt_status pinhole_of(const bpt_view *view, const bpt_frame *frame, pinhole *pinhole)
{
    const double3 forward = unit(double3_of(view->forward));
    const double3 right = unit(cross3(forward, double3_of(view->up)));
    const double3 down = cross3(forward, right);
    const double3 eye = step3(double3_of(view->eye), double3_of(frame->origin), -1);
    if (!__builtin_isfinite(dot3(down, down) + dot3(eye, eye)) ||
        !(view->fov_y > 0 && view->fov_y < HALF_TURN))
        return FAIL(BPT_ERROR_ARGUMENT, "the view's eye, forward, up and fov_y make no camera");
    if (!(frame->near_clip > 0))
        return FAIL(BPT_ERROR_ARGUMENT,
                    "frame.near_clip must be above 0: emit the frame with the same view");

    const double focal_pixels = view->height / (2 * tangent(view->fov_y / 2));
    *pinhole = (struct pinhole){
        .eye = eye,
        .right = right,
        .down = down,
        .forward = forward,
        .to_x = step3(scale3(right, focal_pixels), forward, view->width / 2.0),
        .to_y = step3(scale3(down, focal_pixels), forward, view->height / 2.0),
        .focal_pixels = focal_pixels,
        .near_clip = frame->near_clip,
        .width = (int)view->width,
        .height = (int)view->height,
    };
    return BPT_OK;
}

static void widen(float low[2], float high[2], double3 corner)
{
    const float pixel[2] = {(float)(corner.x / corner.z), (float)(corner.y / corner.z)};
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = pixel[axis] < low[axis] ? pixel[axis] : low[axis];
        high[axis] = pixel[axis] > high[axis] ? pixel[axis] : high[axis];
    }
}

rectangle pinhole_bounds(const pinhole *pinhole, const double3 *corners, int count)
{
    const double near_clip = pinhole->near_clip;
    float low[2] = {FLT_MAX, FLT_MAX}, high[2] = {-FLT_MAX, -FLT_MAX};
    for (int i = 0; i < count; i++) {
        const double3 a = corners[i], b = corners[i + 1 < count ? i + 1 : 0];
        if (a.z >= near_clip) widen(low, high, a);
        if ((a.z >= near_clip) != (b.z >= near_clip))
            widen(low, high, step3(a, step3(b, a, -1), (near_clip - a.z) / (b.z - a.z)));
    }
    const range columns = range_touched(low[0], high[0], pinhole->width);
    if (range_is_empty(columns)) return (rectangle){{0, 0}, {0, 0}};
    return (rectangle){columns, range_touched(low[1], high[1], pinhole->height)};
}
