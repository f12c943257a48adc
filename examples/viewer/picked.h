/* What the user last clicked on: a body, followed as it moves, and the galaxy that it is in. */
#ifndef VIEWER_PICKED_H
#define VIEWER_PICKED_H

#include "../driver/camera.h"
#include "../driver/stage.h"

typedef struct picked {
    bool active;
    bool unread; /* The text waits for the universe to be at rest. */
    uint32_t body;
    double ring, tube;
    char text[2 * BPT_TEXT_SIZE];
} picked;

/* It is not active if the ray finds no body. */
picked picked_along(const stage *stage, const bpt_view *view, bpt_ray ray);
/* Brings the place and the text up to date. No step may be in flight. */
void picked_read(picked *picked, const bpt_universe *universe);
/* A ring round it, of one size in the picture at any zoom. */
bpt_sprite picked_marker(const picked *picked, const stage *stage, const bpt_view *view,
                         const camera *camera);

#endif
