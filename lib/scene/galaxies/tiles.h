/* What the layer needs to know of the atlas, to give a point a known light. */
#ifndef BPT_SCENE_GALAXIES_TILES_H
#define BPT_SCENE_GALAXIES_TILES_H

#include <bpt/scene_frame.h>

/* The mean of each tile that it uses. */
static const float TILE_MEANS[BPT_SHAPE_COUNT] = {[BPT_SHAPE_HAZE] = 0.13756F,
                                                  [BPT_SHAPE_STAR] = 0.06742F,
                                                  [BPT_SHAPE_SHELL] = 0.18334F,
                                                  [BPT_SHAPE_SPARK] = 0.00713F};

/* The side of a BPT_SHAPE_HAZE point, over the spacing at which they sum evenly. */
#define HAZE_OVERLAP 3.75F
/* No lattice of them is finer, in pixels. */
#define FINEST_SPACING 1.5

#endif
