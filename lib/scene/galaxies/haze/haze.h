/* The light of a galaxy's unresolved stars, as a lattice of soft points across the picture.
 *
 * Each point stands for one ray: its colour is the light along the ray, through the dust, and it
 * lies where most of that light comes from. So the cost follows the pixels, and a galaxy has
 * thickness from any side and from within. */
#ifndef BPT_SCENE_GALAXIES_HAZE_HAZE_H
#define BPT_SCENE_GALAXIES_HAZE_HAZE_H

#include "scene/galaxies/shown.h"
#include "scene/points/sink.h"

/* Sets a galaxy's area, for the finest lattice. */
void haze_measure(shown_galaxy *galaxy);
/* Sets each measured galaxy's spacing, so that their points are about within the budget. */
void haze_space(shown_galaxy *galaxies, uint32_t count, double budget);
/* Counts the points, once each galaxy has its detail. */
uint32_t haze_count(shown_galaxy *galaxies, uint32_t count, const workers *workers);
/* Draws those that were counted, but no more than `budget`. Each galaxy must have its limit. */
void haze_draw(shown_galaxy *galaxies, uint32_t count, const workers *workers, uint32_t budget,
               point_sink *sink);

#endif
