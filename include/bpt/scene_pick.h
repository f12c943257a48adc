/* Naming the things of a scene, for a camera to follow and a host to describe. */
#ifndef BPT_SCENE_PICK_H
#define BPT_SCENE_PICK_H

#include "scene_frame.h"

BPT_BEGIN

/** What a target names, each with its form as text. */
typedef enum bpt_target_kind {
    BPT_TARGET_NONE,   /**< "none". */
    BPT_TARGET_PLACE,  /**< "RING,TUBE". */
    BPT_TARGET_BODY,   /**< "body:ID". */
    BPT_TARGET_WELL,   /**< "well:ID". */
    BPT_TARGET_GALAXY, /**< "galaxy:ID" or "galaxy:brightest". */
    BPT_TARGET_STAR,   /**< "star:GALAXY/STAR", or "star:GALAXY" for one that is worth a visit. */
    BPT_TARGET_KIND_COUNT
} bpt_target_kind;

/** A place or a thing. It names the same one at every tick. Start from zeros. Fixed layout. */
typedef struct bpt_target {
    uint32_t kind; /**< A bpt_target_kind. */
    uint32_t id;   /**< Of the body, well or galaxy; BPT_NO_ID is the brightest galaxy. */
    uint64_t star; /**< A star's address in its galaxy; 0 is one that is worth a visit. */
    double ring;   /**< [turns] A place's angle round the ring, or where a thing was last seen. */
    double tube;   /**< [turns] Its angle round the tube. */
} bpt_target;

/** Room for a target or a pose as text, with its terminator. */
#define BPT_POSE_TEXT_SIZE 384

/** Reads one of the forms of bpt_target_kind, in any locale. An empty text is "none". */
BPT_API bpt_status bpt_target_from_text(const char *text, bpt_target *target);
/** Writes text that reads back as the same target. */
BPT_API bpt_status bpt_target_to_text(const bpt_target *target, char text[BPT_POSE_TEXT_SIZE]);

BPT_END

#endif
