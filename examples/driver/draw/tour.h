/* Sheets of one moment: the flight down to a target, and a gallery of galaxies. */
#ifndef DRIVER_DRAW_TOUR_H
#define DRIVER_DRAW_TOUR_H

#include "../options.h"

void tour_write_flight(bpt_scene *scene, const options *options, const char *path);
void tour_write_gallery(bpt_scene *scene, const options *options, const char *path);

#endif
