/* How much the camera sees of points in the layer above the skin, a vector at a time.
 *
 * Besides what is outside the picture, it leaves out what is far beyond the focus and what is on
 * the far side of the torus, so that the budget goes to what is looked at. Both fade. */
#ifndef BPT_SCENE_POINTS_SIGHT_VECTOR_H
#define BPT_SCENE_POINTS_SIGHT_VECTOR_H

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
/* Points fade from this many times the near clip. */
#define NEAR_FADE 4.0F

typedef struct sight {
    bool camera;
    float right[3], up[3], forward[3];
    float tan_x, tan_y, secant_x, secant_y;
    float focus, near_clip;
    float ball[3], ball_radius; /* The part of the tube that is nearest the eye, relative to it. */
    float hiding;               /* How much there is of a torus to hide its far side. */
    float see_through;          /* 0 until that begins to clear; from 1 on the far side shows. */
} sight;

INLINE sight sight_of(const moment *moment)
{
    const frustum *frustum = &moment->frustum;
    sight sight = {.camera = frustum->present,
                   .tan_x = (float)frustum->tan_x,
                   .tan_y = (float)frustum->tan_y,
                   .secant_x = (float)frustum->secant_x,
                   .secant_y = (float)frustum->secant_y,
                   .focus = (float)frustum->focus,
                   .near_clip = (float)frustum->near_clip,
                   .hiding = moment->placement.flat ? 0 : (float)moment_solidity(moment),
                   .see_through = (float)moment->see_through};
    vec3_store(frustum_relative(frustum, placement_tube_centre(&moment->placement, frustum->eye)),
               &sight.ball[0], &sight.ball[1], &sight.ball[2]);
    sight.ball_radius =
        (float)(moment->placement.flat ? 1
                                       : moment->placement.tube_radius * moment->placement.scale);
    vec3_store(frustum->right, &sight.right[0], &sight.right[1], &sight.right[2]);
    vec3_store(frustum->up, &sight.up[0], &sight.up[1], &sight.up[2]);
    vec3_store(frustum->forward, &sight.forward[0], &sight.forward[1], &sight.forward[2]);
    return sight;
}

INLINE floats along(positions at, const float axis[3])
{
    return at.x * axis[0] + at.y * axis[1] + at.z * axis[2];
}

/* 0 at `from`, 1 at `to`, and level beyond both. */
INLINE floats ramps(floats x, float from, float to)
{
    return within((x - from) * (1 / (to - from)), 0, 1);
}

/* How far outside the picture's four sides a position is; negative within. */
INLINE floats beyond_edges(const sight *sight, positions at, floats depth)
{
    return max_floats(
        (abs_floats(along(at, sight->right)) - depth * sight->tan_x) * (1 / sight->secant_x),
        (abs_floats(along(at, sight->up)) - depth * sight->tan_y) * (1 / sight->secant_y));
}

INLINE floats distances(positions at)
{
    return sqrt_floats(max_floats(positions_dot(at, at), splat(FLT_MIN)));
}

/* How deep the line from the eye goes into the ball, over its radius; negative if it misses. */
INLINE floats penetrations(const sight *sight, positions at)
{
    const floats share = within(
        along(at, sight->ball) / max_floats(positions_dot(at, at), splat(FLT_EPSILON)), 0, 1);
    const positions miss = {at.x * share - sight->ball[0], at.y * share - sight->ball[1],
                            at.z * share - sight->ball[2]};
    return 1.0F - distances(miss) * (1 / sight->ball_radius);
}

/* Multiplies the light of squares of a size, at positions relative to the eye. */
INLINE floats visibility(const sight *sight, positions at, positions normal, floats depth,
                         floats size)
{
    const floats beyond_focus = depth * (1 / sight->focus);
    const floats back =
        max_floats(ramps(-positions_dot(at, normal) / distances(at), BACK_BEGINS, BACK_ENDS),
                   ramps(penetrations(sight, at), THROUGH_BEGINS, THROUGH_ENDS));
    const floats through = ramps(beyond_focus, BACK_FOG_ENDS, BACK_FOG_BEGINS) *
                           (float)clamp(sight->see_through - 1, 0, 1);
    const floats light = ramps(beyond_focus, FOG_ENDS, FOG_BEGINS) *
                         ramps(depth, sight->near_clip, NEAR_FADE * sight->near_clip) *
                         (1.0F - sight->hiding * back * (1.0F - through));
    return mask_floats(beyond_edges(sight, at, depth) < 0.5F * size, light);
}

#endif
