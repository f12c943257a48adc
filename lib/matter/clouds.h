/* The clouds: an equal-area grid over the skin, numbered row by row. A row of them is a band. */
#ifndef BPT_MATTER_CLOUDS_H
#define BPT_MATTER_CLOUDS_H

#include "matter/types.h"

/* Clouds along each side of the grid, which is also the number of bands. */
static inline uint32_t clouds_side(const matter *matter)
{
    return matter->settings.cloud_side;
}

static inline uint32_t clouds_count(const matter *matter)
{
    return clouds_side(matter) * clouds_side(matter);
}

static inline uint32_t cloud_at(const matter *matter, place at)
{
    return grid_cloud_of(&matter->grid, at);
}

/* Valid from matter_advance to the end of that tick. */
static inline const cloud *cloud_sums(const matter *matter, uint32_t index)
{
    ASSERT(index < clouds_count(matter));
    return &matter->clouds[index];
}

#endif
