/* Taking pictures of a scene with the library's camera and renderer. */
#include "shot.h"

#include "../fail.h"

shot shot_of(const options *options)
{
    shot made = {options->view, options->camera, options->exposure};
    if (!options->points_given) made.view.point_budget = 0;
    if (options->flight) {
        made.camera.from = bpt_camera_default().pose;
        made.camera.from.azimuth = made.camera.pose.azimuth;
        made.camera.from.elevation = made.camera.pose.elevation;
        made.camera.flown = 0;
    }
    return made;
}

bpt_view shot_aim(shot *shot, const bpt_scene *scene)
{
    bpt_view view = shot->view;
    if (!view.point_budget)
        view.point_budget = bpt_render_point_budget(scene, shot->camera.width, shot->camera.height);
    require(bpt_camera_aim(&shot->camera, scene, 0, &view), "--look-at");
    return view;
}

picture shot_take(shot *shot, bpt_renderer *renderer, bpt_scene *scene)
{
    const bpt_view view = shot_aim(shot, scene);
    const picture taken = picture_create(view.width, view.height, RGB);
    const bpt_image image = picture_as_image(&taken, shot->exposure);
    require(bpt_render(renderer, scene, &view, &image), NULL);
    return taken;
}

bpt_renderer *renderer_for(const options *options)
{
    bpt_renderer *renderer = NULL;
    require(bpt_renderer_create(&options->host, &renderer), NULL);
    return renderer;
}

bpt_scene *scene_of(const bpt_universe *universe, const options *options)
{
    bpt_scene *scene = NULL;
    require(bpt_scene_create(&options->host, &scene), NULL);
    require(bpt_scene_capture(scene, universe), NULL);
    return scene;
}
