/* How much the camera sees of points in the layer above the skin, a vector at a time.
 *
 * Besides what is outside the picture, it leaves out what is far beyond the focus and what is on
 * the far side of the torus, so that the budget goes to what is looked at. Both fade. */
#ifndef BPT_SCENE_POINTS_VISIBILITY_VECTOR_H
#define BPT_SCENE_POINTS_VISIBILITY_VECTOR_H

#include "scene/points/points_vector.h"

/* Depths over the focus at which points begin to fade, and are gone. */
#define FOG_BEGINS 2.0F
#define FOG_ENDS 4.0F
/* The same for those on skin that faces away, where the skin is clear enough to show them. */
#define BACK_FOG_BEGINS 1.1F
#define BACK_FOG_ENDS 1.5F
/* Cosines between the skin's normal and the way to the eye. The layer is above the skin, so it
 * shows a little way past the horizon. */
#define BACK_BEGINS (-0.25F)
#define BACK_ENDS (-0.4F)
/* So is what is seen through the tube under the eye, by how deep into it the line of sight goes,
 * over the tube's radius. */
#define THROUGH_BEGINS 0.05F
#define THROUGH_ENDS 0.2F

typedef struct frustum_floats {
    bool camera;
    float right[3], up[3], forward[3];
    float tan_x, tan_y, secant_x, secant_y;
    float focus, near_clip;
    float ball[3], ball_radius; /* The part of the tube that is nearest the eye, relative to it. */
    float hiding;               /* How much there is of a torus to hide its far side. */
    float see_through;          /* 0 until that begins to clear; from 1 on the far side shows. */
} frustum_floats;

INLINE frustum_floats frustum_floats_of(const moment *moment)
{
    const frustum *frustum = &moment->frustum;
    frustum_floats view = {.camera = frustum->present,
                           .tan_x = (float)frustum->tan_x,
                           .tan_y = (float)frustum->tan_y,
                           .secant_x = (float)frustum->secant_x,
                           .secant_y = (float)frustum->secant_y,
                           .focus = (float)frustum->focus,
                           .near_clip = (float)frustum->near_clip,
                           .hiding = moment->placement.flat ? 0 : (float)moment_solidity(moment),
                           .see_through = (float)moment->see_through};
    vec3_store(frustum_relative(frustum, placement_tube_centre(&moment->placement, frustum->eye)),
               &view.ball[0], &view.ball[1], &view.ball[2]);
    view.ball_radius =
        (float)(moment->placement.flat ? 1
                                       : moment->placement.tube_radius * moment->placement.scale);
    vec3_store(frustum->right, &view.right[0], &view.right[1], &view.right[2]);
    vec3_store(frustum->up, &view.up[0], &view.up[1], &view.up[2]);
    vec3_store(frustum->forward, &view.forward[0], &view.forward[1], &view.forward[2]);
    return view;
}

INLINE floats along(triples at, const float axis[3])
{
    return at.x * axis[0] + at.y * axis[1] + at.z * axis[2];
}

/* 0 at `from`, 1 at `to`, and level beyond both. */
INLINE floats ramps(floats x, float from, float to)
{
    return within((x - from) * (1 / (to - from)), 0, 1);
}

/* How far outside the picture's four sides a position is; negative within. */
INLINE floats beyond_edges(const frustum_floats *view, triples at, floats depth)
{
    return max_floats(
        (abs_floats(along(at, view->right)) - depth * view->tan_x) * (1 / view->secant_x),
        (abs_floats(along(at, view->up)) - depth * view->tan_y) * (1 / view->secant_y));
}

INLINE floats distances(triples at)
{
    return sqrt_floats(max_floats(dots(at, at), splat(FLT_MIN)));
}

/* How deep the line from the eye goes into the ball, over its radius; negative if it misses. */
INLINE floats penetrations(const frustum_floats *view, triples at)
{
    const floats share =
        within(along(at, view->ball) / max_floats(dots(at, at), splat(FLT_EPSILON)), 0, 1);
    const triples miss = {at.x * share - view->ball[0], at.y * share - view->ball[1],
                          at.z * share - view->ball[2]};
    return 1.0F - distances(miss) * (1 / view->ball_radius);
}

/* Multiplies the light of squares of a size, at positions relative to the eye. */
INLINE floats visibility(const frustum_floats *view, triples at, triples normal, floats depth,
                         floats size)
{
    const floats beyond_focus = depth * (1 / view->focus);
    const floats back = max_floats(ramps(-dots(at, normal) / distances(at), BACK_BEGINS, BACK_ENDS),
                                   ramps(penetrations(view, at), THROUGH_BEGINS, THROUGH_ENDS));
    const floats through = ramps(beyond_focus, BACK_FOG_ENDS, BACK_FOG_BEGINS) *
                           (float)clamp(view->see_through - 1, 0, 1);
    const floats light = ramps(beyond_focus, FOG_ENDS, FOG_BEGINS) *
                         ramps(depth, view->near_clip, NEAR_FADE * view->near_clip) *
                         (1.0F - view->hiding * back * (1.0F - through));
    return mask_floats(beyond_edges(view, at, depth) < 0.5F * size, light);
}

#endif
