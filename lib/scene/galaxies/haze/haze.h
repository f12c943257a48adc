/* The light of a galaxy's unresolved stars, as a lattice of soft points across the picture.
 *
 * Each point stands for one ray: its colour is the light along the ray, through the dust, and it
 * lies where most of that light comes from. So the cost follows the pixels, and a galaxy has
 * thickness from any side and from within. */
#ifndef BPT_SCENE_GALAXIES_HAZE_HAZE_H
#define BPT_SCENE_GALAXIES_HAZE_HAZE_H

#include "scene/galaxies/model/structure.h"
#include "scene/galaxies/shown.h"
#include "scene/points/sink.h"

/* The side of a BPT_SHAPE_HAZE point over the spacing at which they sum evenly, and its tile's
 * mean. */
#define HAZE_OVERLAP 3.75F
#define HAZE_MEAN 0.1376F
/* No lattice is finer, in pixels. */
#define FINEST_SPACING 1.5

/* Sets a galaxy's area, for the finest lattice. */
void haze_measure(shown_galaxy *galaxy);
/* Sets each measured galaxy's spacing, so that their points are within the budget, and returns
 * about how many they are. */
double haze_space(shown_galaxy *galaxies, uint32_t count, double budget);
/* Draws no more than `budget` points. */
void haze_draw(shown_galaxy *galaxies, uint32_t count, const workers *workers, uint32_t budget,
               point_sink *sink);

#endif
