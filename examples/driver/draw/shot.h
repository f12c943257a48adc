/* Taking pictures of a scene with the library's camera and renderer. */
#ifndef DRIVER_SHOT_H
#define DRIVER_SHOT_H

#include "../options.h"
#include "../picture.h"

#include <bpt/render.h>

/* All that decides a picture, but for the scene. */
typedef struct shot {
    bpt_view view; /* A point budget of 0 is the library's choice. */
    bpt_camera camera;
    double exposure;
} shot;

/* As the command line has it. With --flight, the camera has yet to leave the whole universe. */
shot shot_of(const options *options);

/* The shot's view, with its camera aimed and its budget settled. */
bpt_view shot_aim(shot *shot, const bpt_scene *scene);
/* The caller frees the pixels. */
picture shot_take(shot *shot, bpt_renderer *renderer, bpt_scene *scene);

/* The caller destroys these. */
bpt_renderer *renderer_for(const options *options);
bpt_scene *scene_of(const bpt_universe *universe, const options *options);

#endif
