/* A universe with a scene and a camera. */
#include "aiming.h"

fixture fixture_of(bpt_universe *universe)
{
    return (fixture){universe, scene_of(universe), view_of(60000), bpt_camera_default()};
}

void tear_down(fixture *self)
{
    bpt_scene_destroy(self->scene);
    bpt_universe_destroy(self->universe);
}

void aim(fixture *self, double seconds)
{
    assert_ok(bpt_camera_aim(&self->camera, self->scene, seconds, &self->view));
}

void stand(fixture *self, const char *pose)
{
    assert_ok(bpt_pose_from_text(pose, &self->camera.pose));
    aim(self, 0);
}
