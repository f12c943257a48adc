/* Finding a target in a moment. */
#ifndef BPT_SCENE_PICK_TARGET_H
#define BPT_SCENE_PICK_TARGET_H

#include "scene/galaxies/lookup.h"
#include "scene/pick/skin_point.h"

#include <bpt/scene_pick.h>

/* A moment, with the galaxies of its scene. */
typedef struct scenery {
    moment moment;
    const galaxy_layer *galaxies;
} scenery;

/* Checks the scene and the view. */
bpt_status scenery_of(const bpt_scene *scene, const bpt_view *view, scenery *scenery);

typedef struct sighting {
    bpt_target named; /* The target, with "brightest" settled and its place brought up to date. */
    bpt_target now;   /* Itself, or what it has merged into. */
    skin_point at;
    vec3 position;
    vec3 normal;    /* Of the plane in which it and its surroundings lie. */
    vec3 best_side; /* A unit vector toward where it looks best from. */
    double radius;  /* Scene units: how large it is drawn. */
    double framing; /* The radius that a camera should frame. */
} sighting;

static inline bool sighting_has_merged(const sighting *found)
{
    return found->now.id != found->named.id || found->now.kind != found->named.kind;
}

/* For the kinds that move. */
extern const char *const TARGET_NOUNS[BPT_TARGET_KIND_COUNT];

bpt_status target_check(const bpt_target *target);

static inline bool target_moves(const bpt_target *target)
{
    return target->kind >= BPT_TARGET_BODY;
}

/* Whether a thing carries the place at which it was last seen. */
static inline bool target_was_seen(const bpt_target *target)
{
    return target->ring != 0 || target->tube != 0;
}

/* For a checked target other than "none". BPT_ERROR_NOT_FOUND says why it is not there. */
bpt_status target_find(const scenery *scenery, const bpt_target *target, sighting *found);
/* The place alone, whatever the target's kind. */
sighting target_place(const moment *moment, const bpt_target *target);

/* NULL if there is none. */
const drawn_well *captured_well(const capture *capture, uint32_t id);
/* Of a body, through its mergers: a slot, SWALLOWED_BY plus a well's member, or VACANT. */
uint32_t body_whereabouts(const capture *capture, uint32_t id);

#endif
