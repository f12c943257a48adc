/* Frames for any renderer. */
#ifndef BPT_SCENE_H
#define BPT_SCENE_H

#include "universe.h"

BPT_BEGIN

BPT_END

#endif
