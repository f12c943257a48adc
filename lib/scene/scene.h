/* The scene behind the public handle. */
#ifndef BPT_SCENE_SCENE_H
#define BPT_SCENE_SCENE_H

#include "scene/capture/take.h"
#include "scene/galaxies/layer.h"
#include "scene/points/web/web.h"
#include "scene/skin/texture.h"

struct bpt_scene {
    workers workers;
    bool captured;
    bool painted; /* Whether the canvas shows this capture. */
    capture capture;
    galaxy_layer galaxies;

    capture_sizes room;
    capture_scratch capture_scratch;
    web_scratch web_scratch;
    canvas canvas;
    void *block; /* Holds every array. */
};

/* Opens every public call that reads a capture. */
bpt_status scene_check(const bpt_scene *scene);
/* Checks the scene and the view, too. */
bpt_status scene_moment(const bpt_scene *scene, const bpt_view *view, moment *moment);

#endif
