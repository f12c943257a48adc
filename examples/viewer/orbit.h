/* The camera in the user's hand: it circles, zooms toward a pixel and slides. */
#ifndef VIEWER_ORBIT_H
#define VIEWER_ORBIT_H

#include "../driver/camera.h"

#include <bpt/scene.h>

/* Places and distances are pixels of the framebuffer, from the top left. */
typedef struct orbit {
    lens lens;
    double slide_x, slide_y; /* Of the origin from the picture's middle, in shorter sides. */
    int width, height;
} orbit;

/* Turns as if the universe were dragged. */
void orbit_turn(orbit *orbit, double dx, double dy);
void orbit_slide(orbit *orbit, double dx, double dy);
/* What lies at (x, y) stays there, unless the universe would leave the picture. */
void orbit_zoom(orbit *orbit, double factor, double x, double y);

camera orbit_camera(const orbit *orbit, float radius);
/* The ray through a pixel; its reach is left at 0. */
bpt_ray orbit_ray(const orbit *orbit, float radius, double x, double y);

#endif
