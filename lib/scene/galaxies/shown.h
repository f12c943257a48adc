/* A galaxy that is near enough to be drawn in detail, with all that a frame works out for it. */
#ifndef BPT_SCENE_GALAXIES_SHOWN_H
#define BPT_SCENE_GALAXIES_SHOWN_H

#include "scene/galaxies/sight/sight.h"
#include "scene/galaxies/stars/luminosity.h"

enum { CENSUS_SHELLS = 12 };

/* Where its stars are that the camera sees, in shells round the eye. */
typedef struct star_census_shell {
    float log2_square; /* Of its distance. */
    float share[COMPONENTS];
} star_census_shell;

typedef struct shown_galaxy {
    uint32_t outline; /* Its index in the catalog's list. */
    galaxy_model model;
    sight sight;
    luminosity luminosity;
    double detail; /* The share of its light that is drawn so; its outline has the rest. */

    double area;                      /* Pixels that its haze covers. */
    double spacing;                   /* Pixels between the haze's points. */
    uint32_t haze_start, haze_points; /* Among the frame's points. */

    star_census_shell shells[CENSUS_SHELLS];
    int shell_count;
    /* A star is drawn if its level is above this plus log2 of the square of its distance. */
    double limit;
} shown_galaxy;

/* A star's light over the square of its distance, times this, is its light summed over pixels. */
static inline double shown_flux_gain(const shown_galaxy *galaxy)
{
    return galaxy->luminosity.gain * galaxy->sight.focal_pixels * galaxy->sight.focal_pixels;
}

#endif
