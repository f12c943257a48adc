/* A universe in numbers: its scale, its census, its history and its mass ledger. */
#ifndef BPT_STATS_H
#define BPT_STATS_H

#include "laws.h"
#include "universe.h"

BPT_BEGIN

/** What a config fixes for the whole run. */
typedef struct bpt_scale {
    uint32_t size;        /**< Set to sizeof(bpt_scale) before the call. */
    uint32_t side;        /**< [cells] Along each side of the field. */
    uint32_t cloud_side;  /**< Clouds along each side of the field. */
    uint32_t life_ticks;  /**< [ticks] From the Physical Nova to the final well. */
    double ring_radius;   /**< [cells] R, from the axis to the middle of the tube. */
    double tube_radius;   /**< [cells] t, the tube's radius. */
    double eccentricity;  /**< t/R on the torus, 0 on the flat skin. */
    double gravity;       /**< [cells^2/(cell masses flip^2)] G, in two dimensions. */
    double light_speed;   /**< [cells/flip] The limit on every speed. */
    double gyr_per_tick;  /**< [Gyr] The age that one tick of the life adds. */
    double true_stars;    /**< [true stars] Due at the true level; 0 where none can form. */
    double drawn_stars;   /**< [drawn stars] Due in the scale model. */
    double star_mult;     /**< True stars for each drawn one. */
    double cells_per_sun; /**< [cell masses] The gas that makes one drawn Sun. */
} bpt_scale;

/** The universe at one tick. Stars are drawn stars; multiply by `star_mult` for true ones. */
typedef struct bpt_stats {
    uint32_t size;            /**< Set to sizeof(bpt_stats) before the call. */
    uint32_t tick;            /**< [ticks] Since the Null Nova. */
    uint32_t epoch;           /**< A bpt_epoch. */
    uint32_t bodies;          /**< How many bodies there are. */
    uint32_t lots;            /**< How many lots of stars there are. */
    uint32_t wells;           /**< Woken wells. */
    uint32_t well_sites;      /**< Sites that still sleep; proto wells before the Physical Nova. */
    uint32_t wells_feeding;   /**< Wells above 0.01 of their Eddington rate. */
    uint32_t first_star_tick; /**< [ticks] 0 until a star is born. */
    uint32_t peak_tick;  /**< [ticks] The middle of the tenth of the life with most stars born. */
    uint64_t stars_born; /**< [drawn stars] Born so far. */
    uint64_t metal_free_stars_born; /**< [drawn stars] Of those, from gas without metals. */
    uint64_t stars_shining;         /**< [drawn stars] On the main sequence, or giants. */
    uint64_t kinds[BPT_KIND_COUNT]; /**< [drawn stars] How many there are now, by bpt_kind. */
    uint64_t supernovae;            /**< [drawn stars] Exploded so far. */
    uint64_t planetary_nebulae;     /**< [drawn stars] Shed as nebulae so far. */
    uint64_t mergers;               /**< Of bodies, so far. */
    uint64_t well_mergers;          /**< Of wells, so far. */
    double true_stars_born;         /**< [true stars] Born so far. */
    double true_stars_shining;      /**< [true stars] On the main sequence, or giants. */
    double suns_formed;             /**< [drawn Suns] The mass of all stars born. */
    double metal_free_suns_formed;  /**< [drawn Suns] Of that, from gas without metals. */
    double epoch_progress;          /**< How much of the epoch has passed, 0 to 1. */
    double age_gyr;                 /**< [Gyr] Since the Physical Nova. */
    double scale_factor;  /**< a: `pin_head` up to the Physical Nova, 1 from the final well. */
    double vacuum_share;  /**< The vacuum's share of the density. */
    double fade;          /**< 0 until the last stage of the decay, 1 when dissipated. */
    double heaviest_well; /**< [cell masses] The mass of the heaviest woken well. */
} bpt_stats;

/** Where the mass is, counted afresh from every body, lot and well.
 *  The last six add up to `initial + added`. */
typedef struct bpt_ledger {
    uint32_t size; /**< Set to sizeof(bpt_ledger) before the call. */
    uint32_t reserved;
    double initial;  /**< [cell masses] At the Physical Nova, or when last replaced. */
    double added;    /**< [cell masses] By commands and edits, less what edits removed. */
    double gas;      /**< [cell masses] In the bodies' gas. */
    double stars;    /**< [cell masses] In living stars and brown dwarfs. */
    double remnants; /**< [cell masses] White dwarfs, neutron stars and stellar wells. */
    double wells;    /**< [cell masses] In wells, with the gas that they have set aside. */
    double radiated; /**< [cell masses] Lost as light. */
    double vacuum;   /**< [cell masses] Returned to the vacuum in the decay. */
} bpt_ledger;

/** What happened in one tick of the life, and what stood at its end. */
typedef struct bpt_history_row {
    uint32_t tick;                 /**< [ticks] Since the Null Nova. */
    uint32_t bodies;               /**< How many bodies there were. */
    uint32_t wells;                /**< Woken wells. */
    uint32_t wells_feeding;        /**< Wells above 0.01 of their Eddington rate. */
    uint64_t stars_born;           /**< [drawn stars] Born in this tick. */
    uint64_t supernovae;           /**< [drawn stars] Exploded in this tick. */
    double suns_formed;            /**< [drawn Suns] The mass of the stars born. */
    double metal_free_suns_formed; /**< [drawn Suns] Of that, from gas without metals. */
    double age_gyr;                /**< [Gyr] Since the Physical Nova. */
    double scale_factor;           /**< a, which reaches 1 at the final well. */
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
    BPT_PHASE_GALAXIES, /**< Their surveys and mergers, and the steering of their wells. */
    BPT_PHASE_COUNT
} bpt_phase;

/** Room for the phases of any release. */
#define BPT_MAX_PHASES 16

/** Wall-clock time spent stepping this handle. It is no part of the state. */
typedef struct bpt_timings {
    uint32_t size;                         /**< Set to sizeof(bpt_timings) before the call. */
    uint32_t ticks;                        /**< [ticks] How many were timed. */
    double phase_seconds[BPT_MAX_PHASES];  /**< [s] The time spent, by bpt_phase. */
    double epoch_seconds[BPT_EPOCH_COUNT]; /**< [s] The same time, by bpt_epoch. */
} bpt_timings;

/** A lower-case name, such as "solve"; NULL when out of range. */
BPT_API const char *bpt_phase_name(bpt_phase phase);

/** What its config fixes. */
BPT_API bpt_status bpt_universe_scale(const bpt_universe *universe, bpt_scale *scale);
/** The census at the present tick. */
BPT_API bpt_status bpt_universe_stats(const bpt_universe *universe, bpt_stats *stats);
/** The run summary: the statistics as they stood at "returned", however far the decay has gone.
 *  @return BPT_ERROR_STATE before then. */
BPT_API bpt_status bpt_universe_summary(const bpt_universe *universe, bpt_stats *summary);
/** Counts where the mass is. */
BPT_API bpt_status bpt_universe_ledger(const bpt_universe *universe, bpt_ledger *ledger);
/** The time spent stepping so far. */
BPT_API bpt_status bpt_universe_timings(const bpt_universe *universe, bpt_timings *timings);
/** One row for each tick of the life so far. Reads as the calls of contents.h do. */
BPT_API size_t bpt_universe_history_sized(const bpt_universe *universe, bpt_history_row *rows,
                                          size_t capacity, size_t row_size);
#define bpt_universe_history(...) bpt_universe_history_sized(__VA_ARGS__, sizeof(bpt_history_row))

BPT_END

#endif
