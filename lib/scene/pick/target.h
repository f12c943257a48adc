/* Finding a target in a moment. */
#ifndef BPT_SCENE_PICK_TARGET_H
#define BPT_SCENE_PICK_TARGET_H

#include "scene/pick/skin_point.h"

#include <bpt/scene_pick.h>

typedef struct sighting {
    bpt_target named; /* The target, with "brightest" settled and its place brought up to date. */
    uint32_t id;      /* Of what it is now, after any mergers. */
    skin_point at;
    vec3 normal;   /* Of the plane in which it and its surroundings lie. */
    double radius; /* Scene units: what a camera should frame. */
} sighting;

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
bpt_status target_find(const moment *moment, const bpt_target *target, sighting *found);
/* The place alone, whatever the target's kind. */
sighting target_place(const moment *moment, const bpt_target *target);

#endif
