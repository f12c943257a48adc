/* The stars' settings and storage. */
#ifndef BPT_STARS_POPULATION_TYPES_H
#define BPT_STARS_POPULATION_TYPES_H

#include "matter/matter.h"
#include "stars/light.h"

#define NO_LOT UINT32_MAX
/* The tick of a change that does not come within the life. */
#define NEVER UINT32_MAX

/* The schedule keeps the earliest change of each block of this many lots. */
enum { LOTS_PER_BLOCK = 64 };

typedef struct stars_settings {
    uint64_t seed;
    uint32_t bodies;       /* At the Physical Nova. */
    uint32_t cloud_side;   /* Clouds along each side of the field, and so bands. */
    uint32_t final_tick;   /* The final well's: nothing ages after it. */
    uint32_t mixing_ticks; /* A cloud's new metals are mixed into its bodies this often. */
    uint32_t survey_ticks; /* A lot is new until the next multiple of this, when galaxies see it. */
    double cloud_area;     /* Cells. */
    double gravity;
    double gyr_per_tick;
    double drawn_stars;   /* 0 where none can form: clouds then only wake their wells. */
    double cells_per_sun; /* Above 0 even then. */

    double sound_speed;     /* Cells a flip, at a = 1. */
    double infall_heating;  /* The sound speed squared goes as 1 / a + this times a. */
    double set_aside_share; /* The most of its cold gas that a cloud does in a tick. */
    double collapse_ease; /* 1 by default; more where more stars will form. It only sizes memory. */
    double stellar_well_share; /* Of the star's mass. */
    double yield;              /* Metals made over gas set aside. */
    double background_share;   /* Of that yield. */
    double metal_free_below;   /* A share of the gas. */
    double shielding_metals;   /* Likewise. */
} stars_settings;

/* Stars of one mass, born together in one body. */
typedef struct lot {
    double cells;     /* The mass of them all, now. */
    float birth_suns; /* Of each. */
    float metals;     /* Their share at birth, with the background. */
    uint32_t count;   /* 0 if the lot is empty: readers skip it. */
    uint32_t body;    /* Its member. */
    uint32_t born_tick;
    uint8_t kind; /* A bpt_kind. */
    uint8_t metal_free;
} lot;

/* Every lot, in the order of birth, with a column for each field. A lot keeps its index. */
typedef struct lot_columns {
    double *cells;
    float *birth_suns, *metals;
    uint32_t *count, *body, *born_tick;
    uint8_t *kind, *metal_free;
    slide *slide; /* Its body's, in the totals' `merger_tick`; 0 if that did not merge. */
} lot_columns;

/* Running totals. The differences from one tick to the next make a row of the history. */
typedef struct stars_totals {
    uint64_t born, metal_free_born;
    uint64_t supernovae, planetary_nebulae;
    double suns_formed, metal_free_suns_formed;
    double background_metals; /* The share of all gas: add it to a body's own. */
    uint32_t first_star_tick; /* 0 until then. */
    uint32_t lots;            /* In use, the empty ones among them. */
    uint32_t first_lot_id;    /* A lot's id is this and its index. */
    uint32_t merger_tick;     /* The last in which lots followed their bodies' mergers. */
} stars_totals;

/* What there is now. */
typedef struct stars_census {
    uint64_t kinds[BPT_KIND_COUNT];
    uint32_t lots; /* Those that are not empty. */
} stars_census;

typedef struct body_stars {
    uint32_t shining;
    union {
        uint32_t newest_lot; /* An index from before `first_new_lot` is none. */
        uint32_t heir;       /* Once it has been absorbed, the member that took its lots. */
    };
} body_stars;

/* The stars of one lot, exploding in the body in `slot`. */
typedef struct supernova {
    uint32_t slot, count;
} supernova;

/* What one cloud is due in one tick. */
typedef struct cloud_draw {
    uint32_t cloud, stars;
    uint32_t sample; /* The member whose metals stand for the cloud's. */
    bool metal_free;
} cloud_draw;

/* What one task finds, on cache lines of its own. There is a task for each band. */
typedef struct band_tally {
    _Alignas(CACHE_LINE_BYTES) uint32_t draws;
    uint32_t first_lot, lots;
    uint32_t waiting; /* Lots that are too heavy for their clouds. */
    bool wakes_wells;
    double gas, cold_gas, metal_cells;
    double suns_formed[2]; /* By whether they are metal-free. */
    uint64_t born[2];
    stars_census census;
    slot_range changes; /* Where it has listed the lots that change. */
} band_tally;

typedef struct stars {
    stars_settings settings;
    stars_totals totals;
    lot_columns lots;
    double *pending_suns;  /* By cloud: gas set aside and not yet drawn. It may be negative. */
    float *pending_metals; /* By cloud: the share of its gas that is not yet mixed in. */

    /* Derived. */
    stars_census census;
    body_stars *in_body;    /* By member. */
    uint32_t first_new_lot; /* Lots are new from here on. */
    uint32_t *elder_lot;    /* By lot, from there on: the body's newest lot before it. */
    uint32_t *change_tick;  /* By lot: when it leaves its present kind. */
    uint32_t *block_change; /* By block of lots: no later than the earliest of those. */
    light_table *light;

    /* Results of this tick; not state. */
    double gate; /* A cloud forms stars while its mass times its cold gas squared is above. */
    double field_gas;
    supernova *supernovae; /* There is room for one for each lot. */
    uint32_t supernova_count;

    /* Scratch. */
    cloud_draw *draws; /* A band's begin at its first cloud's number. */
    band_tally *tallies;
    uint8_t *merger_roles; /* By member. */
    uint32_t *changing;    /* There is room for each lot. */

    uint32_t lot_capacity, member_capacity;
    void *block, *lot_block, *member_block;
} stars;

static inline uint32_t stars_clouds(const stars_settings *settings)
{
    return settings->cloud_side * settings->cloud_side;
}

#endif
