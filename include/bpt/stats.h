/* A universe in numbers: its scale, its census, its history and its mass ledger. */
#ifndef BPT_STATS_H
#define BPT_STATS_H

#include "laws.h"
#include "universe.h"

BPT_BEGIN

/** What a config fixes for the whole run. */
typedef struct bpt_scale {
    uint32_t size;       /**< Set to sizeof(bpt_scale) before the call. */
    uint32_t side;       /**< Cells along each side of the field. */
    uint32_t cloud_side; /**< Clouds along each side of the field. */
    uint32_t life_ticks;
    double ring_radius;  /**< R, in cells. */
    double tube_radius;  /**< t, in cells. */
    double eccentricity; /**< t/R on the torus, 0 on the flat skin. */
    double gravity;      /**< G, in cells squared for each unit of mass and flip squared. */
    double light_speed;  /**< Cells a flip. */
    double gyr_per_tick;
    double true_stars;    /**< Stars due at the true level; 0 where none can form. */
    double drawn_stars;   /**< Stars due in the scale model. */
    double star_mult;     /**< True stars for each drawn one. */
    double cells_per_sun; /**< Mass of gas that makes one Sun of drawn stars. */
} bpt_scale;

/** The universe at one tick. Stars are drawn stars; multiply by `star_mult` for true ones. */
typedef struct bpt_stats {
    uint32_t size; /**< Set to sizeof(bpt_stats) before the call. */
    uint32_t tick;
    uint32_t epoch; /**< A bpt_epoch. */
    uint32_t bodies;
    uint32_t lots;
    uint32_t wells;           /**< Woken wells. */
    uint32_t well_sites;      /**< Sites that still sleep; proto wells before the Physical Nova. */
    uint32_t wells_feeding;   /**< Wells above 0.01 of their Eddington rate. */
    uint32_t first_star_tick; /**< 0 until a star is born. */
    uint32_t peak_tick;       /**< The middle of the tenth of the life with the most stars born. */
    uint64_t stars_born;
    uint64_t metal_free_stars_born;
    uint64_t stars_shining;         /**< On the main sequence, or giants. */
    uint64_t kinds[BPT_KIND_COUNT]; /**< How many of each bpt_kind there are now. */
    uint64_t supernovae;
    uint64_t planetary_nebulae;
    uint64_t mergers;
    uint64_t well_mergers;
    double true_stars_born;
    double true_stars_shining;
    double suns_formed;
    double metal_free_suns_formed;
    double epoch_progress; /**< 0 to 1. */
    double age_gyr;        /**< Since the Physical Nova. */
    double scale_factor;   /**< a: `pin_head` up to the Physical Nova, 1 from the final well. */
    double vacuum_share;
    double fade; /**< 0 until the last stage of the decay, 1 when dissipated. */
    double heaviest_well;
} bpt_stats;

/** Where the mass is, counted afresh from every body, lot and well.
 *  The last six add up to `initial + added`. */
typedef struct bpt_ledger {
    uint32_t size; /**< Set to sizeof(bpt_ledger) before the call. */
    uint32_t reserved;
    double initial;
    double added; /**< By commands. */
    double gas;
    double stars;
    double remnants; /**< White dwarfs, neutron stars and stellar wells. */
    double wells;    /**< With the gas that they have set aside. */
    double radiated;
    double vacuum;
} bpt_ledger;

/** What happened in one tick of the life, and what stood at its end. */
typedef struct bpt_history_row {
    uint32_t tick;
    uint32_t bodies;
    uint32_t wells;
    uint32_t wells_feeding;
    uint64_t stars_born;
    uint64_t supernovae;
    double suns_formed;
    double metal_free_suns_formed;
    double age_gyr;
    double scale_factor;
} bpt_history_row;

typedef enum bpt_phase {
    BPT_PHASE_NOVA, /**< The data field, the ripples and the decay. */
    BPT_PHASE_SORT,
    BPT_PHASE_MERGERS,
    BPT_PHASE_MOVE, /**< Gather, kick, drift, deposit, clouds and cooling. */
    BPT_PHASE_SOLVE,
    BPT_PHASE_STARS,
    BPT_PHASE_WELLS,
    BPT_PHASE_FEEDBACK,
    BPT_PHASE_COUNT
} bpt_phase;

/** Wall-clock time spent stepping this handle. It is no part of the state. */
typedef struct bpt_timings {
    uint32_t size; /**< Set to sizeof(bpt_timings) before the call. */
    uint32_t ticks;
    double phase_seconds[BPT_PHASE_COUNT];
    double epoch_seconds[BPT_EPOCH_COUNT];
} bpt_timings;

BPT_API const char *bpt_phase_name(bpt_phase phase);

BPT_API bpt_status bpt_universe_scale(const bpt_universe *universe, bpt_scale *scale);
BPT_API bpt_status bpt_universe_stats(const bpt_universe *universe, bpt_stats *stats);
/** The run summary: the statistics as they stood at "returned", however far the decay has gone.
 *  @return BPT_ERROR_STATE before then. */
BPT_API bpt_status bpt_universe_summary(const bpt_universe *universe, bpt_stats *summary);
BPT_API bpt_status bpt_universe_ledger(const bpt_universe *universe, bpt_ledger *ledger);
BPT_API bpt_status bpt_universe_timings(const bpt_universe *universe, bpt_timings *timings);
/** One row for each tick of the life so far. Reads as the calls of contents.h do. */
BPT_API size_t bpt_universe_history(const bpt_universe *universe, bpt_history_row *rows,
                                    size_t capacity);

BPT_END

#endif
