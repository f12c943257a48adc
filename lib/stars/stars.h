/* Stars, born in lots from the cold gas of clouds, and followed to their ends.
 *
 * A tick of the life runs: stars_reserve, matter_advance, stars_form, stars_age,
 * feeding_advance, feedback_apply. */
#ifndef BPT_STARS_STARS_H
#define BPT_STARS_STARS_H

#include "matter/matter.h"

#include <bpt/laws.h>

/* The end of a body's lots. */
#define NO_LOT UINT32_MAX

/* Each tunable's comment gives its starting value. */
typedef struct stars_settings {
    uint64_t seed;
    uint32_t bodies;     /* At the Physical Nova. */
    uint32_t clouds;     /* In the whole field. */
    uint32_t final_tick; /* The final well's: nothing ages after it. */
    double cloud_area;   /* Cells. */
    double gravity;
    double gyr_per_tick;
    double drawn_stars;   /* 0 where none can form: clouds then only wake and feed their wells. */
    double cells_per_sun; /* Above 0 even then. */

    double sound_speed;        /* 0.008378 sk^(-2/3) cells a flip at a = 1: a gate of 160 sk. */
    double depletion_gyr;      /* 2. */
    double well_share;         /* 0.002 of the gas that a cloud turns into stars. */
    double stellar_well_share; /* 1/3 of the star's mass. */
    double metal_yield;        /* 0.14 of a supernova's mass. */
    double background_share;   /* 0.01 of that yield. */
    double metal_free_below;   /* 4.237e-6: 10^-3.5 of the Sun's 0.0134. */
} stars_settings;

/* Stars of one mass, born in one body within one Tempo. A lot keeps its index for good. */
typedef struct lot {
    double cells;     /* The mass of them all, now. */
    float birth_suns; /* Of each. */
    float metals;     /* Their share at birth, with the background. */
    uint32_t count;   /* 0 once nothing is left of the lot: readers skip it. */
    uint32_t member;  /* Its body. */
    uint32_t born_tick;
    uint8_t kind; /* A bpt_kind. */
    uint8_t metal_free;
    int16_t mass_bin;
} lot;

/* Running totals. The differences from one tick to the next make a row of the history. */
typedef struct stars_totals {
    uint64_t born, metal_free_born;
    uint64_t supernovae, planetary_nebulae;
    double suns_formed, metal_free_suns_formed;
    double background_metals; /* The share of all gas: add it to a body's own. */
    uint32_t first_star_tick; /* 0 until then. */
    uint32_t lots;            /* In use, the empty ones among them. */
} stars_totals;

/* What there is now. */
typedef struct stars_census {
    uint64_t kinds[BPT_KIND_COUNT];
    uint32_t lots; /* Those that are not empty. */
} stars_census;

/* The stars of one lot, exploding in the body in `slot`. */
typedef struct supernova {
    uint32_t slot, count;
} supernova;

typedef struct star_light {
    float kelvin, suns;
} star_light;

typedef struct stars {
    stars_settings settings;
    stars_totals totals;
    lot *lots;
    double *pending_suns; /* By cloud: gas set aside and not yet drawn. It may be negative. */

    /* Derived. */
    stars_census census;
    uint32_t *first_lot; /* By member. */
    uint32_t *next_lot;  /* By lot. A body's lots run from the newest to the oldest. */
    uint64_t *changes;   /* A heap of the lots that will change within the life. */
    uint32_t change_count;
    double draws_owed; /* The most lots that the pending gas alone could make. */
    double gate;       /* A cloud forms stars once its mass times its cold gas squared is above. */
    struct light_table *light;

    /* Results of this tick; not state. */
    double field_gas;
    supernova *supernovae;
    uint32_t supernova_count;

    struct cloud_draw *draws; /* Scratch. */
    uint32_t lot_capacity, change_capacity, member_capacity;
    void *block, *lot_block, *change_block, *member_block;
} stars;

uint64_t stars_bytes(const stars_settings *settings);
/* stars_destroy is safe after a failure, and on a zeroed struct. */
bpt_status stars_create(stars *stars, const stars_settings *settings, const workers *workers);
void stars_destroy(stars *stars, const workers *workers);

/* Makes room for `body_members` (as in matter_reserve), and for all that one tick can do when
 * the ledger holds `total_mass`. Call it before each tick of the life and beside each
 * matter_reserve. It changes no state, and is a few comparisons when there is room. */
bpt_status stars_reserve(stars *stars, uint32_t body_members, double total_mass,
                         const workers *workers);
/* For when the bodies are replaced: no lots, pending gas or metals. The counts of births and
 * deaths so far stand. */
void stars_restart(stars *stars);

/* See core/state.h. A view needs only `settings` before its walk. The matter view must have
 * passed its own check. */
void stars_walk(stars *stars, state_walk *walk);
bpt_status stars_check(const stars *view, const matter *matter_view, const workers *workers);
bpt_status stars_fit(stars *stars, const struct stars *view, const matter *matter_view,
                     const workers *workers);
void stars_restored(stars *stars);

/* Carries lots through this tick's mergers. Then each cloud past the gate wakes its wells, draws
 * its stars, and fills its central well's store. Needed if either stars or wells are on. */
void stars_form(stars *stars, matter *matter, const expansion_step *step, const workers *workers,
                events *events);
/* Turns stars into giants and giants into remnants, and returns their gas and metals. */
void stars_age(stars *stars, matter *matter, uint32_t tick, events *events);

/* Empties the lots of bodies that the decay has swallowed, and spoils the list. Their mass is
 * their records' `locked`. */
void stars_drop_bodies(stars *stars, uint32_t *members, uint32_t count);

/* Runs the next statement for each of a body's lots, none of them empty, newest first. */
#define FOR_EACH_LOT(index, stars, member)                                                         \
    for (uint32_t index = (stars)->first_lot[member]; (index) != NO_LOT;                           \
         (index) = (stars)->next_lot[index])

/* On the main sequence, or a giant. Brown dwarfs and remnants do not count. */
static inline bool kind_shines(uint32_t kind)
{
    return kind <= BPT_KIND_SUPERGIANT && kind != BPT_KIND_BROWN_DWARF;
}

static inline bool kind_is_remnant(uint32_t kind)
{
    return kind >= BPT_KIND_WHITE_DWARF;
}

/* The temperature and luminosity of each star of a lot. A table look-up. */
star_light stars_light(const stars *stars, const lot *lot);
/* A lot that is not empty, as a host reads it. */
bpt_lot stars_describe(const stars *stars, const matter *matter, const lot *lot);
/* Drawn Suns a Gyr, for a cloud of this mass and cold gas; 0 below the gate. */
double stars_formation_rate(const stars *stars, double mass, double cold_gas);

#endif
