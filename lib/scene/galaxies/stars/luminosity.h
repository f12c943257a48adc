/* How a galaxy's light is divided: among its components, and among stars of each brightness.
 * Whatever is not drawn as stars is drawn as haze, so the sum does not depend on the division. */
#ifndef BPT_SCENE_GALAXIES_STARS_LUMINOSITY_H
#define BPT_SCENE_GALAXIES_STARS_LUMINOSITY_H

#include "scene/galaxies/stars/runs.h"

/* A level is a doubling of a star's light. Level 0 is 2^-LEVEL_OF_ONE. */
enum { LIGHT_LEVELS = 56, LEVEL_OF_ONE = 24 };
/* A star fades in over this many levels above the limit. */
enum { FADE_LEVELS = 2 };

/* What one drawn Sun, born in each bin, shines with at a moment. All galaxies share it. */
typedef struct light_by_birth {
    linear_rgb young[GALAXY_AGE_BINS], old[GALAXY_AGE_BINS], nebulae[GALAXY_AGE_BINS];
} light_by_birth;

/* Light is in the stages' unit. */
typedef struct luminosity {
    double gain;       /* Turns it into mean colour times area, in the galaxy's units. */
    double young_gain; /* On the young classes, to give them the model's share of the light. */
    linear_rgb total[COMPONENTS];
    /* The brightest `stages` of the table may resolve. If any do, these hold, for a limit at each
     * level, the light of the stars that are drawn and how many they are. */
    uint32_t stages;
    float resolved[LIGHT_LEVELS][3][COMPONENTS];
    float count[LIGHT_LEVELS][COMPONENTS];
} luminosity;

void light_by_birth_at(const stage_table *table, double now, light_by_birth *light);

/* Sets the totals and the gain, and resolves nothing. */
void luminosity_sum(const stage_table *table, const light_by_birth *by_birth,
                    const galaxy_model *model, luminosity *luminosity);
/* Tabulates the stages that hold a star brighter than `least_light`. */
void luminosity_resolve(const stage_table *table, const galaxy_model *model, double least_light,
                        luminosity *luminosity);

static inline double luminosity_stage_gain(const luminosity *luminosity, const stage_table *table,
                                           const star_stage *stage)
{
    return table->classes[stage->class].young ? luminosity->young_gain : 1;
}

/* The light that is left with the limit at a whole level. */
static inline linear_rgb luminosity_unresolved_at(const luminosity *luminosity, component component,
                                                  int level)
{
    const linear_rgb total = luminosity->total[component];
    if (!luminosity->stages) return total;
    const float(*resolved)[COMPONENTS] = luminosity->resolved[level];
    return (linear_rgb){max_f64(0, total.red - resolved[0][component]),
                        max_f64(0, total.green - resolved[1][component]),
                        max_f64(0, total.blue - resolved[2][component])};
}

/* Each takes the limit as a level, which may lie between two or beyond all. */
linear_rgb luminosity_unresolved(const luminosity *luminosity, component component, double level);
/* The stars that are drawn, of a share of each component. Some stage must resolve. */
double luminosity_count(const luminosity *luminosity, const float shares[COMPONENTS], double level);

static inline double rgb_mean(linear_rgb colour)
{
    return (colour.red + colour.green + colour.blue) / 3;
}

#endif
