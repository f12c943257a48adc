/* A universe with a scene and a camera, for the tests of cameras and targets. */
#ifndef BPT_TESTS_SCENE_AIMING_H
#define BPT_TESTS_SCENE_AIMING_H

#include "shots.h"

typedef struct fixture {
    bpt_universe *universe;
    bpt_scene *scene;
    bpt_view view;
    bpt_camera camera;
} fixture;

/* It takes over the universe. */
fixture fixture_of(bpt_universe *universe);
void tear_down(fixture *self);

void aim(fixture *self, double seconds);
/* Aims from a pose's text. */
void stand(fixture *self, const char *pose);

#endif
