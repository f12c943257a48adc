/* A lattice of any number of points that is periodic both ways: point i lies in row i and column
 * i * stride, of as many rows and columns as there are points. */
#ifndef BPT_MATTER_INITIAL_LATTICE_H
#define BPT_MATTER_INITIAL_LATTICE_H

#include "core/symbols.h"

#include <stdint.h>

typedef struct lattice {
    uint32_t points, stride;
    double angle_per_column;
} lattice;

lattice lattice_of(uint32_t points);

static inline uint32_t lattice_column(lattice lattice, uint32_t point)
{
    return (uint32_t)((uint64_t)point * lattice.stride % lattice.points);
}

static inline uint32_t lattice_next_column(lattice lattice, uint32_t column)
{
    column += lattice.stride;
    return column < lattice.points ? column : column - lattice.points;
}

static inline uint32_t lattice_angle(lattice lattice, uint32_t column)
{
    return (uint32_t)(int64_t)(column * lattice.angle_per_column);
}

#endif
