/* A whole host: it plays a universe in a window, and draws it with the software renderer.
 * Drag to orbit, scroll to zoom, drag with the right button to scrub, and press space to pause.
 *
 *     cc main.c $(pkg-config --cflags --libs bpt glfw3 gl) */
#include <GLFW/glfw3.h>
#include <bpt/bpt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 540, CHANNELS = 4 };

static bpt_player *player;
static bpt_playback now = {.size = sizeof now};
static bpt_camera camera;
static bpt_view view;
static double pointer_x, pointer_y;

static void check(bpt_status status)
{
    if (status == BPT_OK) return;
    fprintf(stderr, "%s\n", bpt_error_message());
    exit(EXIT_FAILURE);
}

static void on_move(GLFWwindow *window, double x, double y)
{
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT))
        check(bpt_camera_orbit(&camera, bpt_player_scene(player), &view, x - pointer_x,
                               y - pointer_y));
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_RIGHT))
        check(bpt_player_seek(player, fmax(x, 0) / WIDTH * now.last_tick));
    pointer_x = x;
    pointer_y = y;
}

static void on_scroll(GLFWwindow *window, double sideways, double notches)
{
    (void)window, (void)sideways;
    check(bpt_camera_zoom(&camera, bpt_player_scene(player), &view, pow(1.25, notches), pointer_x,
                          pointer_y));
}

static void on_character(GLFWwindow *window, unsigned int code)
{
    (void)window;
    if (code == ' ') check(bpt_player_pause(player, !now.paused));
}

int main(void)
{
    bpt_config *config;
    bpt_universe *universe;
    bpt_renderer *renderer;
    check(bpt_config_create(NULL, &config));
    check(bpt_universe_create(config, NULL, &universe));
    check(bpt_player_create(universe, NULL, NULL, &player));
    check(bpt_renderer_create(NULL, &renderer));
    bpt_universe_destroy(universe);
    bpt_config_destroy(config);

    static uint8_t pixels[HEIGHT][WIDTH][CHANNELS];
    const bpt_image image = {.size = sizeof image,
                             .channels = CHANNELS,
                             .capacity = sizeof pixels,
                             .pixels = pixels[0][0]};
    view = bpt_view_default();
    view.point_budget = bpt_render_point_budget(bpt_player_scene(player), WIDTH, HEIGHT);
    camera = bpt_camera_default();
    camera.width = WIDTH;
    camera.height = HEIGHT;

    GLFWwindow *window = glfwInit() ? glfwCreateWindow(WIDTH, HEIGHT, "libbpt", NULL, NULL) : NULL;
    if (!window) return fputs("cannot open a window\n", stderr), EXIT_FAILURE;
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetCharCallback(window, on_character);
    glRasterPos2i(-1, 1);
    glPixelZoom(1, -1);

    for (double last = glfwGetTime(); !glfwWindowShouldClose(window); glfwPollEvents()) {
        const double seconds = glfwGetTime() - last;
        last += seconds;
        check(bpt_player_update(player, seconds, &view));
        check(bpt_player_playback(player, &now));
        bpt_scene *scene = bpt_player_scene(player);
        check(bpt_camera_aim(&camera, scene, seconds, &view));
        check(bpt_render(renderer, scene, &view, &image));
        glDrawPixels(WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        glfwSwapBuffers(window);

        char title[BPT_TEXT_SIZE];
        check(bpt_scene_text(scene, BPT_READOUT_EPOCH, title));
        glfwSetWindowTitle(window, title);
    }
    glfwTerminate();
    bpt_renderer_destroy(renderer);
    bpt_player_destroy(player);
}
