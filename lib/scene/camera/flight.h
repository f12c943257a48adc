/* The way from one stance to another that looks the shortest. */
#ifndef BPT_SCENE_CAMERA_FLIGHT_H
#define BPT_SCENE_CAMERA_FLIGHT_H

#include "scene/camera/rig.h"

/* `flown` runs from 0 to 1, and the camera starts and ends at rest. */
stance flight_stance(const moment *moment, const stance *from, const stance *to, double flown);
/* A time for the flight that is neither hurried nor dull. */
double flight_natural_seconds(const moment *moment, const stance *from, const stance *to);

#endif
