/* A trail is a curve with a width and a light along it. It is sampled evenly, as finely as its size
 * in the picture and the budget allow. The count need not be whole, so it changes without a jump.
 */
#ifndef BPT_SCENE_GALAXIES_TRAILS_TRAIL_H
#define BPT_SCENE_GALAXIES_TRAILS_TRAIL_H

#include "scene/galaxies/shown.h"
#include "scene/points/sink.h"

typedef struct trail_sample {
    vec3 at;          /* From the galaxy's centre, in scene units. */
    double width;     /* The spacing of a lattice whose points are as wide. */
    linear_rgb light; /* Colour times area, for the whole of the way. It is 0 at the far end. */
} trail_sample;

/* `way` runs from 0 to 1. */
typedef trail_sample trail_curve(const void *trail, double way);

typedef struct trail_pen {
    const galaxy_catalog *catalog;
    const moment *moment;
    const shown_galaxy *galaxy;
    double thrift; /* The share of the wanted points that is drawn; 0 only counts them. */
    double claim;  /* The share of its points that this galaxy wants. */
    double wanted;
    double exposure;
    uint32_t most;
    point_sink *sink;
} trail_pen;

/* Pixels that a length in the scene covers at the pen's galaxy. */
double trail_pixels(const trail_pen *pen, double length);
/* `finest` is the number of points beyond which its own width hides any gain. */
void draw_trail(trail_pen *pen, trail_curve *curve, const void *trail, double length, double finest,
                uint32_t kind);

/* Clumps that are scattered over a trail, each with a light of its own. The first are the
 * brightest, and the last that are drawn fade. */
typedef trail_sample speck_maker(const void *trail, uint32_t index);
void draw_specks(trail_pen *pen, speck_maker *make, const void *trail, double length, double most,
                 uint32_t kind);

/* Noise from 0 to 1, with about `waves` rises and falls as `way` goes from 0 to 1. */
static inline double ripple(random_key key, double way, double waves)
{
    const double x = way * waves;
    const int64_t whole = (int64_t)x;
    const double from = random_unit(key, (uint64_t)whole),
                 to = random_unit(key, (uint64_t)whole + 1);
    return from + (to - from) * smooth_progress(x - (double)whole, 0, 1);
}

/* What a galaxy's trails are numbered by. The tails' numbers go on from the last, by partner. */
enum { TRAIL_NORTH_JET, TRAIL_SOUTH_JET, TRAIL_STREAMS, TRAIL_TAILS };
random_key strand_key(const galaxy_model *model, uint64_t trail, int strand);

#endif
