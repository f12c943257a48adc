/* The instant that a view picks out of a capture: how far each nova has come, and the size. */
#ifndef BPT_SCENE_MOMENT_H
#define BPT_SCENE_MOMENT_H

#include "scene/capture/capture.h"
#include "scene/frustum.h"
#include "scene/math/easing.h"

/* The skin takes this long to open over space. */
enum { OPENING_TICKS = 10 * BPT_TICKS_PER_FLIP };

#define ERUPTION_SECONDS 1.5
#define BANG_SECONDS 3.2
/* The outermost harmonic ring's radius, over the universe's. */
#define HARMONIC_REACH 1.1
/* What is left of the veil of space at the end. */
#define LAST_VEIL_SHARE 0.8
/* The Pulsecore is shown this large while it fills. */
#define FILLING_CORE_RADIUS 0.9

/* A place of the lattice is drawn phase + twist * sin(tube) turns round the ring from its own. */
typedef struct lattice_turn {
    double phase, twist;
} lattice_turn;

typedef struct moment {
    const capture *capture;
    bpt_view view; /* Its `nova_seconds` is not negative. */
    bpt_epoch epoch;
    double tick;         /* With the glide. */
    double glide_flips;  /* How long matter has moved since the tick: 0 while it is held. */
    double filled;       /* The Pulsecore, 0 to 1. */
    double roamed;       /* The way from the Data Nova to the Physical Nova, 0 to 1. */
    double opened;       /* The skin over space, 0 to 1, eased. */
    double bang;         /* 0 until the Physical Nova, then up to 1. */
    double life;         /* The share of it that has passed. */
    double scale_factor; /* a. */
    double returning;    /* How strongly the last bits pass home: it rises to 1 and falls again. */
    double swallowed;    /* The matter, in the decay: 0 to 1. */
    double drained;      /* The wells, likewise. */
    double fade;
    double core_radius;
    double mass_per_point;

    lattice_turn lattice;
    placement placement;
    double cell;   /* The side of one, in scene units. */
    double radius; /* Of the sphere that a camera should frame. */

    frustum frustum;
    /* 1 where the picture holds all of the default universe, and doubled with each halving of the
     * cells in view. It does not depend on the pixels. */
    double closeness;
    double skin_light; /* What the camera leaves of it, 1 to 0. */
    double skin_opacity;
    double see_through; /* 0 to 1 just before the skin begins to clear, and 1 to 2 as it does. */
    /* What multiplies the size of a look; nearer than some depth, that depth times the second. */
    double look_unit, look_unit_at_depth_1;
    double galaxy_share;    /* Of its members' light that a galaxy has taken over, 0 to 1. */
    uint32_t galaxy_budget; /* The galaxy layer's part of the view's point budget. */
} moment;

/* Checks a view, which may be NULL. */
bpt_status moment_of(const capture *capture, const bpt_view *view, moment *moment);

/* How far the skin has opened over space at a tick, 0 to 1. */
double skin_opened(double tick);

/* The first light: 1 at the Physical Nova, and 0 before it and once it is dark. */
double first_light_heat(const capture *capture, double tick);
/* How much shows through it of the gas and the skin, 0 to 1. */
double first_light_clearing(double heat);
double true_core_radius(const capture *capture);

/* How far the camera has come from one closeness to another, evenly in the logarithm. */
double moment_approach(const moment *moment, double from, double to);
/* How much of a skin there is over space. The bang shows through it, and the decay takes it. */
double moment_solidity(const moment *moment);
/* True only if all of a sphere lies behind an opaque skin. */
bool moment_skin_hides(const moment *moment, vec3 centre, double radius);

/* Where something has glided to. */
place moment_place(const moment *moment, motion motion);

/* Drawn seconds since the Data Nova or, later, the Physical Nova, in a paced run. */
double paced_nova_seconds(timeline timeline, double tick);

#endif
