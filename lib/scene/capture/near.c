/* The clouds that a circle touches, band by band. */
#include "scene/capture/near.h"

#include "core/math/exact.h"

#include <math.h>

void capture_visit_near(const capture *capture, place centre, double radius, clouds_visitor *visit,
                        void *context)
{
    const skin *skin = &capture->skin;
    const uint32_t side = capture_bands(capture);
    const double reach = (radius + capture->drift) / TWO_PI, tube_arc = reach / skin->tube_radius;
    const double tube = angle_turns(centre.tube), ring = angle_turns(centre.ring);
    /* Rings are shortest at the end of the reach that is nearest the throat. */
    const double innermost = min_f64(min_f64(tube, 1 - tube) + tube_arc, 0.5);
    const double ring_arc = min_f64(reach / skin_axis_distance(skin, innermost), 0.5);
    const double from = floor((ring - ring_arc + 1) * side);
    const uint32_t columns = min_u32(side, (uint32_t)((ring + ring_arc + 1) * side - from) + 1);

    for (uint32_t row = 0; row < side; row++) {
        const band *band = &capture->at.bands[row];
        const double apart = __builtin_fabs((band->first_tube + band->last_tube) / 2 - tube);
        if (min_f64(apart, 1 - apart) > tube_arc + (band->last_tube - band->first_tube) / 2)
            continue;
        const uint32_t first = (uint32_t)from % side, end = first + columns, cloud = row * side;
        visit(context, cloud + first, cloud + min_u32(end, side));
        if (end > side) visit(context, cloud, cloud + end - side);
    }
}
