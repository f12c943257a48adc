/* Places on the skin as positions in the scene, and back along a ray. */
#include "scene/placement.h"

#include "core/math/exact.h"

static const double POINT_LIFT = 0.03;
static const double REFERENCE_SIDE = 256;

double stage_fineness(const skin *skin)
{
    return lesser(1, REFERENCE_SIDE / skin->side);
}

stage stage_of(const skin *skin, double scale)
{
    const double ring_radius = BPT_OUTER_RADIUS / (1 + skin->eccentricity);
    return (stage){.flat = skin->eccentricity == 0,
                   .scale = scale,
                   .ring_radius = ring_radius,
                   .tube_radius = ring_radius * skin->eccentricity,
                   .lift = POINT_LIFT * stage_fineness(skin)};
}

vector3 stage_position(const stage *stage, double ring, double tube, double height)
{
    if (stage->flat)
        return vector3_scaled(
            (vector3){(ring - 0.5) * SQUARE_SIDE, height, (tube - 0.5) * SQUARE_SIDE},
            stage->scale);
    const double girth = stage->tube_radius + height;
    const double axis = stage->ring_radius + girth * exact_cos(tube);
    return vector3_scaled(
        (vector3){axis * exact_sin(ring), -girth * exact_sin(tube), axis * exact_cos(ring)},
        stage->scale);
}

vector3 stage_locate(const stage *stage, place at)
{
    return stage_position(stage, angle_turns(at.ring), angle_turns(at.tube), stage->lift);
}

stage_axes stage_axes_at(const stage *stage, double ring, double tube)
{
    if (stage->flat) return (stage_axes){{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    const double ring_sine = exact_sin(ring), ring_cosine = exact_cos(ring);
    const double tube_sine = exact_sin(tube), tube_cosine = exact_cos(tube);
    return (stage_axes){{ring_cosine, 0, -ring_sine},
                        {-tube_sine * ring_sine, -tube_cosine, -tube_sine * ring_cosine},
                        {tube_cosine * ring_sine, -tube_sine, tube_cosine * ring_cosine}};
}

/* The angle, in turns, of the direction (cosine, sine). Each step turns by the sine of what is
 * left, which triples the digits that are right. */
static double turns_toward(double cosine, double sine)
{
    const double length = exact_sqrt(cosine * cosine + sine * sine);
    double turns = cosine < 0 ? 0.5 : 0;
    for (int step = 0; step < 5 && length > 0; step++)
        turns += (sine * exact_cos(turns) - cosine * exact_sin(turns)) / (TWO_PI * length);
    return turns;
}

static bool trace_square(const stage *stage, vector3 origin, vector3 direction, place *at)
{
    const double distance = (stage->lift - origin.y) / direction.y;
    const vector3 hit = vector3_scaled(vector3_step(origin, direction, distance), 1 / SQUARE_SIDE);
    if (!(distance >= 0 && __builtin_fabs(hit.x) < 0.5 && __builtin_fabs(hit.z) < 0.5))
        return false;
    *at = (place){angle_of(hit.x + 0.5), angle_of(hit.z + 0.5)};
    return true;
}

/* Each step is the distance to the surface, so none can pass through it. */
static bool trace_torus(const stage *stage, vector3 origin, vector3 direction, place *at)
{
    enum { MOST_STEPS = 10000 };
    const double touching = 1e-9, bound = BPT_OUTER_RADIUS + stage->lift;
    vector3 here = origin;
    for (int step = 0; step < MOST_STEPS; step++) {
        if (vector3_dot(here, here) > bound * bound && vector3_dot(here, direction) > 0) break;
        const double out = exact_sqrt(here.x * here.x + here.z * here.z) - stage->ring_radius;
        const double gap = __builtin_fabs(exact_sqrt(out * out + here.y * here.y) -
                                          (stage->tube_radius + stage->lift));
        if (gap < touching) {
            *at = (place){angle_of(turns_toward(here.z, here.x)),
                          angle_of(turns_toward(out, -here.y))};
            return true;
        }
        here = vector3_step(here, direction, gap);
    }
    return false;
}

bool stage_trace(const stage *stage, vector3 origin, vector3 direction, place *at)
{
    const vector3 at_full_size = vector3_scaled(origin, 1 / stage->scale);
    return (stage->flat ? trace_square : trace_torus)(stage, at_full_size, direction, at);
}
