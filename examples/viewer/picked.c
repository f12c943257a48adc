/* What the user last clicked on: a body, followed as it moves, and the galaxy that it is in. */
#include "picked.h"

#include "../driver/fail.h"

#include <stdio.h>
#include <string.h>

static const double REACH_CELLS = 6;
static const float MARKER_PIXELS = 40;
/* It is drawn this share of the way to the eye, so that the skin does not cut it. */
static const float MARKER_LIFT = 0.03F;

picked picked_along(const stage *stage, const bpt_view *view, bpt_ray ray)
{
    bpt_pick pick = {.size = sizeof pick};
    ray.reach = REACH_CELLS;
    const bpt_status status = bpt_scene_pick(stage->scene, view, &ray, &pick);
    if (status != BPT_ERROR_NOT_FOUND) require(status, NULL);
    const bool found = status == BPT_OK && pick.body != BPT_NO_ID;
    return (picked){
        .active = found, .unread = found, .body = pick.body, .ring = pick.ring, .tube = pick.tube};
}

static void read_body(picked *self, const bpt_universe *universe)
{
    bpt_body body;
    if (bpt_universe_body(universe, self->body, &body) != BPT_OK) {
        snprintf(self->text, BPT_TEXT_SIZE, "Body %u · merged or swallowed", self->body);
        return;
    }
    self->ring = body.ring;
    self->tube = body.tube;
    snprintf(self->text, BPT_TEXT_SIZE, "%s %u · mass %.1f · %.0f%% gas%s",
             body.flags & BPT_BODY_PLANET ? "Planet" : "Body", body.id, body.mass,
             body.mass > 0 ? 100 * body.gas / body.mass : 0,
             body.flags & BPT_BODY_HOT ? " · hot" : "");
}

void picked_read(picked *picked, const bpt_universe *universe)
{
    picked->unread = false;
    read_body(picked, universe);

    bpt_galaxy galaxy;
    bpt_scale scale = {.size = sizeof scale};
    if (bpt_universe_galaxy_at(universe, picked->ring, picked->tube, &galaxy) != BPT_OK) return;
    char *end = strchr(picked->text, '\0');
    *end = '\n';
    require(bpt_universe_scale(universe, &scale), NULL);
    require(bpt_galaxy_text(&galaxy, scale.star_mult, end + 1), NULL);
}

bpt_sprite picked_marker(const picked *picked, const stage *stage, const bpt_view *view,
                         const camera *camera)
{
    double at[3];
    require(bpt_scene_locate(stage->scene, view, picked->ring, picked->tube, at), NULL);
    vec4 place = {(float)at[0], (float)at[1], (float)at[2]};
    place += (camera->eye - place) * MARKER_LIFT;
    return (bpt_sprite){.x = place[0],
                        .y = place[1],
                        .z = place[2],
                        .size = MARKER_PIXELS / camera_project(camera, place)[3],
                        .red = 0.6F,
                        .green = 3,
                        .blue = 2,
                        .shape = BPT_SHAPE_RING};
}
