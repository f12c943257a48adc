/* Picking: naming what is drawn at a pixel, finding it again at any tick, and saying what it is.
 * None of these calls looks at more than a few bodies. */
#ifndef BPT_SCENE_PICK_H
#define BPT_SCENE_PICK_H

#include "scene_text.h"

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

/** Names what a user who points at a pixel most likely means: a resolved star, a galaxy, a well, a
 *  body with stars, or gas. Its `ring` and `tube` say where it is.
 *  @param view  It must have a camera.
 *  @param reach How far from the pixel to look, in pixels: about 8 for a mouse, and 20 for a
 *               finger.
 *  @return BPT_ERROR_NOT_FOUND if there is nothing. */
BPT_API bpt_status bpt_scene_target_at(bpt_scene *scene, const bpt_view *view, double x, double y,
                                       double reach, bpt_target *target);

/** What has become of a target. */
typedef enum bpt_fate {
    BPT_FATE_PRESENT, /**< It is there. */
    BPT_FATE_MERGED,  /**< It is part of another now. */
    BPT_FATE_ABSENT   /**< It is yet to come, is gone, or never was. */
} bpt_fate;

/** A target at one moment. */
typedef struct bpt_sighting {
    uint32_t size;      /**< Set to sizeof(bpt_sighting) before the call. */
    uint32_t fate;      /**< A bpt_fate. */
    bpt_target now;     /**< Itself, or what it has merged into; "none" if it is absent. */
    double position[3]; /**< [scene units] Where that is drawn. */
    double radius;      /**< [scene units] How large it is drawn, for a marker. */
    uint32_t hidden;    /**< 1 if an opaque skin hides it from the view's camera. */
    uint32_t reserved;
} bpt_sighting;

/** Finds a target. Keep the target itself, and not `now`, so that it holds after a seek back. */
BPT_API bpt_status bpt_scene_sight(const bpt_scene *scene, const bpt_view *view,
                                   const bpt_target *target, bpt_sighting *sighting);

/** Says what a target is, or what became of it, in a few lines of UTF-8 with a title first:
 *  "Star · a red giant\n1.2 Suns · ...". It is empty for "none". */
BPT_API bpt_status bpt_scene_describe(const bpt_scene *scene, const bpt_view *view,
                                      const bpt_target *target, char text[BPT_TEXT_SIZE]);

BPT_END

#endif
