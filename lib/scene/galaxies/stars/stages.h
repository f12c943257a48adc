/* The stars that galaxies resolve into, sorted into classes of birth mass and stages of life.
 *
 * A class's stars are numbered in order of birth, so those in one stage at one time have
 * consecutive ranks. That needs one lifetime for the class: those that can die have a single mass
 * each, and the lighter ones a narrow range. */
#ifndef BPT_SCENE_GALAXIES_STARS_STAGES_H
#define BPT_SCENE_GALAXIES_STARS_STAGES_H

#include "scene/capture/capture.h"
#include "stars/light.h"

enum { MOST_CLASSES = 64, MOST_STAGES = 384, MOST_LIFE_KNOTS = 8 };

/* Of a galaxy's own old stars, the share that lies in its core. */
#define CORE_SHARE 0.16

/* A moment in a life: as it is shown, and by the laws. They differ where a stage is too brief to
 * be seen, and is drawn out. */
typedef struct life_knot {
    double shown_gyr, law_gyr;
} life_knot;

typedef struct star_class {
    double lightest, heaviest; /* Birth masses, in Suns. */
    double per_sun;            /* How many are born of one drawn Sun. */
    bool young;                /* Short-lived: a galaxy's own lie on its arms. */
    float clustering;          /* How strongly they gather in clusters, 0 to 1. */
    bool nebula;               /* Not stars: glowing gas if young, and globular clusters if not. */
    star_look first_look;      /* Of one that can die, on the main sequence. */
    uint32_t knots;            /* 0 if it outlasts the universe; the last is its death. */
    life_knot life[MOST_LIFE_KNOTS];
} star_class;

typedef struct stage_end {
    float log_light; /* Of what is drawn, in a unit that all stages share. */

    float colour[3]; /* Linear, with a mean of 1. */
    float radius;    /* A nebula's in the galaxy's units; a star's in scene units. */
} stage_end;

/* Each look runs from one end to the other: with age or, where `varied`, from star to star. */
typedef struct star_stage {
    uint32_t class;
    bool addressed; /* Its points are stars, and not what surrounds them or is made of them. */
    uint32_t shape; /* A bpt_shape. */
    bool varied;
    double from, to;          /* Ages, in bins of a history. */
    double fade_in, fade_out; /* Likewise. */
    stage_end ends[2];
    float peak, mean; /* Of its light. */
} star_stage;

typedef struct stage_table {
    bpt_scale scale; /* What it was made for. */
    double stars_per_sun;
    double gyr_per_bin;
    uint32_t class_count, stage_count;
    star_class classes[MOST_CLASSES];
    star_stage stages[MOST_STAGES]; /* The brightest first. */
} stage_table;

/* Does nothing if the table already suits the capture. */
void stages_tabulate(stage_table *table, const capture *capture);

/* `variety`, from 0 to 1, is where a star lies in its class. */
double class_birth_suns(const star_class *class, double variety);
/* A star that is shown at an age. `well_share` is as in star_at_age(). */
star_look class_look(const star_class *class, double variety, double shown_gyr, double well_share);

double star_solar_radii(star_look look);
/* Of its sphere, in scene units at full size. */
double star_drawn_radius(star_look look);

#endif
