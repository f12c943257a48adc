/* A pan costs in proportion to the widths of the picture that it crosses, and a zoom to its
 * logarithm. With the picture's width as a height, that is the hyperbolic half-plane, and a flight
 * is one of its straight lines: it rises to cross a distance, and comes straight down on its end.
 */
#include "scene/camera/flight.h"

#include "core/math/exact.h"

/* A turn round the skin, in widths of the picture at a zoom of 1. */
static const double WIDTHS_PER_TURN = 5;
/* The whole universe is in sight at that zoom, so no flight needs to rise much above it. */
static const double LONGEST_WIDTHS = 1.4;
static const double LEAST_SECONDS = 1.5, SECONDS_PER_LENGTH = 0.6;
/* The share of the time spent gathering speed, and again losing it. */
static const double EASING_SHARE = 0.3;
/* Below this length, the line is straight to the last bit. */
static const double NEGLIGIBLE_LENGTH = 1e-8;

/* On the torus it goes the short way round the ring, and never through the hole. */
static skin_point way_between(const moment *moment, skin_point from, skin_point to)
{
    if (moment->placement.flat)
        return (skin_point){to.ring - from.ring, to.tube - from.tube, to.height - from.height};
    return (skin_point){signed_turns(to.ring - from.ring),
                        signed_turns(to.tube) - signed_turns(from.tube), to.height - from.height};
}

static double length_of(const moment *moment, const stance *from, const stance *to)
{
    const skin_point way = way_between(moment, from->anchor, to->anchor);
    const double turns =
        vec3_length((vec3){way.ring, way.tube, way.height / moment->capture->skin.side});
    const vec3 chord = {min_f64(WIDTHS_PER_TURN * turns, LONGEST_WIDTHS),
                        1 / from->zoom - 1 / to->zoom, 0};
    return 2 * exact_asinh(vec3_length(chord) * exact_sqrt(from->zoom * to->zoom) / 2);
}

double flight_natural_seconds(const moment *moment, const stance *from, const stance *to)
{
    return LEAST_SECONDS + SECONDS_PER_LENGTH * length_of(moment, from, to);
}

/* A steady speed between two ramps, each half a cosine. */
static double eased(double time)
{
    if (time > 0.5) return 1 - eased(1 - time);
    const double ramp = min_f64(time, EASING_SHARE);
    const double lost = ramp / 2 + EASING_SHARE * exact_sin(ramp / (2 * EASING_SHARE)) / TWO_PI;
    return (time - lost) / (1 - EASING_SHARE);
}

static skin_point stepped(skin_point from, skin_point way, double share)
{
    return (skin_point){from.ring + way.ring * share, from.tube + way.tube * share,
                        from.height + way.height * share};
}

stance flight_stance(const moment *moment, const stance *from, const stance *to, double flown)
{
    const double share = eased(flown);
    const double length = max_f64(length_of(moment, from, to), NEGLIGIBLE_LENGTH);
    const double of_from = from->zoom * exact_sinh((1 - share) * length) / exact_sinh(length);
    const double of_to = to->zoom * exact_sinh(share * length) / exact_sinh(length);
    const double zoom = of_from + of_to;

    /* Measuring from the nearer end keeps the digits that a deep zoom needs. */
    const skin_point way = way_between(moment, from->anchor, to->anchor);
    return (stance){.anchor = of_from > of_to ? stepped(from->anchor, way, of_to / zoom)
                                              : stepped(to->anchor, way, -of_from / zoom),
                    .zoom = zoom,
                    .heading = from->heading + share * signed_turns(to->heading - from->heading),
                    .tilt = from->tilt + share * (to->tilt - from->tilt)};
}
