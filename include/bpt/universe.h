/* A universe: making it, giving it data, and stepping it. */
#ifndef BPT_UNIVERSE_H
#define BPT_UNIVERSE_H

#include "config.h"

BPT_BEGIN

/** One thread at a time may use a universe, but for the calls that background.h lists. Different
 *  universes share nothing. */
typedef struct bpt_universe bpt_universe;

/** All simulated time is a count of ticks. Two flips make a Tempo. */
#define BPT_TICKS_PER_FLIP 4

/** The stages of a run, in order. The model fixes this set. */
typedef enum bpt_epoch {
    BPT_EPOCH_FILLING,
    BPT_EPOCH_ROAMING,
    BPT_EPOCH_EXPANDING,
    BPT_EPOCH_RETURNING,
    BPT_EPOCH_RETURNED, /**< The one tick between returning and decaying. */
    BPT_EPOCH_DECAYING,
    BPT_EPOCH_DISSIPATED,
    BPT_EPOCH_COUNT
} bpt_epoch;

/** The ticks at which something begins or ends. The model fixes this set. */
typedef enum bpt_milestone {
    BPT_MILESTONE_DATA_NOVA,
    BPT_MILESTONE_PHYSICAL_NOVA,
    BPT_MILESTONE_SPACETIME,
    BPT_MILESTONE_FINAL_WELL,
    BPT_MILESTONE_RETURNED,
    BPT_MILESTONE_DISSIPATED,
    BPT_MILESTONE_COUNT
} bpt_milestone;

/** Lower-case names, such as "expanding" and "physical_nova"; NULL when out of range. */
BPT_API const char *bpt_epoch_name(bpt_epoch epoch);
/** Likewise. */
BPT_API const char *bpt_milestone_name(bpt_milestone milestone);
/** A failure lists the milestones. */
BPT_API bpt_status bpt_milestone_find(const char *name, bpt_milestone *milestone);

/** Makes a universe at its Null Nova, tick 0. The config is copied. */
BPT_API bpt_status bpt_universe_create(const bpt_config *config, const bpt_host *host,
                                       bpt_universe **universe);
/** Accepts NULL. */
BPT_API void bpt_universe_destroy(bpt_universe *universe);

/** The universe's own config, valid until it is destroyed or restored. */
BPT_API const bpt_config *bpt_universe_config(const bpt_universe *universe);
/** Fills `next` with the next universe's config: this one's, with a seed derived from it. */
BPT_API void bpt_universe_next_config(const bpt_universe *universe, bpt_config *next);

/** The longest side of a painting, in pixels. */
#define BPT_MAX_PAINTING_SIDE 16384

/** Paints the Pulsecore, while filling. Pixels are 8-bit sRGB with straight alpha, top row first.
 *  The image is stretched over the field: x round the ring, y along the equal-area rows.
 *  Where it is clear a plain ground shows, silver under a dark painting and slate under a bright
 *  one; if it is clear all over, the seeded pattern is used. painting.h reads files. */
BPT_API bpt_status bpt_universe_paint(bpt_universe *universe, const uint8_t *rgba, uint32_t width,
                                      uint32_t height);

/** Replaces the data field and its cell rule, before the Physical Nova. Matter condenses in
 *  proportion to `amount` and keeps the colour.
 *  @param rgb    3 bytes of sRGB for each cell, row by row; NULL keeps the painting's colours.
 *  @param amount One finite value for each cell, none negative and not all zero; NULL is even.
 *  @param cells  The field's side squared. */
BPT_API bpt_status bpt_universe_set_field(bpt_universe *universe, const uint8_t *rgb,
                                          const float *amount, size_t cells);

/** Advances by `ticks` quarter flips, stopping early at dissipation.
 *  The result does not depend on how a run is divided into calls.
 *  @return BPT_ERROR_MEMORY leaves the universe at its last whole tick. BPT_ERROR_STATE says
 *          that it had dissipated before the call. */
BPT_API bpt_status bpt_universe_step(bpt_universe *universe, uint32_t ticks);
/** Steps up to a milestone; does nothing if that is past. */
BPT_API bpt_status bpt_universe_run(bpt_universe *universe, bpt_milestone until);

/** Quarter flips since the Null Nova. */
BPT_API uint32_t bpt_universe_tick(const bpt_universe *universe);
/** The stage that the run is in. */
BPT_API bpt_epoch bpt_universe_epoch(const bpt_universe *universe);
/** The tick at which a milestone falls. */
BPT_API uint32_t bpt_universe_milestone_tick(const bpt_universe *universe, bpt_milestone milestone);

BPT_END

#endif
