/* Galaxies from afar, a point each, and the bright cores of those whose wells feed. */
#ifndef BPT_SCENE_GALAXIES_OUTLINES_H
#define BPT_SCENE_GALAXIES_OUTLINES_H

#include "scene/galaxies/shown.h"
#include "scene/points/sink.h"

/* The galaxies that have stars, the brightest first: at the captured tick, and at full size. */
typedef struct outline_list {
    uint32_t count;
    galaxy_outline *at;
} outline_list;

/* The list must have room for every entry of the catalog. */
void outlines_list(const galaxy_catalog *catalog, const capture *capture, outline_list *list);

static inline vec3 outline_centre(const galaxy_outline *outline, const moment *moment)
{
    const vec3 drift = vec3_load(outline->drift);
    return vec3_scaled(vec3_step(outline->centre, drift, moment->glide_flips),
                       moment->placement.scale);
}

/* Draws what the shown galaxies, which are in the list's order, leave of the light. The faintest
 * fade out to keep within `budget`. */
void draw_outlines(const outline_list *list, uint32_t first_id, const moment *moment,
                   const shown_galaxy *shown, uint32_t shown_count, uint32_t budget,
                   point_sink *sink);

#endif
