/* The atlas's shapes, prepared for drawing: as mipmaps, and as stamps of a few pixels. */
#ifndef BPT_RENDER_SPLATS_SHAPES_H
#define BPT_RENDER_SPLATS_SHAPES_H

#include "core/symbols.h"
#include "render/support.h"

#include <bpt/scene_frame.h>

enum {
    USUAL_MIP = 7,  /* Tiles of 1, 2, 4 and so on to 128 texels a side are always there. */
    FINEST_MIP = 8, /* This one is baked when it is first wanted. */

    NARROWEST_STAMP = 3, /* The shape's width, in pixels. */
    WIDEST_STAMP = 30,
    STAMP_STEPS = 2, /* Widths to a pixel. */
    STAMP_WIDTHS = (WIDEST_STAMP - NARROWEST_STAMP) * STAMP_STEPS + 1,
    STAMP_PHASES = 16,             /* Places within a pixel. */
    STAMP_SIDE = WIDEST_STAMP + 2, /* The filter and the phase add two pixels. */
    STAMP_TERMS = 2,
};

/* A round shape is close to the sum of two products f(x) f(y), and a sum of two Gaussians is just
 * that. A profile is each f under a tent filter, at one width and one place within a pixel, so a
 * stamp needs only one profile across and one down. It is zero past its width. */
typedef struct profile {
    float terms[STAMP_TERMS][STAMP_SIDE];
} profile;

typedef struct shapes {
    float *mips[FINEST_MIP + 1];
    /* A stamp weighted by these adds up to the shape's mean, wherever it falls. */
    float term_weights[BPT_SHAPE_COUNT][STAMP_TERMS];
    profile *profiles;
    buffer usual, finest;
} shapes;

/* Both do nothing the second time. */
bpt_status shapes_bake(shapes *shapes, const bpt_workers *workers);
bpt_status shapes_bake_finest(shapes *shapes, const bpt_workers *workers);

/* 2^mip texels a side. */
static inline const float *shapes_tile(const shapes *shapes, uint32_t shape, int mip)
{
    return shapes->mips[mip] + ((size_t)shape << (2 * mip));
}

/* The shape is NARROWEST_STAMP + step / STAMP_STEPS pixels wide, and begins
 * (phase + 0.5) / STAMP_PHASES after the centre of the first pixel. */
static inline uint32_t profile_index(uint32_t shape, int step, int phase)
{
    return (shape * STAMP_WIDTHS + (uint32_t)step) * STAMP_PHASES + (uint32_t)phase;
}

static inline float stamp_width(int step)
{
    return NARROWEST_STAMP + (float)step / STAMP_STEPS;
}

/* Haze and stars are Gaussians, which a stamp draws truly at any width. Detail shows in the other
 * shapes once they are wider than this. */
enum { WIDEST_DETAILED_STAMP = 8 };

static inline bool shape_is_soft(uint32_t shape)
{
    return shape == BPT_SHAPE_HAZE || shape == BPT_SHAPE_STAR;
}

#endif
