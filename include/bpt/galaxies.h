/* Galaxies: their table, their histories and their mergers. They read as the calls of contents.h
 * do.
 *
 * A galaxy is a woken well and its members: the bodies to which it is the nearest woken well,
 * within BPT_GALAXY_REACH. It has its well's id for as long as it lasts. What it holds is counted
 * at every eighth tick, or every fourth in a life of under 128 flips or an odd number, so reading
 * galaxies costs nothing for each body. */
#ifndef BPT_GALAXIES_H
#define BPT_GALAXIES_H

#include "contents.h"

BPT_BEGIN

/** The furthest that a member is from its galaxy's well, in cells. */
#define BPT_GALAXY_REACH 4
/** The equal spans into which a galaxy's history divides the life. */
#define BPT_GALAXY_HISTORY_ROWS 64

/** A galaxy's shape, which follows from its history. */
typedef enum bpt_morphology {
    BPT_MORPHOLOGY_SPIRAL,     /**< A disk that forms stars. */
    BPT_MORPHOLOGY_BARRED,     /**< A spiral that has been quiet long enough to grow a bar. */
    BPT_MORPHOLOGY_IRREGULAR,  /**< A dwarf, or a disk that a merger has just disturbed. */
    BPT_MORPHOLOGY_LENTICULAR, /**< A disk that has all but stopped forming stars. */
    BPT_MORPHOLOGY_ELLIPTICAL, /**< Mostly bulge, which mergers make. */
    BPT_MORPHOLOGY_COUNT
} bpt_morphology;

/** One galaxy going into another. Together these make the merger tree. */
typedef struct bpt_galaxy_merger {
    uint32_t tick;    /**< [ticks] When it happened. */
    uint32_t id;      /**< The galaxy that ended. */
    uint32_t into;    /**< The galaxy that took it in. */
    float mass_ratio; /**< The stars that the lighter had formed over the heavier's: 0 to 1. */
} bpt_galaxy_merger;

/** The stars of a galaxy that were born in one span of the life. */
typedef struct bpt_galaxy_history_row {
    double from_gyr, to_gyr; /**< [Gyr] The universe's age as the span begins, and as it ends. */
    double suns_formed;      /**< [drawn Suns] Those that the galaxy formed itself. */
    double suns_accreted;    /**< [drawn Suns] Those that mergers have brought it since. */
    double metals;           /**< The share of metals in those that it formed itself. */
} bpt_galaxy_history_row;

/** A lower-case name, such as "spiral"; NULL when out of range. */
BPT_API const char *bpt_morphology_name(bpt_morphology morphology);

/** The galaxy with an id or, once that has merged, the one that holds its stars now.
 *  @return BPT_ERROR_NOT_FOUND if no galaxy has had the id, or its well is gone. */
BPT_API bpt_status bpt_universe_galaxy_sized(const bpt_universe *universe, uint32_t id,
                                             bpt_galaxy *galaxy, size_t galaxy_size);
#define bpt_universe_galaxy(...) bpt_universe_galaxy_sized(__VA_ARGS__, sizeof(bpt_galaxy))

/** Every merger of two galaxies so far, oldest first. */
BPT_API size_t bpt_universe_galaxy_mergers_sized(const bpt_universe *universe,
                                                 bpt_galaxy_merger *mergers, size_t capacity,
                                                 size_t merger_size);
#define bpt_universe_galaxy_mergers(...)                                                           \
    bpt_universe_galaxy_mergers_sized(__VA_ARGS__, sizeof(bpt_galaxy_merger))

/** When the stars of a galaxy were born: a row for each span of the life that has begun, oldest
 *  first. A galaxy that has merged has the history that it had then.
 *  @param count Receives how many rows there are; at most `capacity` are written. */
BPT_API bpt_status bpt_universe_galaxy_history_sized(const bpt_universe *universe, uint32_t id,
                                                     bpt_galaxy_history_row *rows, size_t capacity,
                                                     size_t *count, size_t row_size);
#define bpt_universe_galaxy_history(...)                                                           \
    bpt_universe_galaxy_history_sized(__VA_ARGS__, sizeof(bpt_galaxy_history_row))

BPT_END

#endif
