/* What a view's camera sees: culling, and how many pixels a length covers.
 * Positions here are the scene's own, not yet relative to a frame's origin. */
#ifndef BPT_SCENE_FRUSTUM_H
#define BPT_SCENE_FRUSTUM_H

#include "scene/placement.h"

/* Points fade out from this many times the near clip. */
#define NEAR_FADE 4.0F

/* A view without a camera sees everything, from the origin's distance whatever its place. */
typedef struct frustum {
    bool present;
    vec3 eye;                  /* The frame's origin too; zero without a camera. */
    vec3 right, up, forward;   /* Orthonormal. */
    double focus;              /* The depth of what is looked at. */
    double focal_pixels;       /* Pixels that a unit of length covers at a depth of 1. */
    double tan_x, tan_y;       /* Half the picture's width and height at a depth of 1. */
    double secant_x, secant_y; /* Of the same angles. */
    double near_clip, far_clip;
} frustum;

/* Checks the view's camera. `radius` is that of a sphere round the origin that holds the scene. */
bpt_status frustum_of(const bpt_view *view, double radius, frustum *frustum);

/* What goes into a frame's buffers. */
static inline vec3 frustum_relative(const frustum *frustum, vec3 at)
{
    return vec3_step(at, frustum->eye, -1);
}

static inline double frustum_depth(const frustum *frustum, vec3 at)
{
    if (!frustum->present) return frustum->focus;
    return vec3_dot(frustum_relative(frustum, at), frustum->forward);
}

/* Pixels that a unit of length covers at a depth, which is held beyond the near plane. */
static inline double frustum_pixels_per_unit(const frustum *frustum, double depth)
{
    return frustum->focal_pixels / (depth > frustum->near_clip ? depth : frustum->near_clip);
}

/* False only if none of the sphere is in the picture. */
static inline bool frustum_sees(const frustum *frustum, vec3 centre, double radius)
{
    if (!frustum->present) return true;
    const vec3 from_eye = frustum_relative(frustum, centre);
    const double depth = vec3_dot(from_eye, frustum->forward);
    const double aside = __builtin_fabs(vec3_dot(from_eye, frustum->right));
    const double above = __builtin_fabs(vec3_dot(from_eye, frustum->up));
    return depth + radius >= frustum->near_clip &&
           aside - depth * frustum->tan_x <= radius * frustum->secant_x &&
           above - depth * frustum->tan_y <= radius * frustum->secant_y;
}

#endif
