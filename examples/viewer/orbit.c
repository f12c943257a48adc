/* The camera in the user's hand: it circles, zooms toward a pixel and slides. */
#include "orbit.h"

#include <math.h>

static const double DEGREES_PER_SIDE = 150;
static const double LEAST_ZOOM = 0.1, MOST_ZOOM = 32;

static double clamped(double x, double low, double high)
{
    return fmin(fmax(x, low), high);
}

static double shorter_side(const orbit *orbit)
{
    return fmin(orbit->width, orbit->height);
}

void orbit_turn(orbit *orbit, double dx, double dy)
{
    lens *lens = &orbit->lens;
    const double degrees = DEGREES_PER_SIDE / (shorter_side(orbit) * fmax(lens->zoom, 1));
    lens->azimuth_degrees = remainder(lens->azimuth_degrees - dx * degrees, 360);
    lens->elevation_degrees = clamped(lens->elevation_degrees + dy * degrees, -90, 90);
}

/* The room to slide closes as the zoom falls, so zooming out brings the universe to the middle. */
void orbit_slide(orbit *orbit, double dx, double dy)
{
    const double room = fmax(orbit->lens.zoom - 1, 0);
    orbit->slide_x = clamped(orbit->slide_x + dx / shorter_side(orbit), -room, room);
    orbit->slide_y = clamped(orbit->slide_y + dy / shorter_side(orbit), -room, room);
}

void orbit_zoom(orbit *orbit, double factor, double x, double y)
{
    const camera before = orbit_camera(orbit, 1);
    const double zoom = clamped(orbit->lens.zoom * factor, LEAST_ZOOM, MOST_ZOOM);
    const double growth = zoom / orbit->lens.zoom - 1;
    orbit->lens.zoom = zoom;
    orbit_slide(orbit, (before.centre_x - x) * growth, (before.centre_y - y) * growth);
}

camera orbit_camera(const orbit *orbit, float radius)
{
    camera camera =
        camera_aim(&orbit->lens, radius, (uint32_t)orbit->width, (uint32_t)orbit->height);
    camera.centre_x += (float)(orbit->slide_x * shorter_side(orbit));
    camera.centre_y += (float)(orbit->slide_y * shorter_side(orbit));
    return camera;
}

bpt_ray orbit_ray(const orbit *orbit, float radius, double x, double y)
{
    const camera camera = orbit_camera(orbit, radius);
    const vec4 direction = camera.right * ((float)x - camera.centre_x) +
                           camera.down * ((float)y - camera.centre_y) +
                           camera.forward * camera.focal_pixels;
    return (bpt_ray){.origin = {camera.eye[0], camera.eye[1], camera.eye[2]},
                     .direction = {direction[0], direction[1], direction[2]}};
}
