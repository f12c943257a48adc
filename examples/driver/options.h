/* The command line, read and checked. */
#ifndef DRIVER_OPTIONS_H
#define DRIVER_OPTIONS_H

#include <bpt/scene.h>
#include <stdbool.h>

/* Bits, so that an option can name the commands that take it. */
typedef enum command { RUN = 1, RENDER = 2, EXPORT = 4, PARAMS = 8, VIEW = 16 } command;

/* A time in a run, as the user named it. */
typedef struct moment {
    enum { UNSAID, AT_TICK, AT_MILESTONE } kind;
    uint32_t value;
} moment;

/* A path that was not given is NULL. */
typedef struct options {
    command command;
    const char *config_path, *paint_path, *load_path;
    const char *save_path, *out_path, *sheet_path, *gallery_path, *frames_folder;
    char **settings; /* Each is KEY=VALUE. The owner frees the array. */
    uint32_t setting_count;
    const char *table;
    bool json, timings, cartesian, paused, flight;
    bool filming;    /* To PNG files or to a video. */
    bool holds_time; /* The film is a flight through the tick where the run stops. */
    bpt_host host;   /* Its thread count is never 0. */
    moment from, until;
    bpt_camera camera;
    double exposure; /* Stops. */
    bpt_view view;
    bool points_given;
    double frames_per_second, turn_degrees_per_second;
    double flips_per_second; /* 0 follows the library's pace. */
} options;

/* Ends the program on a bad command line, and after --help or --version. */
options options_read(int argc, char **argv);
/* The same for bpt-viewer, which has no command word. */
options options_read_view(int argc, char **argv);

/* Refuses an output that cannot be written, or that would replace an input or another output. */
void options_check_files(const options *options);
/* Refuses a further output that is one of the files named. */
void options_check_clash(const options *options, const char *option, const char *path);

#endif
