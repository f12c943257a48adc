/* Showing a universe in any renderer. Begin with scene_frame.h. */
#ifndef BPT_SCENE_H
#define BPT_SCENE_H

#include "camera.h"
#include "scene_frame.h"
#include "scene_galaxies.h"
#include "scene_pace.h"
#include "scene_pick.h"
#include "scene_skin.h"
#include "scene_text.h"

#endif
