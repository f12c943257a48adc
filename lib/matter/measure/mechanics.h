/* The sums of mechanics over all bodies and wells, and the potential that they feel. */
#ifndef BPT_MATTER_MEASURE_MECHANICS_H
#define BPT_MATTER_MEASURE_MECHANICS_H

#include "matter/types.h"

/* With p = a^2 dx/dt, and the potential energy of the peculiar potential. */
typedef struct mechanics {
    double kinetic, potential;
    double p_ring, p_tube;
    double about_axis;   /* Angular momentum, on the torus. */
    double about_centre; /* Likewise on the flat skin, from the ring's direction to the tube's. */
} mechanics;

/* The result does not depend on the threads. */
mechanics matter_mechanics(const matter *matter, place centre, const workers *workers);

/* The potential at the middle of each bin of a grid of equal-area rows. Its mean is zero. */
void matter_potential(const matter *matter, float *grid, uint32_t columns, uint32_t rows,
                      const workers *workers);

#endif
