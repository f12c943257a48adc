/* The camera as one galaxy sees it: in that galaxy's frame and units. */
#ifndef BPT_SCENE_GALAXIES_SIGHT_SIGHT_H
#define BPT_SCENE_GALAXIES_SIGHT_SIGHT_H

#include "scene/galaxies/model/model.h"

typedef struct sight {
    /* The eye is the sum of the two, so that a star's float less it is exact when they are near. */
    float eye[3], eye_rest[3];
    float right[3], up[3], forward[3];
    float to_scene[3][3]; /* Each of the galaxy's axes, in scene units. */
    float unit;
    float tan_x, tan_y, focal_pixels, near_clip; /* As in the frustum. */
    float distance;                              /* Of the eye from the centre. */
    float edge_on;   /* 1 where the eye is outside the disks and in their plane. */
    float immersion; /* 1 where the eye is within the disks, and 0 well outside them. */
    /* Dust in the plane could hide only half of the stars. From well above or below it is lifted
     * this far toward the eye, so that its lanes are as dark as they look in photographs. */
    float dust_lift;
} sight;

sight sight_of(const frustum *frustum, const galaxy_model *model);

/* How far the galaxy's centre lies beyond the sides of the picture; negative within them. */
double sight_beyond_view(const sight *sight);

#endif
