/* Between the poses that hosts keep and the stances that the rig takes. */
#ifndef BPT_SCENE_CAMERA_POSE_H
#define BPT_SCENE_CAMERA_POSE_H

#include "scene/camera/rig.h"
#include "scene/pick/target.h"

#include <bpt/camera.h>

#define MAX_HEIGHT_CELLS 16
/* The camera leans no farther over the torus unless a host sets it to. */
#define MOST_TILT_DEGREES 80

/* The numbers of a pose: what checks them, reads them and writes them goes by this table. */
typedef struct pose_setting {
    const char *name;
    size_t offset;
    double least, most;
} pose_setting;

enum { POSE_SETTING_COUNT = 8 };
extern const pose_setting POSE_SETTINGS[POSE_SETTING_COUNT];

static inline double *pose_number(bpt_pose *pose, const pose_setting *setting)
{
    return (double *)((char *)pose + setting->offset);
}

bpt_status pose_check(const bpt_pose *pose);

/* Whether a star's galaxy stands in for it. */
static inline bool star_is_lost(const sighting *found)
{
    return found->named.kind == BPT_TARGET_STAR && found->now.kind != BPT_TARGET_STAR;
}

/* Finds the pose's target, or the place where it was last seen, and notes in the pose what it has
 * learnt: which is the brightest, where it is now, and the zoom that suits it. */
bpt_status pose_resolve(const scenery *scenery, const rig *rig, bpt_pose *pose, sighting *found,
                        stance *stance);

/* Makes a resolved pose give this stance. It lets go of a thing that is left far behind. */
void pose_take_stance(const rig *rig, bpt_pose *pose, const sighting *found, const stance *stance);

#endif
