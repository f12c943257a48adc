/* Geodesics of the torus.
 *
 * A geodesic keeps Clairaut's constant: its distance from the axis, times the sine of its angle to
 * the meridian. So its length and the angle that it goes round the ring are elliptic integrals over
 * the tube. The heading at one end is adjusted until that angle is the one wanted. */
#include "core/math/geodesic.h"

#include "core/math/exact.h"

static const double TOLERANCE_CELLS = 1e-8;
enum { MOST_STEPS = 80 };

/* ---- Carlson's symmetric integrals, by his duplication theorem ---- */

/* Arguments this close to their mean leave the series an error of about 1e-12. */
static const double SERIES_SPREAD = 0.01;

static double spread_of(double x, double y, double z, double p)
{
    const double least = min_f64(min_f64(x, y), min_f64(z, p));
    return max_f64(max_f64(x, y), max_f64(z, p)) / least - 1;
}

static double carlson_rc(double x, double y)
{
    while (spread_of(x, x, y, y) > SERIES_SPREAD) {
        const double shift = 2 * exact_sqrt(x * y) + y;
        x = (x + shift) / 4;
        y = (y + shift) / 4;
    }
    const double mean = (x + 2 * y) / 3, s = (y - mean) / mean;
    return (1 + s * s * (3.0 / 10 + s * (1.0 / 7 + s * 3 / 8))) / exact_sqrt(mean);
}

static double rf_series(double x, double y, double z)
{
    const double mean = (x + y + z) / 3, a = 1 - x / mean, b = 1 - y / mean, c = -(a + b);
    const double e2 = a * b - c * c, e3 = a * b * c;
    return (1 - e2 / 10 + e3 / 14 + e2 * e2 / 24 - 3 * e2 * e3 / 44) / exact_sqrt(mean);
}

static double rj_series(double x, double y, double z, double p)
{
    const double mean = (x + y + z + 2 * p) / 5;
    const double a = 1 - x / mean, b = 1 - y / mean, c = 1 - z / mean, d = -(a + b + c) / 2;
    const double e2 = a * b + a * c + b * c - 3 * d * d;
    const double e3 = a * b * c + 2 * e2 * d + 4 * d * d * d;
    const double e4 = (2 * a * b * c + e2 * d + 3 * d * d * d) * d;
    return (1 - 3 * e2 / 14 + e3 / 6 + 9 * e2 * e2 / 88 - 3 * e4 / 22) / (mean * exact_sqrt(mean));
}

typedef struct integrals {
    double rf, rj[2];
} integrals;

/* R_F(x, y, z), and R_J(x, y, z, p) for two values of p. */
static integrals carlson(double x, double y, double z, double p[2])
{
    integrals found = {0};
    double weight = 1;
    while (spread_of(x, y, z, p[0]) > SERIES_SPREAD || spread_of(x, y, z, p[1]) > SERIES_SPREAD) {
        const double a = exact_sqrt(x), b = exact_sqrt(y), c = exact_sqrt(z);
        const double shift = a * b + b * c + c * a;
        for (int i = 0; i < 2; i++) {
            const double root = p[i] * (a + b + c) + a * b * c;
            found.rj[i] +=
                3 * weight * carlson_rc(root * root, p[i] * (p[i] + shift) * (p[i] + shift));
            p[i] = (p[i] + shift) / 4;
        }
        x = (x + shift) / 4;
        y = (y + shift) / 4;
        z = (z + shift) / 4;
        weight /= 4;
    }
    found.rf = rf_series(x, y, z);
    for (int i = 0; i < 2; i++) found.rj[i] += weight * rj_series(x, y, z, p[i]);
    return found;
}

/* ---- One geodesic ---- */

/* A circle round the ring, by the cosine of half its angle from the throat. */
typedef struct parallel {
    double cosine, sine_squared;
} parallel;

typedef struct voyage {
    double throat, equator, tube_radius; /* The first two are distances from the axis. */
    parallel from, to;                   /* `from` is the nearer to the throat. */
    double from_axis, radians;
} voyage;

typedef struct stretch {
    double radians, length;
} stretch;

