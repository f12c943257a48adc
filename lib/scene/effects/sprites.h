/* A frame's sprites: flashes, disks, and the blazes of the novas. */
#ifndef BPT_SCENE_EFFECTS_SPRITES_H
#define BPT_SCENE_EFFECTS_SPRITES_H

#include "scene/moment.h"

/* Where BPT_SHAPE_RING is brightest, as a share of the way to its tile's edge. */
#define RING_SHAPE_RADIUS 0.9

/* The Pulsecore, the bang's flash and its ring, and the Source or the spark. */
enum { MAX_NOVA_SPRITES = 4 };

/* Returns how many there are, and writes those that fit. */
uint32_t draw_sprites(const moment *moment, bpt_sprite *sprites, uint32_t capacity);

#endif
