/* From what a camera looks at, and how closely, to its eye and axes. */
#ifndef BPT_SCENE_CAMERA_RIG_H
#define BPT_SCENE_CAMERA_RIG_H

#include "scene/pick/skin_point.h"

#define DEGREES_PER_TURN 360.0
#define DEFAULT_ELEVATION_DEGREES 40

/* By this zoom the anchor has slid to the middle of the picture. */
#define CENTRED_ZOOM 3.0
/* By this one the camera has come round to stand over a place inside the ring. */
#define OVERHEAD_ZOOM 12.0

/* A moment, and the picture that is taken of it. */
typedef struct rig {
    const moment *moment;
    double width, height; /* Pixels. */
    double tan_x, tan_y;  /* Half of each at a depth of 1. */
} rig;

/* A pose whose target has been found. */
typedef struct stance {
    skin_point anchor;
    double zoom;
    double heading, tilt; /* Turns. */
} stance;

typedef struct pinhole {
    vec3 eye;
    vec3 right, up, back; /* Orthonormal. */
    double focus;         /* The anchor's depth. */
} pinhole;

typedef struct pixel {
    double x, y;
} pixel;

rig rig_of(const moment *moment, uint32_t width, uint32_t height);
/* Radians. */
double rig_fov_y(const rig *rig);

/* The eye has a clear line to the anchor: the lean gives way where the torus is in the way. */
pinhole rig_pinhole(const rig *rig, const stance *stance);
/* The zoom at which a sphere round the anchor nearly fills the picture. */
double rig_zoom_to_frame(const rig *rig, stance stance, double radius);

pixel rig_project(const rig *rig, const pinhole *pinhole, vec3 position);
/* A unit vector. */
vec3 rig_direction(const rig *rig, const pinhole *pinhole, pixel through);

/* 0 up to the zoom `from` and 1 beyond `to`, smooth in the zoom's logarithm. */
double zoom_progress(double zoom, double from, double to);

#endif
