/* From a galaxy's history to the stars that it shows at a moment. */
#ifndef BPT_SCENE_GALAXIES_MODEL_HISTORY_H
#define BPT_SCENE_GALAXIES_MODEL_HISTORY_H

#include "scene/galaxies/model/types.h"

/* A half where it forms stars at the rate that would have made them all in a life. */
double youth_of(const galaxy_traits *traits, const capture *capture);
/* Fills in the model's births, and the shares that follow from them. It needs the traits. */
void gather_stars(const galaxy_catalog *catalog, const moment *moment, const galaxy *record,
                  galaxy_model *model);

#endif
