/* The expansion of a universe of matter and vacuum, and the linear growth of its ripples. */
#ifndef BPT_NOVA_EXPANSION_H
#define BPT_NOVA_EXPANSION_H

#include "core/expansion_step.h"
#include "core/symbols.h"

#include <stdbool.h>

/* A life is read as this long. */
#define LIFE_GYR 11.0

/* a = (sinh x / sinh x_end)^(2/3), where the phase x is linear in time. */
typedef struct expansion {
    bool expanding; /* Otherwise a is 1, and steps are plain leapfrog. */
    double pin_head;
    double life_flips;
    double gravity;      /* G. */
    double first_phase;  /* x at the Physical Nova. */
    double final_growth; /* What D is divided by. */
} expansion;

typedef struct expansion_moment {
    double scale;        /* a. */
    double vacuum_share; /* Of the energy. */
    double growth;       /* D, over D at the end of the life. */
    double momentum;     /* a^2 dD/dt likewise, with t in flips. */
} expansion_moment;

/* Its gravity is the one that the expansion implies; a caller may then change it. */
expansion expansion_of(double pin_head, double life_flips, bool expanding);

/* `share` of the life runs from 0 to 1. Without expansion, D stays as it was at birth. */
expansion_moment expansion_at(const expansion *expansion, double share);

/* The step of the life that reaches `tick`, counted from the Null Nova. */
expansion_step expansion_over(const expansion *expansion, uint32_t tick);

#endif
