/* How a galaxy's light is laid out, in its own frame: z is its axis, it turns from x toward y, and
 * the unit of length is about its disk's scale length. */
#ifndef BPT_SCENE_GALAXIES_MODEL_SHAPE_H
#define BPT_SCENE_GALAXIES_MODEL_SHAPE_H

#include <stdint.h>

/* The parts that its light is the sum of. */
typedef enum component {
    COMPONENT_YOUNG,    /* A thin disk of heavy stars, on the arms. */
    COMPONENT_OLD,      /* A thicker and smoother disk of the lighter ones. */
    COMPONENT_CORE,     /* A small bulge that every disk has, which a bar draws out. */
    COMPONENT_SPHEROID, /* What mergers have made. */
    COMPONENTS
} component;

/* No light of the disks lies further from the axis, nor of a spheroid from the centre, in units of
 * its own semi-axes. */
#define DISK_REACH 6.2F
#define SPHEROID_REACH 4.4F
/* Nor further from the plane, in heights of the old disk. */
#define DISK_DEPTH 3.6F
/* The share of places in the young disk that hold a star, on average. */
#define YOUNG_FILLING 0.21F
/* The mean of its square, which nebulae follow. */
#define NEBULA_FILLING 0.103F

/* What each of a galaxy's random numbers decides. */
enum {
    DRAW_KEY,
    DRAW_ARMS,
    DRAW_PITCH,
    DRAW_ROUGHNESS,
    DRAW_BRANCHING,
    DRAW_FLATTENING,
    DRAW_NODE,
    DRAW_TILT,
    DRAW_PHASE
};

typedef struct galaxy_shape {
    /* These come from the seed, and never change. */
    uint32_t key;
    float arms;      /* How many. */
    float winding;   /* Turns that an arm trails by, for each e-fold of the radius. */
    float roughness; /* How far the arms wander, in their own spacing. */
    float branching; /* The strength of a second, more open set of arms. */

    float bar;      /* 0 to 1. */
    float hole;     /* The radius within which the young disk has no stars. */
    float swell;    /* How far the old stars follow the arms, 0 to 1. */
    float disorder; /* 0 for arms, 1 for patches. */
    float dust;     /* Scales the optical depth. */
    /* 0 to 1. Seen edge on, a ray crosses more arms than it has samples, so they are evened out. */
    float edge_on;
    float height[2]; /* Of the young and the old disk: each falls as sech^2(z / height). */
    float core[3], spheroid[3]; /* Semi-axes. */
} galaxy_shape;

#endif
