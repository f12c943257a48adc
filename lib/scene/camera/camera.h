/* A host's camera, checked and placed in a moment, as each call on it begins. */
#ifndef BPT_SCENE_CAMERA_CAMERA_H
#define BPT_SCENE_CAMERA_CAMERA_H

#include "scene/camera/pose.h"

/* It points into itself, so it is not copied. */
typedef struct placed_camera {
    bpt_camera camera;
    scenery scenery;
    rig rig;
    sighting found; /* The target of `camera.pose`. */
    stance stance;  /* Where it is now. */
} placed_camera;

/* Ends any flight where it is, with a pose that holds it there, and lets go of a lost star. */
bpt_status camera_hold(placed_camera *self, const bpt_camera *camera, const bpt_scene *scene,
                       const bpt_view *view);

#endif
