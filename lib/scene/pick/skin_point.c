/* Between the skin's coordinates and the scene's. */
#include "scene/pick/skin_point.h"

#include "core/math/exact.h"

vec3 skin_point_position(const moment *moment, skin_point point)
{
    return placement_position(&moment->placement, point.ring, point.tube,
                              moment->placement.lift + point.height * moment->placement.cell);
}

skin_point skin_point_at(const moment *moment, vec3 position)
{
    const placement *placement = &moment->placement;
    const vec3 at = vec3_scaled(position, 1 / placement->scale);
    const double cell = moment->placement.cell;
    if (placement->flat)
        return (skin_point){at.x / SQUARE_SIDE + 0.5, at.z / SQUARE_SIDE + 0.5,
                            (at.y - placement->lift) / cell};
    const double out = exact_sqrt(at.x * at.x + at.z * at.z) - placement->ring_radius;
    const double girth = exact_sqrt(out * out + at.y * at.y);
    return (skin_point){wrapped_turns(turns_toward(at.z, at.x)),
                        wrapped_turns(turns_toward(out, -at.y)),
                        (girth - placement->tube_radius - placement->lift) / cell};
}
