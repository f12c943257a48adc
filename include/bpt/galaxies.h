/* Galaxies: their table, their histories and their mergers. They read as the calls of contents.h
 * do.
 *
 * A galaxy is a woken well and its members: the bodies to which it is the nearest woken well,
 * within BPT_GALAXY_REACH. It has its well's id for as long as it lasts. What it holds is counted
 * at the end of each flip, so reading galaxies costs nothing for each body. */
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

BPT_END

#endif
