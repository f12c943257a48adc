/* What a frame works out of one galaxy. model.h says how. */
#ifndef BPT_SCENE_GALAXIES_MODEL_TYPES_H
#define BPT_SCENE_GALAXIES_MODEL_TYPES_H

#include "scene/galaxies/model/pose.h"
#include "scene/galaxies/model/shape.h"
#include "scene/math/rgb.h"

typedef struct galaxy_model {
    uint32_t member, id;
    place place;
    placement_axes skin; /* At that place. */
    galaxy_pose pose;
    galaxy_shape shape;
    galaxy_traits traits;
    linear_rgb tint; /* Its mean is 1. */

    double now; /* The births shown so far, in bins of the history. */
    births own, accreted;
    /* By bin: how far its own stars have gone from the disk to the spheroid, 0 to 1. */
    float scattered[GALAXY_AGE_BINS];
    float disorder[GALAXY_AGE_BINS]; /* By bin: 0 if its young stars lie on arms, 1 in patches. */
    float puffed;                    /* Its old stars have all gone at least this far. */
    double suns;                     /* Drawn Suns, of all that is shown. */
    double presence;                 /* 0 to 1: it fades in when founded, and out as it falls in. */
    double light;       /* Mean colour times area, in its own units, with the presence. */
    double youth;       /* 0 when it forms no stars, and toward 1 in a burst. */
    double activity;    /* 0 to 1: how far it has the blue arms and the dust of a living disk. */
    double jets;        /* 0 to 1: how far they have grown. */
    double eddington;   /* Its well's feeding, as it is shown. */
    double young_share; /* Of its light, that the young stars should give. */
    double bulge_share;
} galaxy_model;

#endif