/* Keeps the integrals finite for a geodesic that runs along the throat or the equator. */
static const double LEAST_GAP = 1e-24;

/* From a parallel to the outer equator. It is negative from beyond the equator. */
static stretch to_equator(const voyage *way, double clairaut, parallel from)
{
    const double near = way->throat, far = way->equator;
    const double room = max_f64(far - clairaut, LEAST_GAP);
    const double s2 = from.sine_squared, c2 = from.cosine * from.cosine;
    double poles[2] = {s2 + c2 * near / far, 1};
    const integrals of = carlson(s2, max_f64(s2 - c2 * (clairaut - near) / room, LEAST_GAP),
                                 s2 + c2 * (near + clairaut) / (far + clairaut), poles);
    const double factor = 2 * way->tube_radius * from.cosine / exact_sqrt(room * (far + clairaut));
    const double third = (far - near) * c2 / 3;
    return (stretch){factor * clairaut / far * (of.rf + third / far * of.rj[0]),
                     factor * (far * of.rf - third * of.rj[1])};
}

/* `heading` is in turns, from 0 away from the throat to 1/2 toward it. The length is corrected to
 * first order for the angle that the geodesic misses by. */
static stretch travel(const voyage *way, double heading, bool through_throat)
{
    const double clairaut = way->from_axis * exact_sin(heading);
    const stretch from = to_equator(way, clairaut, way->from),
                  to = to_equator(way, clairaut, way->to);
    stretch whole = {from.radians - to.radians, from.length - to.length};
    if (heading > 0.25) {
        const double depth =
            clamp((clairaut - way->throat) / (way->equator - way->throat), 0, 1 - DBL_EPSILON);
        const stretch deepest = to_equator(way, clairaut, (parallel){exact_sqrt(1 - depth), depth});
        const double side = through_throat ? 1 : -1;
        whole = (stretch){2 * deepest.radians - from.radians + side * to.radians,
                          2 * deepest.length - from.length + side * to.length};
    }
    whole.length += clairaut * (way->radians - whole.radians);
    return whole;
}

/* The heading at which a geodesic closes on the throat for ever, by bisection. */
static double throat_heading(const voyage *way)
{
    double heading = 0.25;
    for (int bit = 3; bit < DBL_MANT_DIG - 1; bit++) {
        const double further = heading + 1.0 / (double)(UINT64_C(1) << bit);
        if (way->from_axis * exact_sin(further) > way->throat) heading = further;
    }
    return heading;
}

/* The Illinois method, between a meridian, which falls short, and a heading that goes too far. */
static double shoot(const voyage *way, double meridian, double too_far)
{
    double heading[2] = {meridian, too_far}, miss[2] = {-1, 1};
    stretch found = {0};
    for (int step = 0, last = -1; step < MOST_STEPS; step++) {
        const double trial = (heading[0] * miss[1] - heading[1] * miss[0]) / (miss[1] - miss[0]);
        found = travel(way, trial, meridian > 0);
        const double excess = found.radians - way->radians;
        const int end = excess > 0;
        if (end == last) miss[!end] /= 2;
        heading[last = end] = trial;
        miss[end] = excess / (max_f64(found.radians, 0) + way->radians);
        if (__builtin_fabs((heading[1] - heading[0]) * excess) * TWO_PI * way->from_axis <
            TOLERANCE_CELLS)
            break;
    }
    return found.length;
}

static parallel parallel_at(double turns_from_throat)
{
    const double sine = exact_sin(turns_from_throat / 2);
    return (parallel){exact_cos(turns_from_throat / 2), sine * sine};
}

