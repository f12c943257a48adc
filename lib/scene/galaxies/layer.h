/* The galaxy layer: what the rest of the scene calls to capture and draw galaxies.
 *
 * From afar a galaxy is one point, its outline. Nearer, it is haze and trails, and its brightest
 * stars resolve out of the haze, until one of them is a sphere. */
#ifndef BPT_SCENE_GALAXIES_LAYER_H
#define BPT_SCENE_GALAXIES_LAYER_H

#include "scene/galaxies/outlines.h"
#include "scene/galaxies/stars/resolve.h"

typedef struct galaxy_layer {
    galaxy_catalog catalog;
    outline_list outlines;
    stage_table *stages;

    /* Scratch for a frame, or for a pick. */
    shown_galaxy *shown;
    resolve_scratch resolving;

    uint32_t room; /* Of the catalog. */
} galaxy_layer;

/* Carves the arrays for its room, from zeroed memory. */
void galaxy_layer_lay_out(galaxy_layer *layer, uint32_t threads, arena *arena);
/* `capture` is of the same universe and tick. */
void galaxy_layer_capture(galaxy_layer *layer, const bpt_universe *universe, const capture *capture,
                          const workers *workers);
/* Then gives each of the capture's wells the nucleus of its galaxy. */
void galaxy_layer_light_wells(const galaxy_layer *layer, const capture *capture);

/* The most points that it draws with this view's settings. */
uint32_t galaxy_layer_room(const galaxy_layer *layer, const moment *moment);

/* Draws within the moment's `galaxy_budget`; a near star hides points that the sink already has.
 * Returns how many galaxies it showed in detail, which are in the scratch until the next call. */
uint32_t galaxy_layer_draw(const galaxy_layer *layer, const moment *moment, const workers *workers,
                           point_sink *sink);

#endif
