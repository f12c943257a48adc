/* bpt-viewer: plays a universe in a window, using nothing but libbpt's public headers.
 * Its command line, its camera and its lettering are the driver's. */
#include "../driver/fail.h"
#include "../driver/output.h"
#include "../driver/progress.h"
#include "../driver/report.h"
#include "controls.h"
#include "painter.h"
#include "readouts.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A longer wait, such as for a key while paused, is not time that the run should make up. */
static const double LONGEST_FRAME_SECONDS = 0.25;

static _Noreturn void fail_to_open(void)
{
    const char *cause = NULL;
    glfwGetError(&cause);
    give_up("cannot open an OpenGL 3.3 window: %s", cause);
}

static GLFWwindow *open_window(const options *options)
{
    if (!glfwInit()) fail_to_open();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    GLFWwindow *window =
        glfwCreateWindow((int)options->width, (int)options->height, "libbpt", NULL, NULL);
    if (!window) fail_to_open();
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    return window;
}

static void draw(viewer *self, painter *painter, type *type)
{
    const player *player = &self->player;
    const camera camera = orbit_camera(&self->orbit, player->stage->frame.radius);
    const bpt_sprite marker = picked_marker(&player->picked, player->stage, &player->view, &camera);
    painter_resize(painter, self->orbit.width, self->orbit.height);
    painter_draw(painter, player->stage, &camera, (float)exp2(self->orbit.lens.exposure_stops),
                 player->picked.active && !self->readouts_hidden ? &marker : NULL);
    if (!self->readouts_hidden) readouts_draw(self, type);
}

static void write_screenshot(const painter *painter, const char *path)
{
    const picture screenshot = painter_read(painter);
    picture_write(&screenshot, path);
    free(screenshot.pixels);
}

/* Takes the first name in the working folder that is free. */
static void keep_screenshot(const painter *painter)
{
    char path[sizeof "bpt-4294967295.png"];
    unsigned number = 0;
    do snprintf(path, sizeof path, "bpt-%u.png", ++number);
    while (access(path, F_OK) == 0);
    if (access(".", W_OK) != 0) {
        remark("cannot write %s in this folder", path);
        return;
    }
    write_screenshot(painter, path);
    remark("wrote %s", path);
}

static void show_title(const viewer *self)
{
    static char shown[BPT_TEXT_SIZE];
    char status[BPT_TEXT_SIZE], title[sizeof "libbpt · " + BPT_TEXT_SIZE];
    readouts_status(self, status);
    if (strcmp(status, shown) == 0) return;
    memcpy(shown, status, sizeof shown);
    snprintf(title, sizeof title, "libbpt · %s", status);
    glfwSetWindowTitle(self->window, title);
}

/* The stepping done so far, as of the capture. */
typedef struct work {
    uint32_t ticks;
    double seconds;
} work;

static work work_of(const player *player)
{
    bpt_timings timings = {.size = sizeof timings};
    require(bpt_scene_timings(player->stage->scene, &timings), NULL);
    work done = {timings.ticks, 0};
    for (int i = 0; i < BPT_EPOCH_COUNT; i++) done.seconds += timings.epoch_seconds[i];
    return done;
}

static void show_frame(viewer *self, painter *painter, type *type, double wall_seconds)
{
    const options *options = self->player.options;
    const double began = clock_seconds(), seconds = fmin(wall_seconds, LONGEST_FRAME_SECONDS);
    const work before = work_of(&self->player);
    player_update(&self->player, seconds);
    const work after = work_of(&self->player);
    if (self->circling && !self->player.paused)
        self->orbit.lens.azimuth_degrees += options->turn_degrees_per_second * seconds;

    draw(self, painter, type);
    if (self->screenshot_wanted) keep_screenshot(painter);
    self->screenshot_wanted = false;
    if (options->out_path && player_arrived(&self->player)) {
        write_screenshot(painter, options->out_path);
        glfwSetWindowShouldClose(self->window, true);
    }
    bpt_speed_count(&self->speed, wall_seconds, after.seconds - before.seconds,
                    after.ticks - before.ticks, clock_seconds() - began);
    glfwSwapBuffers(self->window);
    show_title(self);
}

static void play(viewer *self)
{
    painter *painter = painter_create(self->player.stage);
    type *type = type_create();
    for (double last = clock_seconds(); !glfwWindowShouldClose(self->window);) {
        const double now = clock_seconds();
        glfwGetFramebufferSize(self->window, &self->orbit.width, &self->orbit.height);
        const bool visible = self->orbit.width > 0 && self->orbit.height > 0;
        if (visible) show_frame(self, painter, type, now - last);
        last = now;
        if (visible && player_moving(&self->player)) {
            glfwPollEvents();
        } else {
            glfwWaitEvents();
            last = clock_seconds();
        }
    }
    free(type);
    free(painter);
}

static void check_screenshot_path(const options *o)
{
    if (!has_extension(o->out_path, ".png"))
        refuse("--out needs a name that ends in .png, not '%s'", o->out_path);
    options_check_files(o);
}

int main(int argc, char **argv)
{
    options options = options_read_view(argc, argv);
    if (options.out_path) check_screenshot_path(&options);
    viewer self = {.player = player_begin(&options)};
    progress_clear();
    self.window = open_window(&options);
    controls_attach(&self);
    controls_reset_camera(&self);

    play(&self);

    glfwTerminate();
    player_halt(&self.player);
    report_run(self.player.universe, &options);
    player_end(&self.player);
    free(options.settings);
    return EXIT_SUCCESS;
}
