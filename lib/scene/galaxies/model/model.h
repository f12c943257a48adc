/* A galaxy at one moment: where it is, how it is turned, and what it is made of.
 *
 * All of it is continuous in time. Stars are shown one bin of the history and one survey after they
 * formed, by when that bin is final, so no star is ever unmade. A galaxy that has merged is still
 * drawn while it falls in, and hands its stars to its heir little by little. */
#ifndef BPT_SCENE_GALAXIES_MODEL_MODEL_H
#define BPT_SCENE_GALAXIES_MODEL_MODEL_H

#include "scene/galaxies/model/clocks.h"
#include "scene/galaxies/model/types.h"

/* The little that is needed of a galaxy from afar. It is worked out from the traits alone. */
typedef struct galaxy_outline {
    vec3 centre;
    float drift[3]; /* In a flip. */
    uint32_t member;
    float unit;  /* As in galaxy_pose. */
    float light; /* Mean colour times area, in scene units. */
    float youth;
    nucleus nucleus;
    float lineage[3]; /* Its tint, if the view colours by lineage. */
    bool infalling;
} galaxy_outline;

/* False if it shows no light. */
bool outline_of(const galaxy_catalog *catalog, const moment *moment, uint32_t member,
                galaxy_outline *outline);

void model_of(const galaxy_catalog *catalog, const moment *moment, uint32_t member,
              galaxy_model *model);

/* None of its light lies further from its centre, in its own units. */
double model_reach(const galaxy_model *model);

/* Mean colour times area, in cells, of a galaxy of so many drawn Suns and no other distinction. */
double light_of_suns(const capture *capture, double suns);
/* The mass of a large galaxy, in drawn Suns. */
double typical_galaxy_suns(const capture *capture);

/* Among the stars the whole sky is as bright as a disk is from outside. This gain on all the
 * layer's light falls on the way in, so that it is night there. */
double galaxy_exposure(const moment *moment);

#endif
