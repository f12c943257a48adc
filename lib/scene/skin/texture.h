/* The skin's texture: starlight, gas glow and the data, and the tiny stars scattered over them. */
#ifndef BPT_SCENE_SKIN_TEXTURE_H
#define BPT_SCENE_SKIN_TEXTURE_H

#include "core/math/kernel.h"
#include "scene/capture/capture.h"
#include "scene/math/rgb.h"

enum { MIN_SKIN_SIDE = 256, MAX_SKIN_SIDE = 512 };

/* What is summed for each texel. Light is red, green and blue. */
enum { GLOW_LIGHT, GLOW_STARS = 3, GLOW_GAS, GLOW_CHANNELS };

/* MAX_LANES texels in a line across the direction of a blur, so that a vector blurs them all. */
typedef struct glow_cell {
    float channel[GLOW_CHANNELS][MAX_LANES];
} glow_cell;

/* What a band of clouds adds to the skin. */
typedef struct glow_band {
    uint32_t strips; /* A bit for each strip that one of its bodies lies in. */
    float stars, light;
} glow_band;

/* Memory that painting works in. */
typedef struct canvas {
    uint32_t side;
    /* A strip of `side` cells for each MAX_LANES rows, and one cell more, so that strips do not
     * share cache sets. */
    glow_cell *glow;
    glow_cell *lines; /* Two lines of `side` cells for each worker. */
    uint32_t *texels;
    uint32_t *places; /* By slot: its texel's first channel, in floats from the start of `glow`. */
    glow_band *bands;
} canvas;

/* Colours are sRGB. */
typedef struct palette {
    /* Of the blur, in texels: by strip, and by row. */
    uint8_t ring_radii[MAX_SKIN_SIDE / MAX_LANES], tube_radii[MAX_SKIN_SIDE];
    /* Turn blurred sums into true stars and into gas, for each cell of the field. */
    float stars_per_sum, gas_per_sum;
    float knot_stars;        /* So many have half of the glow that voids lack. */
    float min_stars;         /* A void's floor. */
    float min_light;         /* Likewise, as a blurred sum. */
    float backdrop;          /* How much of the glows shows through the first light. */
    float starlight;         /* Multiplies the stars' glow. */
    float data_shade;        /* Multiplies the data's colour. */
    float opened;            /* How far the mask has opened from the throat, 0 to 1. */
    float first_light[3][3]; /* In its coolest, middling and hottest patches. */
    uint32_t mottling_key;
    float wave_strain;
    uint32_t wave_phase;
} palette;

typedef struct paint_job {
    const capture *capture;
    canvas canvas;
    palette palette;
} paint_job;

typedef struct bake_job {
    canvas canvas;
    bpt_window window;
    uint32_t width, height;
    uint32_t key;
    uint8_t *rgba;
} bake_job;

static inline glow_cell *canvas_strip(const canvas *canvas, uint32_t strip)
{
    return &canvas->glow[(size_t)strip * (canvas->side + 1)];
}

static inline glow_cell *canvas_lines(const canvas *canvas, uint32_t worker)
{
    return &canvas->lines[(size_t)worker * 2 * canvas->side];
}

/* Fills in a band and its bodies' places. It needs no palette. */
DECLARE_KERNEL(void, survey_glow, (void *paint_job, uint32_t band, uint32_t worker));
/* Adds up the gas and the stars in a strip of rows, and blurs them round the ring. */
DECLARE_KERNEL(void, blur_rows, (void *paint_job, uint32_t strip, uint32_t worker));
/* Blurs a strip of columns round the tube, and colours its texels. */
DECLARE_KERNEL(void, paint_columns, (void *paint_job, uint32_t strip, uint32_t worker));
DECLARE_KERNEL(void, bake_row, (void *bake_job, uint32_t row, uint32_t worker));

void canvas_lay_out(canvas *canvas, capture_sizes room, uint32_t threads, arena *arena);
/* It changes when the texture has changed enough to see. */
uint32_t skin_revision(const capture *capture);
/* In sRGB, at a heat from 0 to 1. */
linear_rgb first_light_glow(double heat);
/* Paints canvas.texels. */
void texture_paint(const capture *capture, canvas canvas, const workers *workers);

#endif