double geodesic_distance(const skin *skin, place from, place to)
{
    if (skin->eccentricity == 0 || from.ring == to.ring) {
        const offset way = skin_offset(skin, from, to);
        return exact_sqrt(way.ring * way.ring + way.tube * way.tube);
    }
    /* Mirrored so that, in turns from the throat, 0 <= inner <= outer <= 1 - inner. */
    const uint32_t throat = UINT32_C(1) << 31;
    const double one = angle_between(throat, from.tube), other = angle_between(throat, to.tube);
    const double inner = min_f64(__builtin_fabs(one), __builtin_fabs(other));
    const double further = max_f64(__builtin_fabs(one), __builtin_fabs(other));
    const double outer = one * other < 0 ? 1 - further : further;
    const voyage way = {skin_axis_distance(skin, 0.5),
                        skin_axis_distance(skin, 0),
                        skin->tube_radius,
                        parallel_at(inner),
                        parallel_at(outer),
                        skin_axis_distance(skin, 0.5 + inner),
                        TWO_PI * __builtin_fabs(angle_between(from.ring, to.ring))};

    /* With both ends on one side of the throat, a path across it has a mirror image as short. */
    const double limit = throat_heading(&way), outside = shoot(&way, 0, limit);
    const double least_across = TWO_PI * skin->tube_radius * (inner + 1 - outer);
    return one * other < 0 && least_across < outside ? min_f64(outside, shoot(&way, 0.5, limit))
                                                     : outside;
}

/* ---- Balls ---- */

/* Covers a length worked out in single precision. */
static const double ROUNDING_SHARE = 1e-5;

/* A path of length r sags from the straight line in angles by at most r^2 slope / 8 axis, where the
 * slope is that of the distance from the axis along the tube. The tube sags from its chord by
 * r^2 / 8 t. So the distance from the axis may be off by the slope times the first, and the second.
 */
void geodesic_ball_init(geodesic_ball *ball, const skin *skin, place centre, double radius)
{
    const double girth = TWO_PI * skin->tube_radius, reach = min_f64(radius, girth / 2);
    const double from_equator = __builtin_fabs(angle_between(0, centre.tube));
    const double innermost = min_f64(from_equator + reach / girth, 0.5);
    const double outermost = max_f64(from_equator - reach / girth, 0);
    const double least = skin_axis_distance(skin, innermost);
    const double most = skin_axis_distance(skin, outermost);
    const double slope = exact_sin(clamp(0.25, outermost, innermost));
    const double sag = skin->eccentricity > 0
                           ? radius * radius / 8 * (slope * slope / least + 1 / skin->tube_radius)
                           : 0;
    const double doubt = sag / least + ROUNDING_SHARE;
    const double stretched = most / least * (1 + ROUNDING_SHARE);
    ball->skin = skin;
    ball->centre = centre;
    ball->radius = radius;
    ball->sure_within = radius / min_f64(1 + doubt, stretched);
    ball->sure_beyond = radius / max_f64(1 - doubt, 1 / stretched);
    ball->least_axis = least;
    ball->most_axis = most;
    ball->reach = reach;
    ball->slices_ready = false;
}

static void clear_slices(geodesic_ball *ball)
{
    for (int slice = 0; slice < BALL_SLICES; slice++) {
        ball->inside_below[slice] = 0;
        ball->outside_above[slice] = FLT_MAX;
    }
    ball->slices_ready = true;
}

/* Distance grows with the angle round the ring, and no faster than a place moves. */
bool geodesic_ball_holds(geodesic_ball *ball, place at)
{
    const double along =
        TWO_PI * ball->skin->tube_radius * angle_between(ball->centre.tube, at.tube);
    const double radians = TWO_PI * __builtin_fabs(angle_between(ball->centre.ring, at.ring));
    const double round = radians * ball->least_axis;
    if (along * along + round * round > ball->radius * ball->radius) return false;
    if (ball->reach == 0) return true;

    if (!ball->slices_ready) clear_slices(ball);
    const double thickness = 2 * ball->reach / BALL_SLICES;
    const int slice = (int)clamp((along + ball->reach) / thickness, 0, BALL_SLICES - 1);
    if (radians < ball->inside_below[slice]) return true;
    if (radians > ball->outside_above[slice]) return false;

    const double spare = ball->radius - geodesic_distance(ball->skin, ball->centre, at);
    const double sure = (__builtin_fabs(spare) - thickness) / ball->most_axis - ROUNDING_SHARE;
    if (sure > 0 && spare > 0) ball->inside_below[slice] = (float)min_f64(radians + sure, TWO_PI);
    if (sure > 0 && spare < 0) ball->outside_above[slice] = (float)(radians - sure);
    return spare >= 0;
}
