/* How each kind of star looks, and how much more light a point has for standing for many. */
#ifndef BPT_SCENE_LOOKS_H
#define BPT_SCENE_LOOKS_H

#include "core/symbols.h"

#include <bpt/scene.h>
#include <stdbool.h>

/* Kernels read it as a quad. */
typedef struct look {
    float size; /* In scene units, before any gain. */
    float brightness;
    /* sRGB, and then how much of it lies over white or the data's colour, out of 255. */
    uint8_t hue[4];
    uint32_t shape;
} look;

/* By bpt_kind. The sizes of O and B stars follow their luminosity. */
extern const look LOOKS[BPT_KIND_COUNT];

/* By bpt_kind: how many points a star claims, beside a red dwarf. Rare and bright kinds are the
 * last to go when points are few, and the first to gain companions. */
extern const float KIND_WEIGHTS[BPT_KIND_COUNT];

/* The skin's tiny stars and the field stars lie between these, in sRGB. */
extern const float COOL_TINY_STAR[3], HOT_TINY_STAR[3];

typedef struct gains {
    double brightness, size;
} gains;

gains gains_for(double star_mult, const bpt_view *view);

/* Whether a neutron star with this hash is a pulsar whose beam is on us now. */
bool pulsar_is_lit(uint32_t hash, double pulsar_share, double seconds);

#endif
