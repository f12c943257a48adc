/* Finding galaxies and their stars: by name, and along a ray. */
#ifndef BPT_SCENE_GALAXIES_LOOKUP_H
#define BPT_SCENE_GALAXIES_LOOKUP_H

#include "scene/galaxies/layer.h"

#include <bpt/scene_galaxies.h>

bpt_drawn_galaxy describe_galaxy(const galaxy_layer *layer, const moment *moment, uint32_t member);

/* As bpt_scene_galaxy() and bpt_scene_star(). */
bpt_status lookup_galaxy(const galaxy_layer *layer, const moment *moment, uint32_t id,
                         bpt_drawn_galaxy *galaxy);
bpt_status lookup_star(const galaxy_layer *layer, const moment *moment, uint32_t galaxy,
                       uint64_t address, bpt_star *star);

/* The star of the moment's frame that stands out most within `angle` radians of a unit direction
 * from the eye. False if there is none, or no camera. */
bool lookup_star_toward(const galaxy_layer *layer, const moment *moment, const workers *workers,
                        vec3 direction, double angle, bpt_star *star);

/* The galaxy whose centre a ray passes nearest, of those that it passes through or within `angle`
 * radians of. The direction is a unit vector. */
bool lookup_galaxy_along(const galaxy_layer *layer, const moment *moment, vec3 origin,
                         vec3 direction, double angle, bpt_drawn_galaxy *galaxy);

#endif
