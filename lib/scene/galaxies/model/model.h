/* A galaxy at one moment: where it is, how it is turned, and what it is made of.
 *
 * All of it is continuous in time. Stars are shown one bin of the history and one survey after they
 * formed, by when that bin is final, so no star is ever unmade. A galaxy that has merged is still
 * drawn while it falls in, and hands its stars to its heir little by little. */
#ifndef BPT_SCENE_GALAXIES_MODEL_MODEL_H
#define BPT_SCENE_GALAXIES_MODEL_MODEL_H

#include "scene/galaxies/model/catalog.h"
#include "scene/galaxies/model/shape.h"
#include "scene/rgb.h"

typedef struct galaxy_pose {
    vec3 centre;
    vec3 axes[3]; /* Orthonormal, but of either hand. */
    double unit;  /* Its unit of length, in scene units. */
} galaxy_pose;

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

/* The births shown at a moment, in bins of the history. */
double births_shown(const moment *moment);
/* How far a galaxy has fallen into its heir, 0 to 1. */
double infall_progress(const galaxy *record, const moment *moment);
/* Where a merged galaxy is from its heir at that progress, in cells. */
offset infall_offset(const galaxy *record, double progress);
/* The same for the time after a merger in which its tails spread and fade. */
double tail_progress(const galaxy *record, const moment *moment);

static inline vec3 pose_to_scene(const galaxy_pose *pose, vec3 own)
{
    vec3 at = vec3_scaled(pose->axes[0], own.x * pose->unit);
    at = vec3_step(at, pose->axes[1], own.y * pose->unit);
    at = vec3_step(at, pose->axes[2], own.z * pose->unit);
    return vec3_step(pose->centre, at, 1);
}

static inline vec3 pose_own_direction(const galaxy_pose *pose, vec3 direction)
{
    return (vec3){vec3_dot(direction, pose->axes[0]), vec3_dot(direction, pose->axes[1]),
                  vec3_dot(direction, pose->axes[2])};
}

#endif
