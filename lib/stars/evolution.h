/* How long a star lives, and what it leaves. Masses are in Suns. */
#ifndef BPT_STARS_EVOLUTION_H
#define BPT_STARS_EVOLUTION_H

#include "core/symbols.h"

#include <bpt/laws.h>
#include <stdbool.h>

/* Their share of the Sun's mass (Asplund and others 2009). */
#define SOLAR_METALS 0.0134

/* The least mass that burns hydrogen. */
#define BROWN_DWARF_BELOW_SUNS 0.08
#define SUPERNOVA_FROM_SUNS 8.0
#define SUN_LIFETIME_GYR 10.0
/* After the main sequence, a star is a giant for this share of its time there. */
#define GIANT_SHARE_OF_LIFETIME 0.1

typedef struct remnant {
    bpt_kind kind;
    double suns; /* 0 if nothing is left. */
} remnant;

/* Infinite for a brown dwarf. */
double main_sequence_gyr(double suns);
/* `well_share` is the share of the star that a stellar well keeps. */
remnant remnant_of(double suns, bool metal_free, double well_share);

static inline bpt_kind giant_kind(double suns)
{
    return suns < SUPERNOVA_FROM_SUNS ? BPT_KIND_GIANT : BPT_KIND_SUPERGIANT;
}

/* On the main sequence, or a giant. Brown dwarfs and remnants do not count. */
static inline bool kind_shines(uint32_t kind)
{
    return kind <= BPT_KIND_SUPERGIANT && kind != BPT_KIND_BROWN_DWARF;
}

static inline bool kind_is_remnant(uint32_t kind)
{
    return kind >= BPT_KIND_WHITE_DWARF;
}

#endif
