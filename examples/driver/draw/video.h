/* A video file, made by ffmpeg from frames that it is handed through a pipe. */
#ifndef DRIVER_DRAW_VIDEO_H
#define DRIVER_DRAW_VIDEO_H

#include "../picture.h"

#define VIDEO_EXTENSIONS ".mp4, .mov, .mkv or .webm"

typedef struct video video;

bool is_video_path(const char *path);

/* Starts ffmpeg. Both sides must be even. Here and below, a failure ends the program and leaves
 * the path as it was. */
video *video_begin(const char *path, uint32_t width, uint32_t height, double frames_per_second);
void video_add(video *video, const picture *frame);
/* Puts the file in place, and frees the video. */
void video_finish(video *video);

#endif
