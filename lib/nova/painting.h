/* What the Pulsecore is painted with: a host's image, or the seeded pattern. */
#ifndef BPT_NOVA_PAINTING_H
#define BPT_NOVA_PAINTING_H

#include "nova/field.h"

/* 8-bit sRGB with straight alpha, top row first. */
typedef struct image {
    const uint8_t *rgba;
    uint32_t width, height;
} image;

/* Each of these covers the whole field, and puts the cell rule back to its start. */

/* Several saturated hues in large, soft regions that close round the torus. */
void painting_from_seed(field *field, uint64_t seed, const workers *workers);
/* Stretches an image over the field, on a plain ground that shows where it is clear. Returns false
 * if it is clear all over. */
bool painting_from_image(field *field, image image, const workers *workers);

/* Makes the field opaque over that ground, and does nothing else. Returns false likewise. */
bool painting_lay_on_ground(field *field);

#endif
