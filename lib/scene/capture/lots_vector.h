/* The order in which lots gain their points. */
#ifndef BPT_SCENE_CAPTURE_LOTS_VECTOR_H
#define BPT_SCENE_CAPTURE_LOTS_VECTOR_H

#include "scene/math/vector_math.h"

/* Above 0 and up to 1. `key` is the capture's for RANDOM_KEEP. */
INLINE floats ranks_of(uints ids, uint32_t key)
{
    return 1.0F - shares_of(hashes(ids ^ key));
}

#endif
