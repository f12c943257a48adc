/* How each kind of star looks, and how much more light a point has for standing for many. */
#ifndef BPT_SCENE_LOOKS_H
#define BPT_SCENE_LOOKS_H

#include <bpt/scene.h>
#include <stdbool.h>

/* Kernels read it as two quads. */
typedef struct look {
    float colour[3]; /* sRGB. */
    float tint;      /* How much of that colour lies over white, or over the data's colour. */
    float brightness;
    float size; /* 0 where it follows the luminosity. */
    uint32_t shape;
    uint32_t padding;
} look;

/* By bpt_kind, and then for gas, whose size and brightness follow its amount. */
extern const look LOOKS[BPT_POINT_GAS + 1];

/* In scene units, before any gain. */
float star_size(uint32_t kind, float luminosity);

typedef struct gains {
    double brightness, size;
} gains;

gains gains_for(double star_mult, const bpt_view *view);

/* Whether a neutron star with this hash is a pulsar whose beam is on us now. */
bool pulsar_is_lit(uint32_t hash, double pulsar_share, double seconds);

#endif
