/* Places on the skin as positions in the scene, and back along a ray. */
#include "scene/placement.h"

#include "core/math/exact.h"

static const double POINT_LIFT = 0.03;
static const double REFERENCE_SIDE = 256;

double placement_fineness(const skin *skin)
{
    return min_f64(1, REFERENCE_SIDE / skin->side);
}

placement placement_of(const skin *skin, double scale)
{
    const double ring_radius = BPT_OUTER_RADIUS / (1 + skin->eccentricity);
    return (placement){.flat = skin->eccentricity == 0,
                       .scale = scale,
                       .ring_radius = ring_radius,
                       .tube_radius = ring_radius * skin->eccentricity,
                       .cell = skin->eccentricity == 0 ? SQUARE_SIDE / skin->side
                                                       : ring_radius / skin->ring_radius,
                       .lift = POINT_LIFT * placement_fineness(skin)};
}

vec3 placement_position(const placement *placement, double ring, double tube, double height)
{
    if (placement->flat)
        return vec3_scaled((vec3){(ring - 0.5) * SQUARE_SIDE, height, (tube - 0.5) * SQUARE_SIDE},
                           placement->scale);
    const double girth = placement->tube_radius + height;
    const double axis = placement->ring_radius + girth * exact_cos(tube);
    return vec3_scaled(
        (vec3){axis * exact_sin(ring), -girth * exact_sin(tube), axis * exact_cos(ring)},
        placement->scale);
}

vec3 placement_locate(const placement *placement, place at)
{
    return placement_position(placement, angle_turns(at.ring), angle_turns(at.tube),
                              placement->lift);
}

vec3 placement_tube_centre(const placement *placement, vec3 near)
{
    const double from_axis = exact_sqrt(near.x * near.x + near.z * near.z);
    const vec3 outward =
        from_axis > 0 ? (vec3){near.x / from_axis, 0, near.z / from_axis} : (vec3){0, 0, 1};
    return vec3_scaled(outward, placement->ring_radius * placement->scale);
}

placement_axes placement_axes_at(const placement *placement, double ring, double tube)
{
    if (placement->flat) return (placement_axes){{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    const double ring_sine = exact_sin(ring), ring_cosine = exact_cos(ring);
    const double tube_sine = exact_sin(tube), tube_cosine = exact_cos(tube);
    return (placement_axes){{ring_cosine, 0, -ring_sine},
                            {-tube_sine * ring_sine, -tube_cosine, -tube_sine * ring_cosine},
                            {tube_cosine * ring_sine, -tube_sine, tube_cosine * ring_cosine}};
}

/* Each step turns by the sine of what is left, which triples the digits that are right. */
double turns_toward(double cosine, double sine)
{
    const double length = exact_sqrt(cosine * cosine + sine * sine);
    double turns = cosine < 0 ? 0.5 : 0;
    for (int step = 0; step < 5 && length > 0; step++)
        turns += (sine * exact_cos(turns) - cosine * exact_sin(turns)) / (TWO_PI * length);
    return turns;
}

static bool trace_square(const placement *placement, vec3 origin, vec3 direction, place *at)
{
    const double distance = (placement->lift - origin.y) / direction.y;
    const vec3 hit = vec3_scaled(vec3_step(origin, direction, distance), 1 / SQUARE_SIDE);
    if (!(distance >= 0 && __builtin_fabs(hit.x) < 0.5 && __builtin_fabs(hit.z) < 0.5))
        return false;
    *at = (place){angle_of(hit.x + 0.5), angle_of(hit.z + 0.5)};
    return true;
}

/* Each step is the distance to the surface, so none can pass through it. */
static bool trace_torus(const placement *placement, vec3 origin, vec3 direction, place *at)
{
    enum { MOST_STEPS = 10000 };
    const double touching = 1e-9, bound = BPT_OUTER_RADIUS + placement->lift;
    vec3 here = origin;
    for (int step = 0; step < MOST_STEPS; step++) {
        if (vec3_dot(here, here) > bound * bound && vec3_dot(here, direction) > 0) break;
        const double out = exact_sqrt(here.x * here.x + here.z * here.z) - placement->ring_radius;
        const double gap = __builtin_fabs(exact_sqrt(out * out + here.y * here.y) -
                                          (placement->tube_radius + placement->lift));
        if (gap < touching) {
            *at = (place){angle_of(turns_toward(here.z, here.x)),
                          angle_of(turns_toward(out, -here.y))};
            return true;
        }
        here = vec3_step(here, direction, gap);
    }
    return false;
}

bool placement_trace(const placement *placement, vec3 origin, vec3 direction, place *at)
{
    const vec3 at_full_size = vec3_scaled(origin, 1 / placement->scale);
    return (placement->flat ? trace_square : trace_torus)(placement, at_full_size, direction, at);
}
