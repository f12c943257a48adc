/* The captured things that lie nearest a place. */
#ifndef BPT_SCENE_PICK_NEAREST_H
#define BPT_SCENE_PICK_NEAREST_H

#include "scene/moment.h"

/* Each is the id of the nearest within `reach` cells once it has glided, or BPT_NO_ID. */
uint32_t nearest_body(const moment *moment, place to, double reach);
/* Of those that hold a star or a remnant. */
uint32_t nearest_starry_body(const moment *moment, place to, double reach);
uint32_t nearest_woken_well(const moment *moment, place to, double reach);

typedef struct lot_summary {
    double count;               /* Drawn stars and remnants. */
    const drawn_lot *brightest; /* NULL if there are none. */
} lot_summary;

lot_summary summarise_lots(const capture *capture, uint32_t slot);

#endif
