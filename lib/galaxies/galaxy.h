/* One galaxy: its history, its shape, and its place in the merger tree. */
#ifndef BPT_GALAXIES_GALAXY_H
#define BPT_GALAXIES_GALAXY_H

#include "core/math/skin.h"

#include <bpt/galaxies.h>
#include <stdbool.h>

/* The end of a list of galaxies, and the galaxy of a body that is in none. */
#define NO_GALAXY UINT32_MAX

/* The history's bins are equal shares of the life, by time of birth. */
enum { GALAXY_AGE_BINS = BPT_GALAXY_HISTORY_ROWS };

/* Galaxies are surveyed at every tick that is a multiple of this: once a Tempo in a life that is as
 * long as the default, and once a flip in a shorter one, whose bodies move further in a tick. */
static inline uint32_t galaxy_survey_ticks(uint32_t life_ticks)
{
    const uint32_t tempo = 2 * BPT_TICKS_PER_FLIP;
    return life_ticks >= GALAXY_AGE_BINS * tempo && life_ticks % tempo == 0 ? tempo
                                                                            : BPT_TICKS_PER_FLIP;
}

/* A merger is major from this ratio of the lighter galaxy's stars to the heavier's. */
#define MAJOR_MERGER_RATIO 0.3F

/* How many surveys' feeding a galaxy remembers. */
enum { NUCLEUS_SURVEYS = 3 };

/* What changes gradually. The rate, gas and disorder are running means over about half a Gyr. */
typedef struct galaxy_traits {
    float formed_suns; /* The sum of its history, own and accreted, in drawn Suns. */
    float disk_suns;   /* The part that it formed itself since `bulge_tick`. The rest is bulge. */
    float rate;        /* Drawn Suns a Gyr. */
    float radius;      /* Cells: it holds half the shining stars. */
    float gas;         /* Cells. */
    float metals;      /* The share of the stars' mass at birth, as a mean over the history. */
    float bar;         /* 0 to 1: it grows in a heavy, quiet disk, and mergers break it. */
    float disorder;    /* 0 to 1: high in dwarfs and after mergers. */
    float rgb[3];      /* The lineage colour, in sRGB. */
} galaxy_traits;

/* Its members, as counted at the last survey. */
typedef struct galaxy_census {
    place at; /* Where its well stood, which outlasts the well. */
    uint32_t bodies;
    uint32_t shining; /* Drawn stars. */
    float star_cells; /* Stars and remnants. */
    float gas_cells;
} galaxy_census;

/* How a galaxy ended. The rest of its record stays as it stood then. */
typedef struct galaxy_end {
    uint32_t into;                  /* NO_GALAXY unless it merged: its well may also be removed. */
    uint32_t tick;                  /* 0 while it lasts. */
    uint32_t order;                 /* How many galaxies had merged before it. */
    uint32_t earlier;               /* The one that `into` took in before it, or NO_GALAXY. */
    uint32_t host_bulge_tick;       /* The `bulge_tick` of `into` until then. */
    float ratio;                    /* The lighter one's `formed_suns` over the heavier's. */
    float offset_ring, offset_tube; /* From the well of `into` to its own, in cells. */
    float v_ring, v_tube;           /* Its velocity less that well's, in cells a flip. */
} galaxy_end;

/* Galaxies are indexed by their wells' members. Place and velocity are the well's. */
typedef struct galaxy {
    uint32_t founded_tick; /* 0 while the well sleeps, when nothing else here means anything. */
    uint32_t bulge_tick;   /* Of its last major merger, or 0. */
    uint32_t last_merged;  /* The last galaxy that it took in, or NO_GALAXY. */
    uint32_t morphology;   /* A bpt_morphology. */
    float spin;            /* 1 from ring toward tube, or -1. Fixed once it has stars. */
    float owed_cells;      /* Gas that is due to the well and not yet handed over. */
    galaxy_census census;
    galaxy_end end;
    galaxy_traits traits;  /* As of the last survey. */
    galaxy_traits earlier; /* As of the one before, for gliding from one to the other. */
    /* Its well's feeding over the Eddington rate at each survey, the latest first. */
    float eddington[NUCLEUS_SURVEYS];

    /* Drawn Suns. A bin of `own` grows while the clock is in it, and is then final. */
    float own[GALAXY_AGE_BINS];
    float accreted[GALAXY_AGE_BINS];
    float birth_metals[GALAXY_AGE_BINS];   /* The mean share in each bin of `own`. */
    float birth_disorder[GALAXY_AGE_BINS]; /* Its disorder as the clock left each bin. */
} galaxy;

static inline bool galaxy_has_merged(const galaxy *galaxy)
{
    return galaxy->founded_tick != 0 && galaxy->end.into != NO_GALAXY;
}

/* True for exactly the woken wells that there are. */
static inline bool galaxy_lasts(const galaxy *galaxy)
{
    return galaxy->founded_tick != 0 && galaxy->end.tick == 0;
}

static inline float galaxy_bulge_share(const galaxy_traits *traits)
{
    return traits->formed_suns > traits->disk_suns ? 1 - traits->disk_suns / traits->formed_suns
                                                   : 0;
}

/* The bin of the stars born in the life's tick `lived`, counted from 1. */
static inline uint32_t galaxy_age_bin(uint32_t lived, uint32_t life_ticks)
{
    return (lived - 1) * GALAXY_AGE_BINS / life_ticks;
}

/* Enters stars in its own history. */
void galaxy_add_stars(galaxy *galaxy, uint32_t bin, float suns, float metals, uint32_t colour);
/* Takes in another galaxy's history, at `tick`. Returns the ratio of the merger. */
float galaxy_absorb(galaxy *galaxy, const struct galaxy *other, uint32_t tick);

/* What a galaxy's traits are drawn toward. */
typedef struct galaxy_conditions {
    float rate;        /* Drawn Suns a Gyr. */
    float inner_share; /* Of the shining stars, within its radius. */
    float stirring;    /* 0 to 1: how much recent mergers have disturbed it. */
    float cells_per_sun;
} galaxy_conditions;

/* Moves its traits on by `gyr`, and names its shape. Its census must be up to date. */
void galaxy_evolve(galaxy *galaxy, galaxy_conditions now, float gyr);

#endif
