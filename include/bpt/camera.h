/* A camera that orbits, pans, zooms, follows and flies, from the whole universe down to one star.
 * Each frame, bpt_camera_aim() fills in the view's pinhole; a host with a camera of its own fills
 * that in itself, and may still use the bpt_view_ calls.
 *
 * Pixels count from the top left of the picture, and pixel (0, 0) covers 0 to 1 each way. */
#ifndef BPT_CAMERA_H
#define BPT_CAMERA_H

#include "scene_pick.h"

BPT_BEGIN

/** The farthest zoom. */
#define BPT_MIN_ZOOM 0.1
/** The closest. */
#define BPT_MAX_ZOOM 1e10

/** Where a camera stands. With no target it closes in on the skin that it faces. Fixed layout. */
typedef struct bpt_pose {
    bpt_target target; /**< What it looks at and follows. */
    /** 1 fits the universe, and doubling it halves what is seen. 0 is whatever suits the target,
     *  and with no heading or tilt chooses those too. */
    double zoom;
    double azimuth;   /**< [degrees] Its place round the universe's axis, without a target. */
    double elevation; /**< [degrees] Its height over the universe's plane, without a target. */
    double heading;   /**< [degrees] How far it has turned round what it looks at. */
    double tilt;      /**< [degrees] How far it leans from straight above that, 0 to 180. */
    double pan_ring;  /**< [turns] How far it has panned from a followed thing, round the ring. */
    double pan_tube;  /**< [turns] Likewise, round the tube. */
    double height;    /**< [cells] How far above its target it looks. */
} bpt_pose;

/** Start from bpt_camera_default(). The host may set any field at any time. */
typedef struct bpt_camera {
    uint32_t size;         /**< sizeof(bpt_camera). */
    uint32_t width;        /**< [pixels] Of the picture. */
    uint32_t height;       /**< [pixels] Of the picture. */
    uint32_t following;    /**< Kept by aiming, to notice that the target has merged. */
    bpt_pose pose;         /**< Where it stands, or will when its flight ends. */
    bpt_pose from;         /**< Where its flight began. */
    double flown;          /**< How much of the flight is done, 0 to 1. It is 1 at rest. */
    double flight_seconds; /**< [s] The whole flight's; 0 suits it to the distance. */
} bpt_camera;

/** 1280 by 720 pixels, at rest, with the whole universe seen from 40 degrees above its plane. */
BPT_API void bpt_camera_default_sized(bpt_camera *camera, size_t camera_size);
static inline bpt_camera bpt_camera_default(void)
{
    bpt_camera camera;
    bpt_camera_default_sized(&camera, sizeof camera);
    return camera;
}

/** Lets `seconds` of any flight pass, and sets the view's eye, forward, up, fov_y, focus, width
 *  and height. Set the view's times first. "Brightest" is settled at the first call. A thing that
 *  has merged is followed into what it became; one that is gone is awaited where it was, and a
 *  star that is gone, from where its whole galaxy shows.
 *  @return BPT_ERROR_NOT_FOUND if the target has never been seen and is not there now. */
BPT_API bpt_status bpt_camera_aim(bpt_camera *camera, const bpt_scene *scene, double seconds,
                                  bpt_view *view);

/** Starts a flight from wherever the camera is now.
 *  @param seconds 0 suits the time to the distance.
 *  @return BPT_ERROR_NOT_FOUND if the target is not there. */
BPT_API bpt_status bpt_camera_fly(bpt_camera *camera, const bpt_scene *scene, const bpt_view *view,
                                  const bpt_pose *to, double seconds);

/* ---- Gestures. Each stops a flight where it is. ---- */

/** A drag by so many pixels: from afar it turns the universe, and close up it circles the target.
 */
BPT_API bpt_status bpt_camera_orbit(bpt_camera *camera, const bpt_scene *scene,
                                    const bpt_view *view, double dx, double dy);
/** Slides along the skin, so that what is looked at moves by so many pixels. */
BPT_API bpt_status bpt_camera_pan(bpt_camera *camera, const bpt_scene *scene, const bpt_view *view,
                                  double dx, double dy);
/** Multiplies the zoom, within its limits. What lies at pixel (x, y) stays there; with a negative
 *  `x`, or while a star is followed, the target does. */
BPT_API bpt_status bpt_camera_zoom(bpt_camera *camera, const bpt_scene *scene, const bpt_view *view,
                                   double factor, double x, double y);

/* ---- A pose as text ---- */

/** Reads a target and any settings, such as "galaxy:12;zoom=300;tilt=35". What is left out is as
 *  in the default camera, but for the zoom, which is 0. */
BPT_API bpt_status bpt_pose_from_text(const char *text, bpt_pose *pose);
/** Writes text that reads back to the bit, and can stand in a URL's fragment as it is. */
BPT_API bpt_status bpt_pose_to_text(const bpt_pose *pose, char text[BPT_POSE_TEXT_SIZE]);

/* ---- Any view that has a camera ---- */

/** Column-major matrices for OpenGL and WebGL. They take a frame's positions, which are relative
 *  to the eye, so the first only rotates. The far plane is at infinity. */
BPT_API bpt_status bpt_view_matrices(const bpt_view *view, float to_eye[16], float projection[16]);
/** The ray through a pixel, for bpt_scene_pick(). Its reach is 0. */
BPT_API bpt_status bpt_view_ray_sized(const bpt_view *view, double x, double y, bpt_ray *ray,
                                      size_t ray_size);
#define bpt_view_ray(...) bpt_view_ray_sized(__VA_ARGS__, sizeof(bpt_ray))
/** Where a position in the scene is drawn: x and y in pixels, then its depth.
 *  @return BPT_ERROR_NOT_FOUND if it is behind the eye. */
BPT_API bpt_status bpt_view_project(const bpt_view *view, const double position[3],
                                    double pixel[3]);

BPT_END

#endif
