/* bpt-viewer: plays a universe in a window. The library's player, camera and picks do the work, and
 * its command line and its font are the driver's. */
#include "../driver/fail.h"
#include "../driver/output.h"
#include "../driver/report.h"
#include "actions.h"
#include "controls.h"
#include "painter.h"
#include "readouts.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A longer frame is not time that the run should make up. */
static const double LONGEST_FRAME_SECONDS = 0.25;
/* The welcome leaves by itself once the Data Nova needs its place. */
static const double WELCOME_SECONDS = 19;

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
    GLFWwindow *window = glfwCreateWindow((int)options->camera.width, (int)options->camera.height,
                                          "libbpt", NULL, NULL);
    if (!window) fail_to_open();
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    return window;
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

static void move_on(viewer *self, double wall_seconds)
{
    const double seconds = fmin(wall_seconds, LONGEST_FRAME_SECONDS);
    const bool held = self->pointer.grasp == SCRUBBING;
    require(bpt_player_update(self->player, held ? 0 : seconds, &self->view), NULL);
    read_playback(self);

    const bpt_scene *scene = bpt_player_scene(self->player);
    bpt_camera *camera = &self->camera;
    bpt_pose *pose = &camera->pose;
    if (self->circling && !self->playback.paused && camera->flown == 1)
        *(pose->target.kind == BPT_TARGET_NONE ? &pose->azimuth : &pose->heading) +=
            self->options->turn_degrees_per_second * seconds;
    if (!self->options->points_given)
        self->view.point_budget = bpt_render_point_budget(scene, camera->width, camera->height);
    require(bpt_camera_aim(camera, scene, wall_seconds, &self->view), "--look-at");

    for (bpt_cue cue; bpt_player_take_cues(self->player, &self->view, &cue, 1);)
        if (self->sound) sound_strike(self->sound, &cue, &self->view);
    if (self->notable_shown) list_notable(self);
}

static void show_frame(viewer *self, painter *painter, overlay *overlay, double wall_seconds)
{
    const options *options = self->options;
    const double began = glfwGetTime();
    if (self->card == WELCOME_CARD && began > WELCOME_SECONDS) self->card = NO_CARD;
    move_on(self, wall_seconds);
    painter_draw(painter, bpt_player_scene(self->player), &self->view, options->exposure);
    readouts_draw(self, overlay);

    if (self->screenshot_wanted) keep_screenshot(painter);
    self->screenshot_wanted = false;
    if (options->out_path && self->playback.ended && self->camera.flown == 1) {
        write_screenshot(painter, options->out_path);
        glfwSetWindowShouldClose(self->window, true);
    }
    require(bpt_player_count_frame(self->player, wall_seconds, glfwGetTime() - began), NULL);
    glfwSwapBuffers(self->window);
    show_title(self);
}

/* False while the window has no pixels. */
static bool measure_window(viewer *self)
{
    int width = 0, height = 0;
    glfwGetFramebufferSize(self->window, &width, &height);
    glfwGetWindowContentScale(self->window, &self->ui_scale, NULL);
    if (width <= 0 || height <= 0) return false;
    self->camera.width = (uint32_t)width;
    self->camera.height = (uint32_t)height;
    return true;
}

static bool is_moving(const viewer *self)
{
    const bpt_playback *now = &self->playback;
    const bool circles = self->circling && self->options->turn_degrees_per_second != 0;
    return (!now->paused && (!now->ended || circles)) || now->seeking || self->camera.flown < 1;
}

static void run_window(viewer *self)
{
    painter *painter = painter_create(bpt_player_scene(self->player));
    overlay *overlay = overlay_create();
    for (double last = glfwGetTime(); !glfwWindowShouldClose(self->window);) {
        const double now = glfwGetTime();
        const bool visible = measure_window(self);
        if (visible) show_frame(self, painter, overlay, now - last);
        last = now;
        if (glfwWindowShouldClose(self->window)) break;
        if (visible && is_moving(self)) {
            glfwPollEvents();
        } else {
            glfwWaitEvents();
            last = glfwGetTime();
        }
    }
    overlay_destroy(overlay);
    painter_destroy(painter);
}

static void report(viewer *self)
{
    const bpt_universe *universe = NULL;
    bpt_speed speeds[BPT_EPOCH_COUNT];
    for (int epoch = 0; epoch < BPT_EPOCH_COUNT; epoch++)
        require(bpt_player_speed(self->player, epoch, &speeds[epoch]), NULL);
    /* It is of the tick on the screen, and waits for no seek. */
    require(bpt_player_seek(self->player, self->playback.time), NULL);
    require(bpt_player_universe(self->player, &universe), NULL);
    report_run(universe, self->options, speeds);
}

int main(int argc, char **argv)
{
    const options options = options_read_view(argc, argv);
    if (options.out_path && !has_extension(options.out_path, ".png"))
        refuse("--out needs a name that ends in .png, not '%s'", options.out_path);
    options_check_files(&options);

    viewer self = {.options = &options,
                   .view = options.view,
                   .camera = options.camera,
                   .circling = true,
                   .card = options.out_path ? NO_CARD : WELCOME_CARD};
    if (options.flight) self.camera.flown = 0;
    begin_playing(&self);
    move_on(&self, 0);
    if (self.camera.pose.target.kind > BPT_TARGET_PLACE) self.picked = self.camera.pose.target;
    self.window = open_window(&options);
    measure_window(&self);
    controls_attach(&self);

    run_window(&self);

    sound_close(self.sound);
    glfwTerminate();
    report(&self);
    bpt_player_destroy(self.player);
    free(options.settings);
    return EXIT_SUCCESS;
}
