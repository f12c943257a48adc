/* Estimating how many of a galaxy's stars the camera sees at each distance. */
#ifndef BPT_SCENE_GALAXIES_STARS_CENSUS_H
#define BPT_SCENE_GALAXIES_STARS_CENSUS_H

#include "core/math/kernel.h"
#include "scene/galaxies/shown.h"

/* Fills in its shells. They change smoothly with the camera. */
DECLARE_KERNEL(void, take_census, (shown_galaxy * galaxy));

#endif
